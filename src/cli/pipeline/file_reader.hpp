// Reads the records of one file. The fast path reads the records that match the `Layout` of the
// last parsed record (see fast_path/layout.hpp), and the parser reads all other records.
#pragma once

#include "input/field_reader.hpp"
#include "input/text_reader.hpp"
#include "pipeline/job.hpp"

namespace cli {

inline std::string_view get_display_name(std::string_view path) {
    return path == "-" ? "<stdin>" : path;
}

/// An open input file whose format is known.
struct InputFile {
    /// Throws `RecordError`. `before_blocking` is called before a read that may block.
    InputFile(std::unique_ptr<Source> source, std::string_view path, const InputOptions& options,
              std::function<void()> before_blocking)
        : input(std::move(source), std::move(before_blocking)),
          format(detect_format(input, options, path)) {}

    InputBuffer input;
    const DetectedFormat format;
};

class FileReader {
public:
    /// `file` and `options` must outlive the reader.
    FileReader(InputFile& file, const Options& options)
        : input(file.input), detected_format(file.format), options_(options),
          records_(detected_format.format == Format::text
                       ? read_text_records(input, options.input)
                       : read_table_or_json_records(input, detected_format, options.input)) {}

    /// Returns the next record from the parser, or null at the end. Throws `RecordError`.
    const RecordOrError* read_record() {
        if (record_iterator_) {
            ++*record_iterator_;
        } else {
            record_iterator_ = records_.begin();
        }
        layout.reset();
        if (*record_iterator_ == records_.end()) {
            if (declared_record_count_.value_or(record_count_) != record_count_) {
                throw RecordError{concatenate("found ", format_count(record_count_, "record"),
                                              ", but the file declares a count of ",
                                              *declared_record_count_),
                                  {1}};
            }
            return nullptr;
        }
        ++record_count_;
        const RecordOrError& record = **record_iterator_;
        if (record) {
            declared_record_count_ = record->declared_record_count;
            update_layout(*record);
        }
        return &record;
    }

    /// Adds to `job` up to `max_count` records that match `layout`, without blocking, and returns
    /// their count. Resets `layout` if no record matches. If `puzzles` is not null, `puzzles[i]` is
    /// the puzzle of record i of this call; that requires `job.batch.has_precomputed_fault_masks`.
    std::size_t read_matching_records(Job& job, std::size_t max_count,
                                      const sudoku::Grid* puzzles = nullptr) {
        if (input.get_bytes().size() < layout->get_max_size() &&
            !input.get_source()->would_block()) {
            input.read_more();
        }
        Batch& batch = job.batch;
        max_count = std::min(max_count, input.get_bytes().size() / layout->size);
        job.reserve_records(batch.size + max_count);
        KernelArrays arrays{.external_puzzles = puzzles,
                            .fault_masks = &batch.fault_masks[batch.size]};
        if (!batch.has_precomputed_fault_masks) {
            arrays = {.grids = &batch.grids[batch.size], .puzzles = &batch.puzzles[batch.size]};
        }
        if (options_.output_style == OutputStyle::source_text ||
            (!batch.has_precomputed_fault_masks && layout->segments.size() > 1)) {
            end_offsets_.resize(std::max(end_offsets_.size(), max_count));
            arrays.end_offsets = end_offsets_.data();
        }
        const KernelResult result =
            match_layout(*layout, input.get_bytes(),
                         {.max_record_count = max_count, .max_isa = options_.max_isa}, arrays);
        if (result.record_count == 0) {
            layout.reset();
            return 0;
        }
        if (!batch.has_precomputed_fault_masks) {
            add_origins(batch, result);
        }
        if (options_.output_style == OutputStyle::source_text) {
            job.add_source_texts(input.get_bytes().substr(0, result.byte_count),
                                 std::span(end_offsets_).first(result.record_count),
                                 *layout->text_offset,
                                 layout->is_multiline && detected_format.format == Format::text);
        }
        batch.has_puzzles = layout->puzzle_cell_offsets || puzzles != nullptr;
        batch.size += result.record_count;
        consume_matched_records(result);
        return result.record_count;
    }

    /// Consumes the `result.record_count` records that the fast path has read.
    void consume_matched_records(const KernelResult& result) {
        input.consume_bytes(result.byte_count,
                            add_position_delta(input.get_position(), result.position_delta));
        record_count_ += result.record_count;
        layout_match_count_ += result.record_count;
        inference_interval_ =
            layout_match_count_ >= min_useful_match_count ? 1 : inference_interval_;
    }

    InputBuffer& input;
    const DetectedFormat& detected_format;
    std::optional<Layout> layout; ///< the expected byte pattern of the next records

private:
    static constexpr std::size_t max_inference_interval = 1024;
    /// If a layout matches fewer records than this, `infer_layout` takes more time than the fast
    /// path saves.
    static constexpr std::uint64_t min_useful_match_count = 16;

    /// Infers `layout` from `record`, at most once in `inference_interval_` parsed records.
    void update_layout(const Record& record) {
        if (++records_since_inference_ >= inference_interval_ && !record.layout_sample.empty() &&
            input.get_bytes().size() >= record.layout_sample.size() &&
            options_.max_isa != sudoku::Isa::plain) { // the fast path requires SIMD
            records_since_inference_ = layout_match_count_ = 0;
            inference_interval_ = std::min(2 * inference_interval_, max_inference_interval);
            layout = infer_layout(record, input.get_position());
            if (layout && !layout->text_offset &&
                options_.output_style == OutputStyle::source_text) {
                layout.reset();
            }
        }
    }

    /// Returns the bytes of record `index` of the last `match_layout` call.
    [[nodiscard]] std::string_view get_record_bytes(std::size_t index) const {
        return input.get_bytes()
            .substr(0, end_offsets_[index])
            .substr(index == 0 ? 0 : end_offsets_[index - 1]);
    }

    void add_origins(Batch& batch, const KernelResult& result) const {
        const std::size_t line_count = layout->line_count;
        const bool has_variable_line_count =
            result.position_delta.line != result.record_count * line_count;
        RecordOrigin origin{input.get_position().line + layout->leading_line_count,
                            layout->is_multiline};
        for (std::size_t index = 0; index < result.record_count; ++index) {
            batch.origins[batch.size + index] = origin;
            origin.line += has_variable_line_count
                               ? advance_position({}, get_record_bytes(index)).line
                               : line_count;
        }
    }

    const Options& options_;
    std::generator<const RecordOrError&> records_;
    std::optional<std::ranges::iterator_t<std::generator<const RecordOrError&>>> record_iterator_;
    /// The minimum number of parsed records between `infer_layout` calls. Doubles at each call, and
    /// returns to 1 when a layout has matched `min_useful_match_count` records.
    std::size_t inference_interval_ = 1;
    std::size_t records_since_inference_ = 0;
    std::uint64_t layout_match_count_ = 0; ///< of the last layout
    std::uint64_t record_count_ = 0;
    std::optional<std::uint64_t> declared_record_count_;
    std::vector<std::size_t> end_offsets_; ///< `KernelArrays::end_offsets`, reused between calls
};

} // namespace cli
