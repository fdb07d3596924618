// Vector types, and run-time dispatch on the instruction set. A lane is one element of a vector.
//
// A kernel is an object with `template <std::size_t Width> SUDOKU_INLINE void run_kernel()`, where
// Width is the size of a vector in bytes, or 0 for scalar integers. Every function to which a
// kernel passes vectors must be SUDOKU_INLINE too, or have the target attribute for their width. It
// must take the vectors by reference, because the ABI for passing by value depends on the
// instruction set. For a per-lane conditional, use `select_if_zero` or the pattern `a < b ? a : b`
// (minimum or maximum). GCC compiles other conditionals to scalar code, which
// -Wvector-operation-performance reports.
#ifndef SUDOKU_LANES_HPP
#define SUDOKU_LANES_HPP

#include "sudoku/detail/cpu_features.hpp"
#include "sudoku/detail/inline.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sudoku {

/// Instruction sets, from slowest to fastest; all give the same results. `plain` is scalar code,
/// and `baseline` uses 16-byte vectors (SSE2 or NEON). Passing `best` as a function's `max_isa`
/// parameter allows every instruction set.
enum class Isa : std::uint8_t { plain, baseline, avx2, avx512, best = avx512 };

/// Returns the fastest instruction set that the CPU and the compiler support, up to `max_isa`.
inline Isa select_isa(Isa max_isa = Isa::best) {
#if defined(SUDOKU_X86_64)
    if (max_isa <= Isa::baseline) {
        return max_isa;
    }
    static const detail::CpuFeatures features = detail::detect_cpu_features();
    if (features.avx512) {
        return max_isa;
    }
    return features.avx2 ? Isa::avx2 : Isa::baseline;
#elif defined(__GNUC__)
    return (std::min)(max_isa, Isa::baseline);
#else
    return (std::min)(max_isa, Isa::plain);
#endif
}

namespace detail {

/// The size of the widest vector in bytes. Declare storage for vectors `alignas(max_vector_size)`:
/// GCC aligns 32- and 64-byte vectors to only 16 bytes, yet emits loads that require the
/// address to be a multiple of the vector size.
inline constexpr std::size_t max_vector_size = 64;

template <class Element, std::size_t Width> struct VectorOf {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(modernize-use-using): GCC ignores the attribute in a dependent alias
    typedef Element Type __attribute__((vector_size(Width)));
#endif
};

template <class Element> struct VectorOf<Element, 0> {
    using Type = Element;
};

/// A vector of `Element` that is `Width` bytes long, or a single `Element` if `Width` is 0.
template <class Element, std::size_t Width> using Vector = typename VectorOf<Element, Width>::Type;

/// In each lane, `result = condition == 0 ? if_zero : otherwise`. `Word` is a vector or an integer.
template <class Word, std::enable_if_t<sizeof(Word) != max_vector_size, int> = 0>
SUDOKU_INLINE void select_if_zero(const Word& condition, const Word& if_zero, const Word& otherwise,
                                  Word& result) {
    result = condition == 0 ? if_zero : otherwise;
}

#if defined(SUDOKU_X86_64)
/// The overload for 64-byte vectors. GCC 16 compiles `condition == 0` to scalar code unless this
/// function has the AVX-512 target attribute, even if it is inlined into a caller that has the
/// attribute. Minimum and maximum are not affected.
template <class Word, std::enable_if_t<sizeof(Word) == max_vector_size, int> = 0>
SUDOKU_AVX512 inline void select_if_zero(const Word& condition, const Word& if_zero,
                                         const Word& otherwise, Word& result) {
    result = condition == 0 ? if_zero : otherwise;
}

template <class Kernel> SUDOKU_AVX2 void run_avx2(Kernel& kernel) {
    kernel.template run_kernel<32>();
}
template <class Kernel> SUDOKU_AVX512 void run_avx512(Kernel& kernel) {
    kernel.template run_kernel<64>();
}
#endif

/// Returns `max_isa` if `grid_count` is above 1, and otherwise `Isa::plain`: for a single grid,
/// scalar code is faster than vector code.
inline Isa limit_isa_by_grid_count(std::size_t grid_count, Isa max_isa) {
    return grid_count > 1 ? max_isa : Isa::plain;
}

/// Runs `kernel` with the instruction set that `select_isa(max_isa)` returns.
template <class Kernel> void dispatch_kernel(Isa max_isa, Kernel&& kernel) {
    switch (select_isa(max_isa)) {
#if defined(SUDOKU_X86_64)
    case Isa::avx512: return run_avx512(kernel);
    case Isa::avx2: return run_avx2(kernel);
#endif
#if defined(__GNUC__)
    case Isa::baseline: return kernel.template run_kernel<16>();
#endif
    default: return kernel.template run_kernel<0>();
    }
}

} // namespace detail
} // namespace sudoku

#endif
