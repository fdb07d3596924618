#include "output/diagram.hpp"

#include "io/append.hpp"

#include <algorithm>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

constexpr std::string_view ansi_red = "\x1b[1;31m";
constexpr std::string_view ansi_yellow = "\x1b[1;33m";
constexpr std::string_view ansi_reset = "\x1b[0m";

/// The width of each column in characters, without the two brackets of a `CellMark`.
using ColumnWidths = std::array<std::size_t, side>;

/// The text of a diagram with borders, row and column numbers, and spaces in every cell.
struct DiagramTemplate {
    std::string text;
    std::array<std::size_t, cell_count> cell_offsets; ///< in `text`, after the opening bracket
};

DiagramTemplate make_diagram_template(const ColumnWidths& widths) {
    std::string header = "     ";
    std::string border = "    +";
    for (std::size_t column = 0; column < side; ++column) {
        header.resize(border.size() + 1, ' ');
        header += static_cast<char>('1' + column);
        border.append(widths[column] + 2, '-').append(column % 3 == 2 ? "+" : "");
    }
    DiagramTemplate blank_diagram{header + '\n' + border + '\n', {}};
    for (std::size_t row = 0; row < side; ++row) {
        append_parts(blank_diagram.text, "  ", row + 1, " |");
        for (std::size_t column = 0; column < side; ++column) {
            blank_diagram.cell_offsets[row * side + column] = blank_diagram.text.size() + 1;
            blank_diagram.text.append(widths[column] + 2, ' ').append(column % 3 == 2 ? "|" : "");
        }
        blank_diagram.text += row % 3 == 2 ? '\n' + border + '\n' : "\n";
    }
    return blank_diagram;
}

/// Overwrites the spaces around the `size` bytes at `offset` with the brackets of `mark`. Colour
/// codes are inserted and shift later offsets, so callers must mark cells from last to first.
void mark_cell(std::string& output, std::size_t offset, std::size_t size, CellMark mark,
               bool use_color) {
    if (mark == CellMark::none) {
        return;
    }
    const bool is_error = mark == CellMark::error;
    output[offset - 1] = is_error ? '[' : '(';
    output[offset + size] = is_error ? ']' : ')';
    if (use_color) {
        output.insert(offset + size + 1, ansi_reset);
        output.insert(offset - 1, is_error ? ansi_red : ansi_yellow);
    }
}

/// Highlights the cells that each of `steps` uses as evidence, and the cell that it fills.
CellMarks compute_step_marks(std::span<const sudoku::Step> steps) {
    CellMarks marks{};
    const auto highlight = [&marks](std::size_t cell) { marks[cell] = CellMark::highlight; };
    const auto highlight_link = [&](const sudoku::Link& link) { highlight(link.placement.cell); };
    for (const sudoku::Step& step : steps) {
        std::ranges::for_each(step.cells, highlight);
        std::ranges::for_each(step.related_cells, highlight);
        std::ranges::for_each(step.nodes, highlight, &sudoku::Candidate::cell);
        std::ranges::for_each(step.chain, highlight_link);
        for (const sudoku::Branch& branch : step.branches) {
            std::ranges::for_each(branch.chain, highlight_link);
        }
        // The cell that a contradiction leaves without candidates.
        if (step.dead_end && std::holds_alternative<sudoku::CellIndex>(*step.dead_end)) {
            highlight(std::get<sudoku::CellIndex>(*step.dead_end));
        }
        if (step.place) {
            highlight(step.place->cell);
        }
    }
    return marks;
}

/// Returns the digit of a filled `cell`, or for an empty `cell` the digits that are not in its row,
/// column or box.
std::string format_candidates(const sudoku::Grid& grid, std::size_t cell) {
    if (grid[cell] != sudoku::empty_cell) {
        return std::to_string(grid[cell]);
    }
    std::string digits = "123456789";
    for (std::size_t other = 0; other < cell_count; ++other) {
        if (other / side == cell / side || other % side == cell % side ||
            sudoku::get_box(other).index == sudoku::get_box(cell).index) {
            std::erase(digits, '0' + grid[other]);
        }
    }
    return digits;
}

/// Appends a diagram of each cell's candidates in `grid`. With `use_color`, the candidates that
/// `steps` remove are red.
void append_candidate_diagram(std::string& output, const sudoku::Grid& grid,
                              std::span<const sudoku::Step> steps, bool use_color) {
    std::array<std::string, cell_count> texts;
    ColumnWidths widths{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        texts[cell] = format_candidates(grid, cell);
        widths[cell % side] = std::max(widths[cell % side], texts[cell].size());
    }
    const CellMarks marks = compute_step_marks(steps);
    const DiagramTemplate blank_diagram = make_diagram_template(widths);
    const std::size_t diagram_offset = output.size();
    output += blank_diagram.text;
    for (std::size_t cell = cell_count; cell-- > 0;) {
        std::string text;
        for (const char digit : texts[cell]) {
            const sudoku::Candidate candidate{static_cast<sudoku::CellIndex>(cell),
                                              static_cast<sudoku::Cell>(digit - '0')};
            if (use_color && std::ranges::any_of(steps, [candidate](const sudoku::Step& step) {
                    return std::ranges::contains(step.remove, candidate);
                })) {
                text.append(ansi_red).append(1, digit);
                text.append(marks[cell] == CellMark::none ? ansi_reset : ansi_yellow);
            } else {
                text += digit;
            }
        }
        const std::size_t offset = diagram_offset + blank_diagram.cell_offsets[cell];
        output.replace(offset, texts[cell].size(), text);
        mark_cell(output, offset, text.size(), marks[cell], use_color);
    }
}

} // namespace

void append_diagram(std::string& output, const sudoku::Grid& grid, const CellMarks& marks,
                    bool use_color) {
    static const DiagramTemplate blank_diagram = make_diagram_template({1, 1, 1, 1, 1, 1, 1, 1, 1});
    const std::size_t diagram_offset = output.size();
    output += blank_diagram.text;
    for (std::size_t cell = cell_count; cell-- > 0;) {
        const std::size_t offset = diagram_offset + blank_diagram.cell_offsets[cell];
        output[offset] = ".123456789"[grid[cell]];
        mark_cell(output, offset, 1, marks[cell], use_color);
    }
}

void append_hint_diagram(std::string& output, const sudoku::Grid& grid, const sudoku::Hint& hint,
                         bool use_color) {
    // Show candidates for a naked pair or a harder technique, except `search`. Such a step occurs
    // only if no empty cell has exactly one candidate, so a cell that shows one digit is filled.
    if (std::ranges::any_of(hint.steps, [](const sudoku::Step& step) {
            return step.technique >= sudoku::Technique::naked_pair &&
                   step.technique != sudoku::Technique::search;
        })) {
        append_candidate_diagram(output, grid, hint.steps, use_color);
    } else {
        append_diagram(output, grid, compute_step_marks(hint.steps), use_color);
    }
}

} // namespace cli
