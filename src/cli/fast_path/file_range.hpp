// Runs `match_layout`, the SIMD parser for records with a known byte pattern, on a byte range of a
// regular file.
#pragma once

#include "fast_path/kernel.hpp"

namespace cli {

struct FileRange {
    std::uint64_t begin;
    std::uint64_t end;
};

struct RangeResult {
    /// The file offset of the first match. The caller must discard the result unless the records of
    /// the previous range end at this offset.
    std::uint64_t begin = 0;
    KernelResult totals;
};

/// Checks consecutive records that start in `range` and match `layout`, and writes their
/// `fault_masks`. `range.begin` must be at least 1. Several threads may call this on the same
/// regular file.
RangeResult check_range(Source& source, FileRange range, const Layout& layout, sudoku::Isa max_isa,
                        std::vector<sudoku::Flaws>& fault_masks);

} // namespace cli
