// Small sets as bit masks: `Mask` holds one set, and `MaskVector` holds 32 sets, one in each of its
// 16-bit lanes (elements).
#ifndef SUDOKU_DETAIL_LOGIC_MASKS_HPP
#define SUDOKU_DETAIL_LOGIC_MASKS_HPP

#include "sudoku/detail/bits.hpp"
#include "sudoku/lanes.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(SUDOKU_X86_64)
#include <emmintrin.h>
#endif

namespace sudoku::detail::logic {

using Mask = std::uint32_t;
inline constexpr Mask nine_bit_mask = 0x1FF; ///< all nine digits, or all nine cells of a unit

constexpr Mask to_single_bit_mask(std::size_t index) { return Mask{1} << index; }
constexpr bool has_single_bit(Mask mask) { return mask != 0 && (mask & (mask - 1)) == 0; }

/// Returns the number of set bits in `mask`, which must be at most `nine_bit_mask`. Uses a table,
/// because baseline x86-64 has no population count instruction.
inline std::size_t count_mask_bits(Mask mask) {
    static constexpr auto bit_counts = [] {
        std::array<std::uint8_t, nine_bit_mask + 1> table{};
        for (std::size_t index = 1; index < table.size(); ++index) {
            table[index] = static_cast<std::uint8_t>(table[index / 2] + index % 2);
        }
        return table;
    }();
    return bit_counts[mask];
}

/// Iterates over the indexes of the set bits of a mask, in ascending order.
class BitIndexes {
public:
    explicit constexpr BitIndexes(Mask mask) : remaining_(mask) {}
    [[nodiscard]] BitIndexes begin() const { return *this; }
    [[nodiscard]] static BitIndexes end() { return BitIndexes(0); }
    bool operator!=(BitIndexes other) const { return remaining_ != other.remaining_; }
    std::size_t operator*() const { return find_lowest_bit(remaining_); }
    void operator++() { remaining_ &= remaining_ - 1; }

private:
    Mask remaining_;
};

inline constexpr std::size_t lane_count = 32;
using LaneArray = std::array<std::uint16_t, lane_count>;

/// A mask of up to 15 bits in each lane; operators apply to each lane separately. The lanes are
/// stored in `parts_`: hardware vectors of `Width` bytes, or scalar integers if `Width` is 0.
template <std::size_t Width> class alignas(max_vector_size) MaskVector {
public:
    MaskVector() = default;
    SUDOKU_INLINE explicit MaskVector(const LaneArray& lanes) {
        // Copy whole vectors: stores of another size would defeat store-to-load forwarding.
        constexpr std::size_t copy_size = Width == 0 ? sizeof lanes : Width;
        SUDOKU_UNROLL
        for (std::size_t part = 0; part < sizeof lanes / copy_size; ++part) {
            std::memcpy(&parts_[part], &lanes[part * copy_size / sizeof lanes[0]], copy_size);
        }
    }

    SUDOKU_INLINE Mask operator[](std::size_t lane) const {
        std::uint16_t mask = 0;
        std::memcpy(&mask, reinterpret_cast<const char*>(this) + lane * sizeof mask, sizeof mask);
        return mask;
    }

// Returns a `MaskVector` whose part `i` is `expression`. This is a macro because a lambda that is
// not inlined is compiled without the caller's instruction set. If `Width` is 0, it calls
// `fill_parts`, whose loop is not unrolled: unrolling 32 lanes per operation takes minutes to
// compile.
#define SUDOKU_RETURN_LANEWISE(expression)                                                         \
    MaskVector result;                                                                             \
    if constexpr (Width == 0) {                                                                    \
        result.fill_parts(                                                                         \
            [&]([[maybe_unused]] std::size_t i) { return static_cast<Part>(expression); });        \
    } else {                                                                                       \
        SUDOKU_UNROLL                                                                              \
        for (std::size_t i = 0; i < part_count; ++i) {                                             \
            result.parts_[i] = static_cast<Part>(expression);                                      \
        }                                                                                          \
    }                                                                                              \
    return result

    SUDOKU_INLINE static MaskVector broadcast(Mask mask) {
        SUDOKU_RETURN_LANEWISE(Part{} + static_cast<std::uint16_t>(mask));
    }

    SUDOKU_INLINE MaskVector operator&(const MaskVector& other) const {
        SUDOKU_RETURN_LANEWISE(parts_[i] & other.parts_[i]);
    }
    SUDOKU_INLINE MaskVector operator|(const MaskVector& other) const {
        SUDOKU_RETURN_LANEWISE(parts_[i] | other.parts_[i]);
    }
    /// Returns the set difference: the bits that are set in `*this` but not in `other`.
    SUDOKU_INLINE MaskVector operator-(const MaskVector& other) const {
        SUDOKU_RETURN_LANEWISE(parts_[i] & ~other.parts_[i]);
    }
    SUDOKU_INLINE MaskVector operator>>(std::size_t bit_count) const {
        SUDOKU_RETURN_LANEWISE(parts_[i] >> bit_count);
    }
    SUDOKU_INLINE MaskVector operator<<(std::size_t bit_count) const {
        SUDOKU_RETURN_LANEWISE(parts_[i] << bit_count);
    }
    [[nodiscard]] SUDOKU_INLINE MaskVector clear_lowest_bit() const {
        SUDOKU_RETURN_LANEWISE(parts_[i] & (parts_[i] - 1));
    }
    /// Returns a copy that is 0 in each lane where `other` is not 0.
    [[nodiscard]] SUDOKU_INLINE MaskVector clear_where_nonzero(const MaskVector& other) const {
        if constexpr (part_count == 1) {
            MaskVector result;
            select_if_zero<Part>(other.parts_[0], parts_[0], Part{}, result.parts_[0]);
            return result;
        } else {
            SUDOKU_RETURN_LANEWISE(other.parts_[i] == 0 ? parts_[i] : Part{});
        }
    }
#undef SUDOKU_RETURN_LANEWISE

    /// Returns a copy in which each lane that has more than one set bit is 0.
    [[nodiscard]] SUDOKU_INLINE MaskVector keep_single_bit_lanes() const {
        return clear_where_nonzero(clear_lowest_bit());
    }

    /// Returns a mask with a bit for each lane that is not 0.
    [[nodiscard]] SUDOKU_INLINE Mask get_nonzero_lanes() const {
#if defined(SUDOKU_X86_64)
        if constexpr (Width != 0) {
            return ~(get_zero_lanes(0) | get_zero_lanes(1) << 16U);
        }
#endif
        return get_nonzero_lanes_without_simd();
    }

private:
    using Part = Vector<std::uint16_t, Width>;
    static constexpr std::size_t part_count = sizeof(LaneArray) / sizeof(Part);

    template <class Generator> SUDOKU_NO_INLINE void fill_parts(Generator get_part) {
        for (std::size_t part = 0; part < part_count; ++part) {
            parts_[part] = get_part(part);
        }
    }

    [[nodiscard]] Mask get_nonzero_lanes_without_simd() const {
        Mask nonzero_lanes = 0;
        for (std::size_t first_lane = 0; first_lane < lane_count; first_lane += 4) {
            // `packed` holds four lanes, and adding 0x7FFF sets bit 15 of each non-zero lane. The
            // multiplication shifts those bits left by 45, 30, 15 and 0, into bits 60-63.
            const std::uint64_t packed = (*this)[first_lane] |
                                         std::uint64_t{(*this)[first_lane + 1]} << 16U |
                                         std::uint64_t{(*this)[first_lane + 2]} << 32U |
                                         std::uint64_t{(*this)[first_lane + 3]} << 48U;
            const std::uint64_t high_bits =
                (packed + 0x7FFF'7FFF'7FFF'7FFF) & 0x8000'8000'8000'8000;
            nonzero_lanes |= static_cast<Mask>(high_bits * 0x0000'2000'4000'8001 >> 60U)
                             << first_lane;
        }
        return nonzero_lanes;
    }

#if defined(SUDOKU_X86_64)
    // NOLINTBEGIN(portability-simd-intrinsics)
    /// Returns a bit for each lane that is 0, in lanes 0-15 (`half_index` 0) or 16-31 (`half_index`
    /// 1).
    [[nodiscard]] SUDOKU_INLINE Mask get_zero_lanes(std::size_t half_index) const {
        const auto* blocks = reinterpret_cast<const __m128i*>(this) + 2 * half_index;
        const __m128i bytes = _mm_packs_epi16(blocks[0], blocks[1]);
        return static_cast<Mask>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())));
    }
    // NOLINTEND(portability-simd-intrinsics)
#endif

    std::array<Part, part_count> parts_;
};

} // namespace sudoku::detail::logic

#endif
