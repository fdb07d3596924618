// Attributes for vector code. Inlining compiles a function for its caller's instruction set.
// Unrolling keeps arrays in registers; SUDOKU_NO_UNROLL marks loops that would spill registers if
// unrolled. SUDOKU_NO_INLINE marks scalar code that all instruction sets share, to save compile
// time.
#ifndef SUDOKU_DETAIL_INLINE_HPP
#define SUDOKU_DETAIL_INLINE_HPP

// Omit the attributes in Clang's sanitizer builds, where they quadruple the compile time.
#if defined(__GNUC__) &&                                                                           \
    !(defined(__clang__) && (defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)))
#define SUDOKU_INLINE [[gnu::always_inline]] inline
#define SUDOKU_NO_INLINE [[gnu::noinline]]
#define SUDOKU_UNROLL _Pragma("GCC unroll 36")
#define SUDOKU_NO_UNROLL _Pragma("GCC unroll 1")
#else
#define SUDOKU_INLINE inline
#define SUDOKU_NO_INLINE
#define SUDOKU_UNROLL
#define SUDOKU_NO_UNROLL
#endif

#endif
