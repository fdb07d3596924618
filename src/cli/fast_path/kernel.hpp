// The *kernel* is a SIMD parser for consecutive records that match one `Layout`. It parses one
// record in each 8-bit vector lane.
#pragma once

#include "fast_path/layout.hpp"
#include "sudoku/check_many.hpp"

namespace cli {

/// The lane count of the widest vector. Each output array in `KernelArrays` needs this many spare
/// elements after the last record.
inline constexpr std::size_t max_lane_count = sudoku::detail::max_vector_size;

/// Arrays with an element for each record. A null array is not accessed. `external_puzzles` is an
/// input, and the other arrays are outputs.
struct KernelArrays {
    const sudoku::Grid* external_puzzles = nullptr; ///< the `--puzzle` grids, to compare clues
    sudoku::Flaws* fault_masks = nullptr;
    sudoku::Grid* grids = nullptr;
    sudoku::Grid* puzzles = nullptr;
    std::size_t* end_offsets = nullptr; ///< the offset in `bytes` of each record's end
};

struct KernelLimits {
    std::size_t max_record_count = std::string_view::npos;
    /// A record is parsed only if it starts before this offset in `bytes`.
    std::size_t start_offset_limit = std::string_view::npos;
    sudoku::Isa max_isa; ///< must not be `Isa::plain`
};

struct KernelResult {
    std::size_t record_count = 0;
    std::size_t byte_count = 0;
    Position position_delta; ///< the change over `byte_count` bytes; see `add_position_delta`
};

/// Parses records from the start of `bytes` into `arrays`, until one does not match `layout` or
/// `limits` is reached. `InputBuffer::padding_size` bytes after `bytes` must be readable.
KernelResult match_layout(const Layout& layout, std::string_view bytes, KernelLimits limits,
                          KernelArrays arrays);

} // namespace cli
