// The result types of sudoku/logic.hpp, without its algorithms.
//
//   candidate    a digit that an empty cell may still hold
//   unit         a row, a column or a box
//   line         a row or a column
//   peers        two cells that share a unit; they "see" each other
//   constraint   a cell, or one digit in one unit; exactly one of its candidates is true
//   extras       the additional candidates in the cells of a unique rectangle, a unique loop or a
//                BUG (bivalue universal grave); in a puzzle with one solution, at least one is true
//   tenths       a difficulty rating on the scale of Sudoku Explainer 1.2.1, times 10: 34 for 3.4
#ifndef SUDOKU_STEPS_HPP
#define SUDOKU_STEPS_HPP

#include "sudoku/cells.hpp"
#include "sudoku/faults.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/inplace_vector.hpp"
#include "sudoku/solutions.hpp"
#include "sudoku/techniques.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace sudoku {

struct Rating {
    Count solutions = Count::none;
    /// The technique of the first step with the highest rating. `none` unless `solutions` is `one`.
    Technique hardest = Technique::none;
    /// The highest rating of a step, in tenths.
    std::uint8_t rating_in_tenths = get_min_rating_in_tenths(hardest);

    /// Returns the rating in tenths, which is 0 for a solved grid. Returns `std::nullopt` if the
    /// puzzle is harder than the scale covers or does not have exactly one solution.
    [[nodiscard]] constexpr std::optional<unsigned> tenths() const {
        if (solutions != Count::one || hardest >= Technique::trial) {
            return std::nullopt;
        }
        return rating_in_tenths;
    }

    friend constexpr bool operator==(Rating a, Rating b) {
        return a.solutions == b.solutions && a.hardest == b.hardest &&
               a.rating_in_tenths == b.rating_in_tenths;
    }
    friend constexpr bool operator!=(Rating a, Rating b) { return !(a == b); }
};

struct Candidate {
    CellIndex cell;
    Cell digit;

    friend constexpr bool operator==(Candidate a, Candidate b) {
        return a.cell == b.cell && a.digit == b.digit;
    }
    friend constexpr bool operator!=(Candidate a, Candidate b) { return !(a == b); }
    friend constexpr bool operator<(Candidate a, Candidate b) {
        return a.cell != b.cell ? a.cell < b.cell : a.digit < b.digit;
    }
};

struct UnitId {
    Unit kind;
    std::uint8_t index; ///< 0-8
};

/// Returns the box that contains `cell`.
constexpr UnitId get_box(std::size_t cell) {
    return {Unit::box, static_cast<std::uint8_t>(cell / (3 * side) * 3 + cell % side / 3)};
}

struct DigitInUnit {
    Cell digit;
    UnitId unit;
};

/// Either a cell, which must hold exactly one digit, or a digit-unit pair, where the digit must
/// occur exactly once in the unit.
using Constraint = std::variant<CellIndex, DigitInUnit>;

/// One forced placement in a chain: given the chain's assumption and the earlier placements,
/// `placement` is the only remaining candidate of `constraint`.
struct Link {
    Candidate placement;
    Constraint constraint;
};

/// One case of a case analysis: `chain` lists the placements that `assumption` implies.
struct Branch {
    Candidate assumption;
    std::vector<Link> chain;
};

/// The deduction that a unique rectangle, a unique loop or a BUG draws from its extras.
enum class UniquenessType : std::uint8_t {
    none,
    single_cell,   ///< type 1: all extras are in one cell
    single_digit,  ///< type 2: all extras have the same digit
    naked_subset,  ///< type 3: the extras act as one cell of a naked subset with `related_cells`
    hidden_subset, ///< type 3: as `naked_subset`, but a hidden subset of `related_digits`
    locked_digit,  ///< type 4: one of the two cells with extras holds `related_digits[0]`
};

/// A pattern and its conclusion: either a digit to place or candidates to remove.
struct Step {
    Technique technique = Technique::none;
    /// The rating of this step in tenths, or 0 for `search`.
    std::uint8_t tenths = get_min_rating_in_tenths(technique);

    /// The cells of the pattern, or the cells of a chain's assumptions. A wing's pivot is first.
    InplaceVector<CellIndex, 20> cells{};
    /// The digits of the pattern. For a wing with the pincers xz and yz, the order is x, y, z.
    InplaceVector<Cell, side> digits{};
    /// The units that contain the pattern.
    InplaceVector<UnitId, 4> units{};
    /// For pointing, claiming and fish: the cover units, from whose other cells the digit is
    /// removed.
    InplaceVector<UnitId, 4> crossings{};

    std::optional<Candidate> place{};      ///< the candidate that the step places
    InplaceVector<Candidate, 40> remove{}; ///< the candidates that the step removes

    /// Set only for unique rectangles, unique loops and BUGs. At least one of `extras` is true.
    UniquenessType uniqueness_type = UniquenessType::none;
    std::vector<Candidate> extras{};
    /// For uniqueness types 3 and 4, see `UniquenessType`. For aligned exclusion, the cells that
    /// see all of `cells` and have at most `cells.size()` candidates, all shared with `cells`.
    InplaceVector<CellIndex, 20> related_cells{};
    InplaceVector<Cell, side> related_digits{};

    /// For cycles, X-chains and forcing chains: candidates that are alternately true and false,
    /// each implied by the previous node. `nodes[0]` is the assumption.
    std::vector<Candidate> nodes{};
    /// The placements that the assumption implies. In a cycle, `chain.back().placement` equals
    /// `nodes[0]`.
    std::vector<Link> chain{};
    /// For a contradiction: the constraint that `chain` leaves without a candidate.
    std::optional<Constraint> dead_end{};
    /// For a case analysis: every branch implies `place` or excludes `remove[0]`.
    std::vector<Branch> branches{};
};

/// The steps that solve a puzzle, with its rating and solution. Unless the puzzle has exactly one
/// solution, `steps` and every cell of `solution` are empty.
struct Path {
    Rating rating;
    std::vector<Step> steps;
    Grid solution{};
};

struct Hint {
    /// `find_hint` reports the first kind that applies, in this order.
    enum class Kind : std::uint8_t {
        broken_rule,       ///< there are `repeats`, or `cells` lists changed clues, or both
        unsolvable_puzzle, ///< the puzzle itself has no solution
        wrong_entry,       ///< the digits in `cells` differ from the puzzle's only solution
        no_solution,       ///< the grid has no solution; emptying any one of `cells` makes the grid
                           ///< solvable
        many_solutions,    ///< the grid has several solutions, and two of them differ at `cells`
        solved,            ///< the grid is solved
        next_digit,        ///< `steps.back()` places a digit; the others are its prerequisites
    };

    Kind kind;
    std::vector<Repeat> repeats;
    CellList cells;
    std::vector<Step> steps;
};

} // namespace sudoku

#endif
