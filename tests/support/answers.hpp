// Compares the two ways in which `find_last_attempt` can read a reply.
#pragma once

#include "grading/attempts.hpp"

#include <string>
#include <string_view>
#include <tuple>

/// Returns true if reading `reply` from its end, in parts of several sizes, gives the same answer
/// as reading it in one part.
inline bool is_same_from_end(std::string_view reply, const sudoku::Grid* puzzle) {
    const auto find_answer = [&](std::size_t part_size) {
        const cli::Answer answer = cli::find_last_attempt(reply, puzzle, part_size);
        return std::tuple(answer.kind, answer.grid, answer.cause, answer.offset);
    };
    const auto expected = find_answer(std::string::npos);
    return find_answer(0) == expected && find_answer(cli::default_part_size) == expected;
}
