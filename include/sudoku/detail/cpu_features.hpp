// CPU feature detection for x86-64. Avoids `__builtin_cpu_supports`, which executes CPUID a dozen
// times at program start: in a virtual machine, one CPUID takes longer than checking 500 grids.
#ifndef SUDOKU_DETAIL_CPU_FEATURES_HPP
#define SUDOKU_DETAIL_CPU_FEATURES_HPP

#if defined(__GNUC__) && defined(__x86_64__)
#define SUDOKU_X86_64
#define SUDOKU_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#define SUDOKU_AVX512 [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")]]

#include <cpuid.h>
#include <cstdint>

namespace sudoku::detail {

/// A flag is true only if the CPU has every feature that SUDOKU_AVX2 or SUDOKU_AVX512 enables. Each
/// feature is tested separately, since a hypervisor may disable any of them.
struct CpuFeatures {
    bool avx2;
    bool avx512;
};

[[gnu::target("xsave")]] inline CpuFeatures detect_cpu_features() {
    const auto has_bits = [](std::uint64_t bits, std::uint64_t required_bits) {
        return (bits & required_bits) == required_bits;
    };
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    constexpr unsigned basic_features_leaf = 1;
    constexpr unsigned extended_features_leaf = 7;
    __cpuid(basic_features_leaf, eax, ebx, ecx, edx);
    if (!has_bits(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT) ||
        __get_cpuid_count(extended_features_leaf, 0, &eax, &ebx, &ecx, &edx) == 0) {
        return {false, false};
    }
    // XCR0 shows which registers the operating system saves on a context switch.
    const auto xcr0 = static_cast<std::uint64_t>(__builtin_ia32_xgetbv(0));
    constexpr std::uint64_t ymm_state = 0x06;
    constexpr std::uint64_t zmm_and_opmask_state = 0xE0;
    const bool avx2 = has_bits(xcr0, ymm_state) && has_bits(ebx, bit_AVX2 | bit_BMI | bit_BMI2);
    return {avx2, avx2 && has_bits(xcr0, zmm_and_opmask_state) &&
                      has_bits(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)};
}

} // namespace sudoku::detail
#endif

#endif
