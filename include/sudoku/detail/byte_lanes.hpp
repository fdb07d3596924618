// Transposes records (byte strings, such as grids) to and from vectors of bytes. Each record
// occupies one lane (element) of the vectors, and byte vector i holds byte i of every record:
//
//   records in memory            byte vectors
//   record 0   a0 a1 a2 ...      a0 b0 c0 ...   byte 0 of every record
//   record 1   b0 b1 b2 ...  ->  a1 b1 c1 ...   byte 1
//   record 2   c0 c1 c2 ...      a2 b2 c2 ...   byte 2
#ifndef SUDOKU_DETAIL_BYTE_LANES_HPP
#define SUDOKU_DETAIL_BYTE_LANES_HPP

#include "sudoku/grid.hpp"
#include "sudoku/lanes.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#if defined(SUDOKU_X86_64)
#include <immintrin.h>
#endif

#if defined(__GNUC__)
namespace sudoku::detail {

template <std::size_t Width> using Bytes = Vector<std::uint8_t, Width>;

/// Chunk i of a vector is the 16 bytes that start at byte 16 * i. Records are transposed 16 bytes
/// at a time, because shuffles within a chunk are cheap on every instruction set.
inline constexpr std::size_t chunk_size = 16;

// Two functions have an overload per vector width, since generic vector code for them is slow:
//   gather_chunks   copies the 16 bytes at `records[16 * i] + offset` to chunk i of `result`
//   encode_one_hot  sets each lane of `bits` to 1 << (digit - 1) for 1-8, and to 0 for 0 and 9

SUDOKU_INLINE void gather_chunks(const std::uint8_t* const* records, std::size_t offset,
                                 Bytes<16>& result) {
    std::memcpy(&result, records[0] + offset, sizeof result);
}

SUDOKU_INLINE void encode_one_hot(const Bytes<16>& digits, Bytes<16>& bits) {
    const Bytes<16> zero{};
    const Bytes<16> bit_indexes = digits - 1;
#if defined(SUDOKU_X86_64)
    // SSE2 cannot shift each byte by its own count, so shift once for each bit of the count.
    bits = (bit_indexes & 1) + 1;
    bits = (bit_indexes & 2) == zero ? bits : bits << 2;
    bits = (bit_indexes & 4) == zero ? bits : bits << 4;
#else
    bits = (zero + 1) << (bit_indexes & 7);
#endif
    bits = (bit_indexes & 8) == zero ? bits : zero; // bit 3 is set for the digits 0 and 9
}

#if defined(SUDOKU_X86_64)
// NOLINTBEGIN(portability-simd-intrinsics)
/// The two halves of a 16-byte shuffle table: byte i is the result of `encode_one_hot` for digit i.
inline constexpr std::int64_t one_hot_table_low = 0x4020100804020100;
inline constexpr std::int64_t one_hot_table_high = 0x80;

inline __m128i load_chunk(const std::uint8_t* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

SUDOKU_AVX2 inline void gather_chunks(const std::uint8_t* const* records, std::size_t offset,
                                      Bytes<32>& result) {
    result = reinterpret_cast<Bytes<32>>(
        _mm256_set_m128i(load_chunk(records[16] + offset), load_chunk(records[0] + offset)));
}

SUDOKU_AVX2 inline void encode_one_hot(const Bytes<32>& digits, Bytes<32>& bits) {
    const __m256i table = _mm256_set_epi64x(one_hot_table_high, one_hot_table_low,
                                            one_hot_table_high, one_hot_table_low);
    bits =
        reinterpret_cast<Bytes<32>>(_mm256_shuffle_epi8(table, reinterpret_cast<__m256i>(digits)));
}

SUDOKU_AVX512 inline void gather_chunks(const std::uint8_t* const* records, std::size_t offset,
                                        Bytes<64>& result) {
    __m512i chunks = _mm512_castsi128_si512(load_chunk(records[0] + offset));
    chunks = _mm512_inserti32x4(chunks, load_chunk(records[16] + offset), 1);
    chunks = _mm512_inserti32x4(chunks, load_chunk(records[32] + offset), 2);
    result = reinterpret_cast<Bytes<64>>(
        _mm512_inserti32x4(chunks, load_chunk(records[48] + offset), 3));
}

SUDOKU_AVX512 inline void encode_one_hot(const Bytes<64>& digits, Bytes<64>& bits) {
    const __m512i table = _mm512_set4_epi64(one_hot_table_high, one_hot_table_low,
                                            one_hot_table_high, one_hot_table_low);
    bits =
        reinterpret_cast<Bytes<64>>(_mm512_shuffle_epi8(table, reinterpret_cast<__m512i>(digits)));
}
// NOLINTEND(portability-simd-intrinsics)
#endif

/// Makes `above_limit_flags` non-zero in each lane where `values` is greater than `limit`. Leaves
/// the other lanes unchanged.
template <class Lanes>
SUDOKU_INLINE void mark_lanes_above_limit(const Lanes& values, std::uint8_t limit,
                                          Lanes& above_limit_flags) {
    const Lanes values_copy = values;
    const Lanes limits = Lanes{} + limit;
    above_limit_flags |=
        (values_copy > limits ? values_copy : limits) ^ limits; // 0 unless value > limit
}

/// Returns the index of the first non-zero lane, or the lane count if all are 0.
template <class Lanes> SUDOKU_INLINE std::size_t find_first_nonzero_lane(const Lanes& lanes) {
    std::array<std::uint64_t, sizeof(Lanes) / 8> words{};
    std::memcpy(&words, &lanes, sizeof words);
    std::size_t lane = 0;
    while (lane < sizeof(Lanes) && words[lane / 8] == 0) {
        lane += 8;
    }
    while (lane < sizeof(Lanes) && lanes[lane] == 0) {
        ++lane;
    }
    return lane;
}

/// Sets each chunk of `interleaved` to a[Offset], b[Offset], ..., a[Offset + 7], b[Offset + 7],
/// taken from the same chunk of `a` and `b`. A shuffle index >= `sizeof(Lanes)` refers to `b`.
template <std::size_t Offset, class Lanes, std::size_t... Index>
SUDOKU_INLINE void interleave_bytes(const Lanes& a, const Lanes& b, Lanes& interleaved,
                                    std::index_sequence<Index...> /*indexes*/) {
#define SUDOKU_SOURCE_INDEX                                                                        \
    (Index / chunk_size * chunk_size + Offset + Index % chunk_size / 2 + Index % 2 * sizeof(Lanes))
#if defined(__clang__)
    interleaved = __builtin_shufflevector(a, b, SUDOKU_SOURCE_INDEX...);
#else
    interleaved = __builtin_shuffle(a, b, Lanes{SUDOKU_SOURCE_INDEX...});
#endif
#undef SUDOKU_SOURCE_INDEX
}

/// For each i, transposes the 16x16 byte matrix whose rows are chunk i of the 16 vectors in `tile`.
/// One round of interleaving rotates the 8-bit index of each byte in the matrix left by one bit, so
/// four rounds swap the two 4-bit coordinates.
template <class Lanes> SUDOKU_INLINE void transpose_tile(std::array<Lanes, chunk_size>& tile) {
    constexpr std::make_index_sequence<sizeof(Lanes)> indexes;
    SUDOKU_UNROLL
    for (std::size_t round = 0; round < 4; ++round) {
        std::array<Lanes, chunk_size> interleaved;
        SUDOKU_UNROLL
        for (std::size_t row = 0; row < chunk_size / 2; ++row) {
            interleave_bytes<0>(tile[row], tile[row + chunk_size / 2], interleaved[2 * row],
                                indexes);
            interleave_bytes<chunk_size / 2>(tile[row], tile[row + chunk_size / 2],
                                             interleaved[2 * row + 1], indexes);
        }
        SUDOKU_UNROLL
        for (std::size_t row = 0; row < chunk_size; ++row) {
            tile[row] = interleaved[row];
        }
    }
}

/// Sets `tile[i]` to byte vector `offset + i`. `records` has one pointer per lane.
template <class Lanes>
SUDOKU_INLINE void load_tile(const std::uint8_t* const* records, std::size_t offset,
                             std::array<Lanes, chunk_size>& tile) {
    SUDOKU_UNROLL
    for (std::size_t row = 0; row < chunk_size; ++row) {
        gather_chunks(records + row, offset, tile[row]);
    }
    transpose_tile(tile);
}

/// Sets `byte_vectors[i]` to byte i of every record, for each i below `record_size`, which must be
/// at least 16. `records` has one pointer per lane.
template <class Lanes>
SUDOKU_INLINE void load_byte_vectors(const std::uint8_t* const* records, std::size_t record_size,
                                     Lanes* byte_vectors) {
    constexpr std::size_t max_remainder_size = 4;
    std::array<Lanes, chunk_size> tile;
    std::size_t start = 0;
    for (; start + max_remainder_size < record_size; start += chunk_size) {
        const std::size_t offset = (std::min)(start, record_size - chunk_size);
        load_tile(records, offset, tile);
        Lanes* destination = byte_vectors + offset; // NOLINT(misc-const-correctness): written below
        SUDOKU_UNROLL
        for (const Lanes& bytes : tile) {
            *destination++ = bytes;
        }
    }
    if (start < record_size) {
        // Only the tile's last vectors are stored, so the compiler removes most of its shuffles.
        load_tile(records, record_size - chunk_size, tile);
        SUDOKU_UNROLL
        for (std::size_t count = max_remainder_size; count > 0; --count) {
            byte_vectors[record_size - count] = tile[chunk_size - count];
        }
    }
}

/// One grid per lane: element i holds cell i of every grid.
template <class Lanes> using GridLanes = std::array<Lanes, cell_count>;

/// Loads `grids[i]` into lane i of `cells`. Each lane i >= `grid_count` repeats the last grid.
template <class Lanes>
SUDOKU_INLINE void load_grids(const Grid* grids, std::size_t grid_count, GridLanes<Lanes>& cells) {
    std::array<const std::uint8_t*, sizeof(Lanes)> records;
    for (std::size_t lane = 0; lane < records.size(); ++lane) {
        records[lane] = grids[(std::min)(lane, grid_count - 1)].data();
    }
    load_byte_vectors(records.data(), cell_count, cells.data());
}

/// Stores one grid per lane, so `grids` must have room for `sizeof(Lanes)` grids.
template <class Lanes> SUDOKU_INLINE void store_grids(const GridLanes<Lanes>& cells, Grid* grids) {
    // Store cell 80 separately: the five tiles below cover cells 0-79.
    for (std::size_t lane = 0; lane < sizeof(Lanes); ++lane) {
        grids[lane].back() = reinterpret_cast<const std::uint8_t*>(&cells.back())[lane];
    }
    for (std::size_t offset = 0; offset + chunk_size < cell_count; offset += chunk_size) {
        std::array<Lanes, chunk_size> tile;
        SUDOKU_UNROLL
        for (std::size_t row = 0; row < chunk_size; ++row) {
            tile[row] = cells[offset + row];
        }
        transpose_tile(tile);
        for (std::size_t first_lane = 0; first_lane < sizeof(Lanes); first_lane += chunk_size) {
            SUDOKU_UNROLL
            for (std::size_t row = 0; row < chunk_size; ++row) {
                std::memcpy(&grids[first_lane + row][offset],
                            reinterpret_cast<const std::uint8_t*>(&tile[row]) + first_lane,
                            chunk_size);
            }
        }
    }
}

} // namespace sudoku::detail
#endif

#endif
