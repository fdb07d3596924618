"""The script that a user would write in place of --grade. It is a speed baseline, and checks no clues.

Prints how many records of the JSON Lines file in argv[1] have a "response" whose last nine rows are a solved grid.
"""

import json
import re
import sys
from itertools import islice

ROW_REGEX = re.compile(r"\D*([1-9])" + r"\D{0,4}([1-9])" * 8 + r"\D*")


def ends_in_solved_grid(response: str) -> bool:
    matches = filter(None, map(ROW_REGEX.fullmatch, reversed(response.splitlines())))
    cells = "".join("".join(match.groups()) for match in islice(matches, 9))
    if len(cells) < 81:
        return False
    rows = (cells[start : start + 9] for start in range(0, 81, 9))
    columns = (cells[start::9] for start in range(9))
    corners = 0, 3, 6, 27, 30, 33, 54, 57, 60
    boxes = (cells[at : at + 3] + cells[at + 9 : at + 12] + cells[at + 18 : at + 21] for at in corners)
    return all(len(set(unit)) == 9 for units in (rows, columns, boxes) for unit in units)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as lines:
        print(sum(ends_in_solved_grid(json.loads(line)["response"] or "") for line in lines))
