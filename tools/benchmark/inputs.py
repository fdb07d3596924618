"""Generates reproducible input files for tools/bench. A grid is 81 characters, with `.` for an empty cell."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random

DIGITS = "123456789"
SOLUTION = "375428619684719325129563487932875146817346592546291873251687934793154268468932751"
# A large file repeats one block of this many bytes, since Python formats only a few MB per second.
BLOCK_SIZE = 4_000_000
PROMPT_TEXT = (
    "Solve this 9x9 Sudoku. An underscore is an empty cell.\n"
    "Each row, each column and each 3x3 box must hold the digits from 1 to 9 exactly once."
)
PROSE_LINES = [
    "",
    "Hmm, a contradiction.",
    "R{}C{} = {} or {}.",
    "R{}C{} cannot be {} or {}.",
    "So cell ({},{}) must be {}.",
    "- R{}C{}: row has {}, {}; box has {}.",
    "Row {} still lacks {}, {}, {} and {}.",
    "Candidates: {{{}, {}, {}, {}}}.",
    "Open cells: R{0}C{1}, R{2}C{1}, R{3}C{1}.",
    "  Column {0}: `{1}, 0, {2}, 0, 0, {3}, {4}, 0, {5}`.",
    "  Now R{0} is {1} {2} 0 {3} 0 {4} {5} 0 {6}.",
]


def shuffle_grids(random: Random, *grids: str) -> list[str]:
    """Applies one random permutation of digits, bands, stacks, rows and columns to all `grids`."""
    rows, columns = (
        [3 * band + line for band in random.sample(range(3), 3) for line in random.sample(range(3), 3)]
        for _ in range(2)
    )
    cell_order = [9 * row + column for row in rows for column in columns]
    digit_mapping = str.maketrans(DIGITS, "".join(random.sample(DIGITS, 9)))
    return ["".join([grid[cell] for cell in cell_order]).translate(digit_mapping) for grid in grids]


def set_cell(grid: str, cell: int, value: str) -> str:
    return grid[:cell] + value + grid[cell + 1 :]


def keep_cells(random: Random, grid: str, kept_count: int) -> str:
    kept_cells = set(random.sample(range(81), kept_count))
    return "".join(value if cell in kept_cells else "." for cell, value in enumerate(grid))


def generate_puzzles(binary: Path, clue_count: int, puzzle_count: int = 1000) -> list[tuple[str, str]]:
    """Returns (puzzle, solution) pairs, generated with the sudoku-validator at `binary`.

    Removes clues while the solution stays unique, down to `clue_count`. A `clue_count` of 0 gives minimal puzzles.
    """

    def run_validator(option: str, grids: list[str]) -> list[str]:
        return subprocess.check_output([binary, option], input="\n".join(grids), text=True).split()

    random = Random(clue_count)
    sparse_grids = [keep_cells(random, shuffle_grids(random, SOLUTION)[0], kept_count=15) for _ in range(puzzle_count)]
    puzzles = solutions = run_validator("--solve", sparse_grids)
    for cells in zip(*(random.sample(range(81), 81) for _ in puzzles), strict=True):
        reduced_puzzles = [set_cell(puzzle, cell, ".") for puzzle, cell in zip(puzzles, cells, strict=True)]
        verdicts = run_validator("--unique", reduced_puzzles)
        puzzles = [
            reduced_puzzle if verdict == "true" and 81 - reduced_puzzle.count(".") >= clue_count else puzzle
            for puzzle, reduced_puzzle, verdict in zip(puzzles, reduced_puzzles, verdicts, strict=True)
        ]
    return list(zip(puzzles, solutions, strict=True))


@dataclass(frozen=True)
class Record:
    number: int
    puzzle: str
    answer: str
    is_valid: bool
    random: Random  # generates additional fields, such as hashes and notes


@cache
def generate_answers() -> list[tuple[str, str, bool]]:
    """Returns enough (puzzle, answer, is_valid) tuples to fill BLOCK_SIZE bytes. About half are invalid."""
    random = Random(2027)
    answers = []
    for _ in range(BLOCK_SIZE // 81):
        (answer,) = shuffle_grids(random, SOLUTION)
        puzzle = keep_cells(random, answer, kept_count=30)
        is_valid = random.random() < 0.5
        if not is_valid:
            cell = random.randrange(81)
            answer = set_cell(answer, cell, random.choice(DIGITS.replace(answer[cell], "")))
        answers.append((puzzle, answer, is_valid))
    return answers


def format_rows(grid: str, separator: str = " ") -> str:
    return "".join(separator.join(grid[start : start + 9]) + "\n" for start in range(0, 81, 9))


def format_json(record: Record, indent: int | None = None, **fields: object) -> str:
    document = {"id": record.number, "puzzle": record.puzzle, "solution": record.answer, **fields}
    return json.dumps(document, indent=indent) + "\n"


def format_response(record: Record, size: int) -> str:
    """Returns a JSON record whose reply has about `size` bytes. Half of the wrong replies are cut off."""
    random = record.random
    prompt = f"{PROMPT_TEXT}\n{format_rows(record.puzzle.replace('.', '_'))}Reply with the completed grid."
    draft = "Current grid:\n" + format_rows(record.puzzle.replace(".", record.answer[record.puzzle.index(".")], 1))
    before_draft, after_draft = (generate_prose(random, random.randrange(size)) for _ in range(2))
    response = f"{before_draft}{draft}\n{after_draft}"
    if record.is_valid or random.random() < 0.5:
        response += f"\n**Final grid:**\n{format_rows(record.answer)}"
    return json.dumps({"prompt": prompt, "response": response}) + "\n"


def generate_prose(random: Random, size: int) -> str:
    """Returns at least `size` bytes of lines that imitate a language model's reasoning about a Sudoku.

    As in real replies, a line has about 28 bytes, and a fifth of all bytes are digits.
    """
    lines = []
    while size > 0:
        lines.append(random.choice(PROSE_LINES).format(*random.sample(DIGITS, 9)) + "\n")
        size -= len(lines[-1])
    return "".join(lines)


def format_sheet(record: Record) -> str:
    """Returns the puzzle as CSV rows with empty fields. It repeats a digit unless `record.is_valid`."""
    grid = record.puzzle if record.is_valid else "11" + record.puzzle[2:]
    return format_rows(grid, ",").replace(".", "") + "\n"


def generate_hash(random: Random) -> str:
    return random.randbytes(20).hex()


@dataclass(frozen=True)
class InputFormat:
    name: str
    format_record: Callable[[Record], str]
    target_ratio: float  # the goal: the maximum time on one core, as a multiple of the time of `wc -l`
    header: str = ""
    options: str = ""  # the sudoku-validator options that this format requires


CSV_NOTES = ["easy", "", '"hard, but fair"', '"the ""best"" one"', '"two\nlines"']
HORIZONTAL_BORDER = "+-------+-------+-------+\n"
FRAMED_GRID_TEMPLATE = (HORIZONTAL_BORDER + "| {} {} {} | {} {} {} | {} {} {} |\n" * 3) * 3 + HORIZONTAL_BORDER

GRID_LINES = InputFormat("one-line grids", lambda record: record.answer + "\n", target_ratio=1.3)
GRID_ROWS = InputFormat("rows", lambda record: format_rows(record.answer), target_ratio=1.3)
CSV_PAIRS = InputFormat(
    "plain pairs", lambda record: f"{record.puzzle},{record.answer}\n", target_ratio=1.3, header="puzzle,solution\n"
)
JSON_LINES = InputFormat("JSON Lines with ids", format_json, target_ratio=2.5)
MODEL_RESPONSES = InputFormat(
    "model responses", partial(format_response, size=2000), target_ratio=40, options="--grade"
)
LONG_RESPONSES = InputFormat(
    "long model responses", partial(format_response, size=22_000), target_ratio=40, options="--grade"
)
SHORT_RESPONSES = InputFormat(
    "short model responses", partial(format_response, size=100), target_ratio=60, options="--grade"
)
INPUT_FORMATS = [
    GRID_LINES,
    GRID_ROWS,
    CSV_PAIRS,
    InputFormat(
        "CSV with ids",
        lambda record: f"{record.number},{record.puzzle},{record.answer}\n",
        target_ratio=2.5,
        header="id,puzzle,solution\n",
    ),
    InputFormat(
        "CSV with hashes and floats",
        lambda record: f"{generate_hash(record.random)},{record.puzzle},{record.answer},{record.random.random()}\n",
        target_ratio=2.5,
        header="hash,puzzle,solution,score\n",
    ),
    JSON_LINES,
    InputFormat(
        "JSON Lines with hashes and floats",
        lambda record: format_json(record, hash=generate_hash(record.random), score=record.random.random()),
        target_ratio=2.5,
    ),
    InputFormat("answers with a puzzle file", GRID_LINES.format_record, target_ratio=2.5, options="--puzzle"),
    InputFormat(
        "CSV with quoted notes",
        lambda record: f"{record.puzzle},{record.answer},{record.random.choice(CSV_NOTES)}\n",
        target_ratio=15,
        header="puzzle,solution,note\n",
    ),
    InputFormat("indented objects", lambda record: format_json(record, indent=2), target_ratio=15),
    InputFormat(
        "JSON Lines with unread prose",
        lambda record: format_json(record, reasoning=generate_prose(record.random, size=2000)),
        target_ratio=15,
        options="--columns puzzle,solution",
    ),
    InputFormat("framed rows", lambda record: FRAMED_GRID_TEMPLATE.format(*record.answer) + "\n", target_ratio=60),
    InputFormat(
        "titled pairs",
        lambda record: f"Puzzle {record.number}\n{format_rows(record.puzzle)}Solution\n{format_rows(record.answer)}\n",
        target_ratio=60,
    ),
    InputFormat(
        "JSON Lines with nested arrays",
        lambda record: format_json(
            record, solution=[list(map(int, row)) for row in format_rows(record.answer, "").split()]
        ),
        target_ratio=60,
    ),
    InputFormat("spreadsheet rows with empty fields", format_sheet, target_ratio=60, options="--partial"),
    InputFormat(
        "titles with times",
        lambda record: f"Solved in {record.random.random():.3f} ms\n{format_rows(record.answer)}",
        target_ratio=40,
    ),
    InputFormat(
        "replies of prose with digits",
        lambda record: json.dumps(
            {"puzzle": record.puzzle, "response": f"{generate_prose(record.random, 1500)}So:\n{record.answer}"}
        )
        + "\n",
        target_ratio=40,
        options="--grade",
    ),
    SHORT_RESPONSES,
    MODEL_RESPONSES,
    LONG_RESPONSES,
]
PUZZLE_LINES = InputFormat("one-line puzzles", lambda record: record.puzzle + "\n", target_ratio=1.3)


def format_verdict(is_valid: bool) -> bytes:
    return b"true\n" if is_valid else b"false\n"


def write_input_file(input_format: InputFormat, path: Path, size: int) -> bytes:
    """Writes about `size` bytes to `path`, and at least one record. Returns sudoku-validator's expected output."""
    block, verdicts = bytearray(), bytearray()
    random = Random(1)
    for number, (puzzle, answer, is_valid) in enumerate(generate_answers(), start=1):
        block += input_format.format_record(Record(number, puzzle, answer, is_valid, random)).encode()
        verdicts += format_verdict(is_valid)
        if len(block) >= min(size, BLOCK_SIZE):
            break
    block_count = max(1, size // BLOCK_SIZE)
    with path.open("wb") as file:
        file.writelines([input_format.header.encode(), *[block] * block_count])
    return bytes(verdicts) * block_count
