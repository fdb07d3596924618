// Lists the instruction sets (ISAs) to test. Unsupported ISAs are skipped, because the library
// would fall back to a supported ISA and repeat the same test.
#pragma once

#include "sudoku/lanes.hpp"

#include <array>
#include <cstddef>
#include <iostream>
#include <vector>

/// Returns the instruction sets that this CPU supports. The first call prints the name of each
/// unsupported instruction set to standard error.
inline std::vector<sudoku::Isa> get_supported_isas() {
    static const std::vector<sudoku::Isa> supported_isas = [] {
        constexpr std::array isa_names{"plain", "baseline", "avx2", "avx512"};
        static_assert(isa_names.size() == static_cast<std::size_t>(sudoku::Isa::best) + 1);
        std::vector<sudoku::Isa> isas;
        for (std::size_t index = 0; index < isa_names.size(); ++index) {
            if (const auto isa = static_cast<sudoku::Isa>(index); sudoku::select_isa(isa) == isa) {
                isas.push_back(isa);
            } else {
                std::cerr << "note: skipping the unsupported ISA " << isa_names[index] << '\n';
            }
        }
        return isas;
    }();
    return supported_isas;
}

/// Returns the supported instruction sets without `Isa::plain`, which is scalar code.
inline std::vector<sudoku::Isa> get_supported_vector_isas() {
    std::vector<sudoku::Isa> isas = get_supported_isas();
    std::erase(isas, sudoku::Isa::plain);
    return isas;
}
