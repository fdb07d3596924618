// Implements `match_layout`. Transposes a batch of records, one per SIMD lane, so that *byte
// vector* i holds byte i of each record's concatenated segments (see layout.hpp).
#include "fast_path/kernel.hpp"

#include "sudoku/detail/byte_lanes.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace cli {
namespace {

using sudoku::detail::CellStatistics;
using sudoku::detail::chunk_size;
using sudoku::detail::GridLanes;
using sudoku::detail::max_vector_size;

/// The address of one segment in each lane's record.
using SegmentAddresses = std::array<const std::uint8_t*, max_lane_count>;

/// Memory for one byte vector of any vector width.
struct alignas(max_vector_size) VectorStorage {
    std::array<std::uint8_t, max_lane_count> bytes;
};

/// Converts the byte vectors at `cell_offsets` to `cells`, and adds the cells to `statistics`. A
/// byte other than `0-9` and `.` becomes a value above 9.
template <class Lanes>
SUDOKU_INLINE void convert_cells(const Lanes* byte_vectors, const Layout::CellOffsets& cell_offsets,
                                 GridLanes<Lanes>& cells, CellStatistics<Lanes>& statistics) {
    SUDOKU_NO_UNROLL
    for (std::size_t row_start = 0; row_start < cells.size(); row_start += sudoku::side) {
        SUDOKU_UNROLL
        for (std::size_t cell = row_start; cell < row_start + sudoku::side; ++cell) {
            const Lanes bytes = byte_vectors[cell_offsets[cell]];
            sudoku::detail::select_if_zero<Lanes>(bytes ^ '.', Lanes{}, bytes - '0', cells[cell]);
        }
        statistics.add_row(&cells[row_start]);
    }
}

struct LayoutKernel {
    const Layout& layout;
    std::string_view bytes;
    KernelLimits limits;
    KernelArrays arrays;
    /// `addresses[segment][lane]` is the start of a segment, and
    /// `addresses[layout.segments.size()][lane]` is the end of the record.
    SegmentAddresses* addresses;
    void* vector_storage; ///< space for one byte vector per byte of the segments
    KernelResult result{};
    std::size_t last_record_offset = 0; ///< the offset in `bytes` of the last matched record
    bool has_multiline_wildcard = false;

    [[nodiscard]] SUDOKU_INLINE const std::uint8_t* get_address(std::size_t offset) const {
        return reinterpret_cast<const std::uint8_t*>(bytes.data()) + offset;
    }

    /// Fills `addresses` for up to `max_count` complete records, and returns the record count.
    [[nodiscard]] SUDOKU_INLINE std::size_t locate_records(std::size_t max_count) {
        const std::string_view text = bytes;
        const std::span segments = layout.segments;
        std::size_t offset = result.byte_count;
        std::size_t lane = 0;
        if (const std::size_t size = layout.size;
            segments.size() == 1 &&
            offset + max_count * size <= std::min(text.size(), limits.start_offset_limit)) {
            const std::uint8_t* const first_record_address = get_address(offset);
            SegmentAddresses& record_starts = addresses[0];
            SegmentAddresses& record_ends = addresses[1];
            for (; lane < max_count; ++lane) { // vectorised, unlike the general loop below
                record_starts[lane] = first_record_address + lane * size;
                record_ends[lane] = first_record_address + lane * size + size;
            }
        }
        for (; lane < max_count && offset < limits.start_offset_limit; ++lane) {
            SegmentAddresses* segment_addresses = addresses;
            for (const Segment& segment : segments) {
                (*segment_addresses++)[lane] = get_address(offset);
                offset += segment.size;
                if (segment.wildcard && offset <= text.size()) {
                    offset = skip_wildcard(text, offset, *segment.wildcard, has_multiline_wildcard);
                }
                if (offset > text.size()) {
                    return lane;
                }
            }
            (*segment_addresses)[lane] = get_address(offset);
        }
        return lane;
    }

    /// Transposes `count` records into `byte_vectors`. Makes `mismatch_mask` nonzero in each lane
    /// whose record differs from `layout.literals`.
    template <class Lanes>
    SUDOKU_INLINE void load_records(std::size_t count, Lanes* byte_vectors,
                                    Lanes& mismatch_mask) const {
        Lanes* segment_vectors = byte_vectors;
        for (std::size_t index = 0; index < layout.segments.size(); ++index) {
            SegmentAddresses& starts = addresses[index];
            std::fill(starts.begin() + count, starts.begin() + sizeof(Lanes), starts[0]);
            if (const std::size_t size = layout.segments[index].size; size != 0) {
                sudoku::detail::load_byte_vectors(starts.data(), std::max(size, chunk_size),
                                                  segment_vectors);
                segment_vectors += size;
            }
        }
        for (const LiteralByte literal : layout.literals) {
            mismatch_mask |= byte_vectors[literal.offset] ^ literal.byte;
        }
    }

    /// Decodes `located_count` records, and writes their fault masks, grids and puzzles to those
    /// members of `arrays` that are not null. Returns the number of records before the first that
    /// does not match `layout`.
    template <class Lanes>
    [[nodiscard]] SUDOKU_INLINE std::size_t
    decode_and_check_records(std::size_t located_count) const {
        auto* const byte_vectors = static_cast<Lanes*>(vector_storage);
        Lanes mismatch_mask{};
        load_records(located_count, byte_vectors, mismatch_mask);

        alignas(max_vector_size) GridLanes<Lanes> cells;
        alignas(max_vector_size) GridLanes<Lanes> clues;
        CellStatistics<Lanes> statistics;
        CellStatistics<Lanes> clue_statistics;
        convert_cells(byte_vectors, layout.grid_cell_offsets, cells, statistics);
        if (layout.puzzle_cell_offsets) {
            convert_cells(byte_vectors, *layout.puzzle_cell_offsets, clues, clue_statistics);
        } else if (arrays.external_puzzles != nullptr) {
            sudoku::detail::load_grids(arrays.external_puzzles + result.record_count, located_count,
                                       clues);
        }
        sudoku::detail::mark_lanes_above_limit(statistics.max_value, 9, mismatch_mask);
        sudoku::detail::mark_lanes_above_limit(clue_statistics.max_value, 9, mismatch_mask);

        if (arrays.fault_masks != nullptr) {
            Lanes fault_masks{};
            const bool has_clues = layout.puzzle_cell_offsets || arrays.external_puzzles != nullptr;
            find_lane_fault_masks(cells, statistics, has_clues ? &clues : nullptr, fault_masks);
            std::memcpy(arrays.fault_masks + result.record_count, &fault_masks, sizeof fault_masks);
        }
        if (arrays.grids != nullptr) {
            sudoku::detail::store_grids(cells, arrays.grids + result.record_count);
        }
        if (arrays.puzzles != nullptr && layout.puzzle_cell_offsets) {
            sudoku::detail::store_grids(clues, arrays.puzzles + result.record_count);
        }
        return std::min(located_count, sudoku::detail::find_first_nonzero_lane(mismatch_mask));
    }

    /// `dispatch_kernel` calls this with the vector size in bytes, or 0 if there are no vectors.
    template <std::size_t Width> SUDOKU_INLINE void run_kernel() {
        if constexpr (Width != 0) {
            const SegmentAddresses& ends = addresses[layout.segments.size()];
            for (std::size_t matched_count = Width; matched_count == Width;) {
                const std::size_t located_count =
                    locate_records(std::min(Width, limits.max_record_count - result.record_count));
                matched_count =
                    located_count != 0
                        ? decode_and_check_records<sudoku::detail::Bytes<Width>>(located_count)
                        : 0;
                for (std::size_t lane = 0; arrays.end_offsets != nullptr && lane < matched_count;
                     ++lane) {
                    arrays.end_offsets[result.record_count + lane] =
                        static_cast<std::size_t>(ends[lane] - get_address(0));
                }
                if (matched_count != 0) {
                    last_record_offset =
                        static_cast<std::size_t>(addresses[0][matched_count - 1] - get_address(0));
                    result.byte_count =
                        static_cast<std::size_t>(ends[matched_count - 1] - get_address(0));
                    result.record_count += matched_count;
                }
            }
        }
    }
};

} // namespace

KernelResult match_layout(const Layout& layout, std::string_view bytes, KernelLimits limits,
                          KernelArrays arrays) {
    thread_local std::vector<SegmentAddresses> addresses;
    thread_local std::vector<VectorStorage> byte_vectors;
    addresses.resize(std::max(addresses.size(), layout.segments.size() + 1));
    byte_vectors.resize(std::max(byte_vectors.size(), layout.size + chunk_size));
    LayoutKernel kernel{layout, bytes, limits, arrays, addresses.data(), byte_vectors.data()};
    sudoku::detail::dispatch_kernel(limits.max_isa, kernel);

    // Compute `position_delta`. Unless a wildcard spans lines, each record has `layout.line_count`
    // line terminators, so `advance_position` needs to read only the last record.
    KernelResult result = kernel.result;
    const std::size_t scan_offset = kernel.has_multiline_wildcard ? 0 : kernel.last_record_offset;
    const std::size_t unscanned_record_count = scan_offset == 0 ? 0 : result.record_count - 1;
    result.position_delta =
        advance_position({layout.line_count * unscanned_record_count, scan_offset + 1},
                         bytes.substr(scan_offset, result.byte_count - scan_offset));
    return result;
}

} // namespace cli
