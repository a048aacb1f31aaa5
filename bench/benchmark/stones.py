"""The stone game from text to answer, beside other matchers. Every certificate is checked."""

import argparse
import itertools
import os
import shlex
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from . import report
from .programs import ROOT, BenchmarkError, Run, gridwit, timed
from .stone_grids import FAMILIES, FOLDER, PATTERNS, grid_file

DRIVERS = ROOT / "bench" / "drivers"
IGRAPH = "igraph==1.0.0"
# A program runs up to this many times, and no more once its runs have taken this many seconds.
MOST_RUNS, ENOUGH_SECONDS = 5, 1.5
RECORD_LENGTH = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--side", type=int, default=2000, help="of the families (default: 2000)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", default="2", help="for gridwit (default: 2)")
    parser.add_argument(
        "--file", type=Path, action="append", help="time this grid in place of the families"
    )
    parser.add_argument(
        "--matcher",
        metavar="COMMAND",
        help="a peer for the families: given a grid's file, whose name begins with its family, "
        "it prints the number of winning cells",
    )


def run(options: argparse.Namespace) -> None:
    for part in options.only or (["families"] if options.file else PARTS):
        PARTS[part](options)


def median_run(command: Sequence[str | Path]) -> Run:
    runs: list[Run] = []
    while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(timed(command))
    return sorted(runs, key=lambda run: run.seconds)[(len(runs) - 1) // 2]


@dataclass(frozen=True)
class Solved:
    """gridwit's answer for a grid, confirmed by its certificate."""

    seconds: float
    bytes_a_cell: float
    winning: int
    pairs: int

    @staticmethod
    def of(grid: Path, options: argparse.Namespace, neighbours: int = 4) -> "Solved":
        rules = ["--neighbours", str(neighbours), "--json"]
        solve: list[str | Path] = [gridwit(), "stones", "solve", grid, *rules]
        solve += ["--threads", options.threads]
        process = median_run(solve)
        (answer,) = process.records()
        with tempfile.TemporaryDirectory() as folder:
            proof = Path(folder, "proof")
            timed([*solve, "--certificate", proof])
            check = timed([gridwit(), "stones", "check", grid, *rules, "--certificate", proof])
            pairs = (answer["free"] - count_unpaired(proof)) // 2
        if check.records()[0]["winning"] != answer["winning"]:
            raise BenchmarkError(f"the certificate of {grid} proves another answer")
        cells = answer["rows"] * answer["columns"]
        return Solved(process.seconds, process.peak_bytes / cells, answer["winning"], pairs)


def count_unpaired(proof: Path) -> int:
    with proof.open("rb") as lines:
        for _ in iter(lines.readline, b"partners\n"):
            pass
        return sum(row.count(b"5") for row in iter(lines.readline, b"blossoms\n"))


def peer_seconds(command: Sequence[str | Path], ours: Solved) -> float:
    """The time of a peer that prints the number of winning cells."""
    process = median_run(command)
    if process.output.split() != [str(ours.winning)]:
        found = process.output.strip()
        raise BenchmarkError(f"{command[0]} counts {found} winning cells, not {ours.winning}")
    return process.seconds


def families(options: argparse.Namespace) -> None:
    grids = options.file or [
        grid_file(family, options.side, options.seed, transposed)
        for family in FAMILIES
        for transposed in (False, True)
    ]
    report.heading("grid", "winning", "gridwit", *["matcher", "ratio"] * bool(options.matcher))
    ratios = []
    for grid in grids:
        ours = Solved.of(grid, options)
        cells = [grid.stem, f"{ours.winning:,}", report.duration(ours.seconds)]
        if options.matcher:
            theirs = peer_seconds([*shlex.split(options.matcher), grid], ours)
            ratios.append(theirs / ours.seconds)
            cells += [report.duration(theirs), f"{ratios[-1]:.1f}"]
        report.row(*cells)
    if ratios:
        print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


def versus(peer: str, grid: Path, ours: Solved, theirs: float) -> None:
    report.heading("grid", "gridwit", peer, "ratio")
    times = map(report.duration, [ours.seconds, theirs])
    report.row(grid.stem, *times, f"{theirs / ours.seconds:.1f}")


def igraph(options: argparse.Namespace) -> None:
    packages = FOLDER / IGRAPH.replace("==", "-")
    grid = grid_file("walls5", options.side, options.seed)
    if not packages.exists():
        timed([sys.executable, "-m", "pip", "install", "--quiet", "--target", packages, IGRAPH])
    ours = Solved.of(grid, options)
    driver: list[str | Path] = [sys.executable, DRIVERS / "igraph" / "pairs.py", grid]
    pairs, seconds = timed(driver, env={"PYTHONPATH": str(packages)}).output.split()
    if int(pairs) != ours.pairs:
        raise BenchmarkError(f"igraph finds {pairs} pairs, not {ours.pairs}")
    versus("igraph, matching alone", grid, ours, float(seconds))


def lemon(options: argparse.Namespace) -> None:
    """Needs a C++ compiler and LEMON, which is Debian's liblemon-dev."""
    driver, source = FOLDER / "lemon", DRIVERS / "lemon" / "winning.cpp"
    flags = ["-O3", "-march=native", "-DNDEBUG", "-w"]
    FOLDER.mkdir(parents=True, exist_ok=True)
    timed([os.environ.get("CXX", "c++"), *flags, source, "-o", driver, "-llemon"])
    for family, neighbours in [("walls5", 8), ("chequerboard", 8), ("honeycomb", 6)]:
        grid = grid_file(family, options.side, options.seed)
        ours = Solved.of(grid, options, neighbours)
        theirs = peer_seconds([driver, grid, str(neighbours)], ours)
        versus(f"LEMON, {neighbours} neighbours", grid, ours, theirs)


def growth(options: argparse.Namespace) -> None:
    report.heading("5% walls", "neighbours", "time", "time a cell", "peak bytes a cell")
    half, side = options.side // 2, options.side
    for length, neighbours in [(half, 4), (side, 4), (2 * side, 4), (5 * side, 4), (2 * side, 8)]:
        ours = Solved.of(grid_file("walls5", length, options.seed), options, neighbours)
        times = map(report.duration, [ours.seconds, ours.seconds / length**2])
        report.row(f"{length}x{length}", neighbours, *times, f"{ours.bytes_a_cell:.1f}")


def diagonals(options: argparse.Namespace) -> None:
    """Six and eight neighbours on every family, and on a tenth of its cells."""
    sides = [round(options.side / 10**0.5), options.side]
    report.heading("grid", "neighbours", *(f"{side}x{side}" for side in sides), "ratio")
    cases = [(family, neighbours) for family, (neighbours, _) in PATTERNS.items()]
    for family, neighbours in [*cases, *itertools.product(FAMILIES, (6, 8))]:
        grids = (grid_file(family, side, options.seed) for side in sides)
        small, large = (Solved.of(grid, options, neighbours).seconds for grid in grids)
        times = map(report.duration, [small, large])
        report.row(family, neighbours, *times, f"{large / small:.1f}")


def wander(grid: Path, rng: Random) -> list[str]:
    """A legal game from the middle of the grid, which backs out of dead ends as it is made."""
    _, _, *rows = grid.read_text().split()
    middle = len(rows) // 2
    path = [(middle, rows[middle].index(".", middle))]
    seen = set(path)
    while 0 < len(path) < RECORD_LENGTH:
        row, column = path[-1]
        steps = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        inside = [(r, c) for r, c in steps if min(r, c) >= 0 and max(r, c) < len(rows)]
        if unused := [(r, c) for r, c in inside if rows[r][c] == "." and (r, c) not in seen]:
            path.append(rng.choice(unused))
            seen.add(path[-1])
        else:
            path.pop()
    return [f"{row + 1},{column + 1}" for row, column in path]


def play(options: argparse.Namespace) -> None:
    grid = grid_file("walls5", options.side // 2, options.seed)
    moves = wander(grid, Random(options.seed))
    report.heading(grid.stem, "solve", f"review of {len(moves)} random moves", "a move")
    for neighbours in (4, 8):
        solve = Solved.of(grid, options, neighbours).seconds
        flags = ["--neighbours", str(neighbours), "--threads", options.threads]
        record = " ".join(moves)
        review = median_run([gridwit(), "stones", "review", grid, *flags, "--moves", record])
        times = [solve, review.seconds, (review.seconds - solve) / len(moves)]
        report.row(f"{neighbours} neighbours", *map(report.duration, times))


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (families, igraph, lemon, growth, diagonals, play)
}
