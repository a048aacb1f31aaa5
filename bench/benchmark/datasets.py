"""Tables of boards, beside the same boards alone: processor time, and memory as the table grows."""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import report
from .programs import BenchmarkError, gridwit, timed

SEEDS = 1000
"""How many different boards there are. The files repeat them."""
RUNS = 3

Row = Callable[[int, list[int]], str]


def spaced(tiles: list[int]) -> str:
    return " ".join(map(str, tiles))


FORMS: list[tuple[str, str, Row, list[str]]] = [
    ("boards alone", "", lambda _, tiles: spaced(tiles), ["--json"]),
    ("CSV", "id,board,set\n", lambda n, tiles: f'{n},"{tiles}",train', ["--json"]),
    ("CSV, with `--csv`", "id,board,set\n", lambda n, tiles: f'{n},"{tiles}",train', ["--csv"]),
    ("columns", "", lambda n, tiles: f"{n} {spaced(tiles)}", ["--json", "--column", "2-"]),
    ("JSON Lines", "", lambda n, tiles: json.dumps({"id": n, "board": tiles}), ["--json"]),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", default="3x3", help="a square (default: 3x3)")
    parser.add_argument("--count", type=int, default=500_000, help="records (default: 500000)")
    parser.add_argument("--threads", default="1", help="for gridwit (default: 1)")


def run(options: argparse.Namespace) -> None:
    flags = ["--size", options.size, "--count", str(SEEDS), "--seed", "1"]
    made = timed([gridwit(), "tiles", "scramble", *flags]).output
    answers = timed([gridwit(), "tiles", "solve", "--json"], made).records()
    report.heading(
        "input", "CPU time a board", "against boards alone", "peak memory", "with a tenth"
    )
    unit = None
    for name, header, row, flags in FORMS:
        flags = [*flags, "--threads", options.threads]
        with tempfile.TemporaryDirectory() as folder:
            path, measured = Path(folder, "boards"), []
            for count in (options.count // 10, options.count):
                with path.open("w") as file:
                    file.write(header)
                    file.writelines(
                        row(n, answers[n % SEEDS]["tiles"]) + "\n" for n in range(count)
                    )
                measured.append([solve(path, flags) for _ in range(RUNS)])
            check(path.with_suffix(".out"), [answer["moves"] for answer in answers], options.count)
        seconds = statistics.median(seconds for seconds, _ in measured[1])
        unit = unit or seconds
        tenth, whole = (report.megabytes(max(peak for _, peak in runs)) for runs in measured)
        each = report.duration(seconds / options.count)
        report.row(name, each, f"{seconds / unit:.2f}", whole, tenth)


def solve(path: Path, flags: list[str]) -> tuple[float, int]:
    """The processor's seconds and the peak bytes of a run.

    A child's `ru_maxrss` is never less than its parent's memory, so Linux is asked as it runs.
    """
    command: list[str | Path] = [gridwit(), "tiles", "solve", path, *flags]
    with path.with_suffix(".out").open("w") as out:
        start, peak = children_seconds(), 0
        process = subprocess.Popen(command, stdout=out)
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = next((int(line.split()[1]) for line in lines if "VmHWM" in line), peak)
            time.sleep(0.002)
    if process.returncode != 0:
        raise BenchmarkError(f"solving with {flags} ended with status {process.returncode}")
    return children_seconds() - start, peak * 1024


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check(output: Path, moves: list[str], count: int) -> None:
    with output.open() as file:
        rows = (line for line in file if not line.startswith("id,"))
        right = sum(moves[n % SEEDS] in line for n, line in enumerate(rows))
    if right != count:
        raise BenchmarkError(f"only {right:,} of {count:,} records have their boards' moves")
