"""Times commands for tools/bench, and prints the results as Markdown tables."""

import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

AVAILABLE_CORES = sorted(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    is_expected_output: Callable[[bytes], bool] | None = None
    stdin: Path = Path(os.devnull)
    core_count: int = 1
    environment: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return shlex.join(map(str, self.arguments))

    def measure_seconds(self, stdout: str = os.devnull) -> float:
        """Runs the command once and returns its wall-clock time. Exits if the command fails."""
        redirections = [  # (action, file descriptor, path, flags, mode)
            (os.POSIX_SPAWN_OPEN, 0, str(self.stdin), os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, stdout, os.O_WRONLY, 0),
        ]
        environment = {**os.environ, **self.environment}
        os.sched_setaffinity(0, AVAILABLE_CORES[: self.core_count])  # the child process inherits the CPU affinity
        start = time.perf_counter()
        process_id = os.posix_spawnp(self.arguments[0], tuple(self.arguments), environment, file_actions=redirections)
        _, wait_status = os.waitpid(process_id, 0)
        seconds = time.perf_counter() - start
        os.sched_setaffinity(0, AVAILABLE_CORES)
        if wait_status != 0:
            sys.exit(f"exit status {os.waitstatus_to_exitcode(wait_status)} from: {self}")
        return seconds

    def verify_output(self) -> None:
        """Runs the command once, and exits if `is_expected_output` rejects its output."""
        with tempfile.NamedTemporaryFile() as output:
            self.measure_seconds(output.name)
            if self.is_expected_output and not self.is_expected_output(output.read()):
                sys.exit(f"unexpected output from: {self}")

    def make_piped_variant(self) -> "Command":
        """Converts `PROGRAM ARGUMENTS FILE` to `cat FILE | PROGRAM ARGUMENTS`, which runs on two cores."""
        pipeline = f"{Command(['cat', self.arguments[-1]])} | {Command(self.arguments[:-1])}"
        return replace(self, arguments=["sh", "-c", pipeline], core_count=2)


def measure_commands(commands: Sequence[Command], run_count: int) -> list[float]:
    """Verifies each command's output, and returns each command's minimum seconds over `run_count` interleaved runs.

    Other load on a shared machine only adds time, and slows some commands more than others.
    """
    for command in commands:
        command.verify_output()
    runs = [[command.measure_seconds() for command in commands] for _ in range(run_count)]
    return [min(seconds) for seconds in zip(*runs, strict=True)]


def print_row(*cells: object) -> None:
    """Prints a table row, with each float to three significant digits."""
    texts = (f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")
