#include "fast_path/file_range.hpp"

namespace cli {
namespace {

/// Returns the first offset at which a record matches `layout` and the preceding byte equals
/// `layout.literals.back().byte`. Searches offsets up to `layout.get_max_size()`, and returns
/// `bytes.size()` on failure.
std::size_t find_first_record(const Layout& layout, std::string_view bytes, sudoku::Isa max_isa) {
    const auto last_literal_byte = static_cast<char>(layout.literals.back().byte);
    for (std::size_t offset = find_any(bytes, 0, last_literal_byte) + 1;
         offset <= std::min(layout.get_max_size(), bytes.size());
         offset = find_any(bytes, offset, last_literal_byte) + 1) {
        if (match_layout(layout, bytes.substr(offset), {.max_record_count = 1, .max_isa = max_isa},
                         {})
                .record_count != 0) {
            return offset;
        }
    }
    return bytes.size();
}

} // namespace

RangeResult check_range(Source& source, FileRange range, const Layout& layout, sudoku::Isa max_isa,
                        std::vector<sudoku::Flaws>& fault_masks) {
    thread_local std::vector<char> buffer(InputBuffer::read_size + InputBuffer::padding_size);
    fault_masks.resize(
        std::max(fault_masks.size(), (range.end - range.begin) / layout.size + 1 + max_lane_count));
    // `find_first_record` needs the preceding byte to find a record that starts at `range.begin`.
    RangeResult result{.begin = range.begin - 1};
    KernelResult& totals = result.totals;
    for (std::uint64_t offset = result.begin; offset < range.end;
         offset = result.begin + totals.byte_count) {
        const std::size_t remaining_size = range.end - offset;
        const std::span storage = std::span(buffer).first(
            std::min(InputBuffer::read_size, remaining_size + layout.get_max_size()));
        const std::string_view bytes(buffer.data(), source.read_bytes(storage, offset));
        const std::size_t skipped_size =
            totals.record_count == 0 ? find_first_record(layout, bytes, max_isa) : 0;
        result.begin += skipped_size;
        const KernelResult match = match_layout(
            layout, bytes.substr(skipped_size),
            {.start_offset_limit = remaining_size - std::min(remaining_size, skipped_size),
             .max_isa = max_isa},
            {.fault_masks = &fault_masks[totals.record_count]});
        if (match.record_count == 0) {
            break;
        }
        totals = {totals.record_count + match.record_count, totals.byte_count + match.byte_count,
                  add_position_delta(totals.position_delta, match.position_delta)};
    }
    return result;
}

} // namespace cli
