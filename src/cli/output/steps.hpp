// Describes the steps of a logical solution in English.
#pragma once

#include "sudoku/steps.hpp"

#include <span>
#include <string>

namespace cli {

/// Appends a line for each step, numbered from 1, and an indented line for each of its branches.
void append_steps(std::string& output, std::span<const sudoku::Step> steps);

} // namespace cli
