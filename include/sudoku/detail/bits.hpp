// C++17 replacements for `std::popcount` and `std::countr_zero`.
#ifndef SUDOKU_DETAIL_BITS_HPP
#define SUDOKU_DETAIL_BITS_HPP

#include "sudoku/detail/inline.hpp"

#include <bitset>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail {

SUDOKU_INLINE std::size_t count_bits(std::uint64_t bits) {
#if defined(__GNUC__)
    return static_cast<std::size_t>(__builtin_popcountll(bits));
#else
    return std::bitset<64>(bits).count();
#endif
}

/// Returns the index of the lowest set bit of `bits`, which must not be 0.
SUDOKU_INLINE std::size_t find_lowest_bit(std::uint64_t bits) {
#if defined(__GNUC__)
    return static_cast<std::size_t>(__builtin_ctzll(bits));
#else
    return count_bits(~bits & (bits - 1)); // the mask of the trailing zeros
#endif
}

} // namespace sudoku::detail

#endif
