#include "input/text_reader.hpp"

#include "input/record_builder.hpp"

#include <ranges>

namespace cli {

std::generator<const RecordOrError&> read_text_records(InputBuffer& input,
                                                       const InputOptions& options) {
    constexpr std::size_t max_retained_size = std::size_t{64}
                                              << 10U; // of lines that belong to no record
    LineBuffer lines(input);
    GridAssembler assembler(Strictness::strict);
    RecordBuilder builder(lines, options);
    // `is_multiline` of the previous record, if that was a grid and ended at the last line read.
    std::optional<bool> was_multiline;
    for (bool is_at_end = false; !is_at_end; assembler.blocks.clear(), builder.records.clear()) {
        const LineSpan line = lines.read_line();
        is_at_end = line.is_eof();
        assembler.add_line(lines.get_text(line.begin, line.end), line);
        if (assembler.blocks.empty() && !is_at_end &&
            lines.get_lines().size() <= max_retained_size) {
            continue;
        }
        const auto share_line = [](const Block& left, const Block& right) {
            return left.begin == right.begin;
        };
        for (const std::span<const Block> blocks :
             std::views::chunk_by(assembler.blocks, share_line)) {
            builder.add_blocks(blocks);
        }
        if (is_at_end) {
            builder.finish_file();
        }

        const bool has_pending_lines =
            assembler.has_pending_lines() || builder.has_pending_puzzle();
        if (!builder.records.empty()) {
            RecordOrError& last = builder.records.back();
            const bool is_at_record_end =
                last && builder.record_end == line.next && !has_pending_lines;
            // The lines above a first record of its kind may be valid only there.
            if (is_at_record_end && builder.records.size() == 1 &&
                was_multiline == last->is_multiline && lines.get_lines().ends_with('\n')) {
                last->layout_sample = lines.get_lines();
            }
            was_multiline = is_at_record_end ? std::optional(last->is_multiline) : std::nullopt;
            lines.consume_until(builder.record_end);
        } else if (!has_pending_lines && lines.get_lines().size() > max_retained_size) {
            was_multiline.reset();
            lines.consume_until(line.next);
        }
        for (const RecordOrError& record : builder.records) {
            co_yield record;
        }
        if (builder.file_error) {
            throw RecordError{*builder.file_error};
        }
    }
}

} // namespace cli
