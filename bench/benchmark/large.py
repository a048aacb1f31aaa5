"""The lengths reached within a time limit, on boards from 5x5 to 256x256."""

import argparse
import statistics
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from . import boards, plot, report
from .boards import Board
from .programs import ROOT, BenchmarkError, gridwit, timed


@dataclass(frozen=True)
class Case:
    rows: int
    columns: int
    seconds: float
    count: int
    reference: str | None = None
    """The set of DeepCubeA's boards to use, if it is at hand, instead of seeded ones."""
    metric: str = "single"


CASES = {
    "5x5-short": Case(5, 5, 0.2, 50, "deepcubea24"),
    "5x5": Case(5, 5, 5, 50, "deepcubea24"),
    "6x6-short": Case(6, 6, 1, 50, "deepcubea35"),
    "6x6": Case(6, 6, 5, 50, "deepcubea35"),
    "7x7-short": Case(7, 7, 1, 50, "deepcubea48"),
    "7x7": Case(7, 7, 5, 50, "deepcubea48"),
    **{f"{side}x{side}": Case(side, side, 5, 6) for side in range(8, 13)},
    **{f"{side}x{side}-multi": Case(side, side, 1, 20, metric="multi") for side in (5, 6, 7, 10)},
    "20x20": Case(20, 20, 1, 5),
    "100x100": Case(100, 100, 1, 5),
    "2x100": Case(2, 100, 0.2, 20),
    "100x2": Case(100, 2, 0.2, 20),
    "2x256": Case(2, 256, 0.2, 20),
    # Last, since the benchmark keeps the memory of their answers, which counts towards each peak.
    "256x256": Case(256, 256, 5, 1),
    "256x256-long": Case(256, 256, 10, 1),
    "256x256-first": Case(256, 256, 0.001, 3),
}
PLOT_SIDES = [5, 7, 10, 20, 100]
PLOT_LIMITS = [0.01, 0.03, 0.1, 0.3, 1.0, 2.0]
PLOT_BOARDS = 3
PLOT_FILE = ROOT / "docs" / "length-by-time.svg"


@dataclass(frozen=True)
class Result:
    lengths: list[int]
    proven: int
    longest_seconds: float
    peak_bytes: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=[*CASES, "plot"], help="default: all")
    parser.add_argument("--skip", type=int, default=0, help="leave out this many boards of a row")
    parser.add_argument("--count", type=int, help="and then take at most this many")
    parser.add_argument("--threads", default="2", help="default: 2")
    parser.add_argument(
        "--release", type=Path, metavar="PROGRAM", help="also give this gridwit each row's boards"
    )
    parser.add_argument("--plot", type=Path, default=PLOT_FILE, help="the SVG file to write")


def run(options: argparse.Namespace) -> None:
    chosen = options.only or [*CASES, "plot"]
    cases = [case for name, case in CASES.items() if name in chosen]
    if cases:
        times = ["slowest board", "peak memory"]
        report.heading("boards", "limit", "mean length", "against", "proven", *times)
    for case in cases:
        measure(case, options)
    if "plot" in chosen:
        draw(options.plot, options.threads)


def measure(case: Case, options: argparse.Namespace) -> None:
    known = boards.reference(case.reference) if case.reference else None
    size = f"{case.rows}x{case.columns}"
    sample = known or boards.seeded(case.rows, case.columns, case.count, seed=1)
    sample = sample[options.skip :][: options.count]
    if not sample:
        raise BenchmarkError(f"--skip and --count leave no {size} board")
    result = solve(sample, case.seconds, options.threads, case.metric)
    mean = statistics.mean(result.lengths)
    name = case.reference if known else f"seeded {size}"
    against = compare(mean, sample) if known else over_manhattan(result.lengths, sample)
    if options.release:
        earlier = solve(sample, case.seconds, options.threads, case.metric, options.release)
        theirs = statistics.mean(earlier.lengths)
        against += f"; the release {theirs:,.2f}, {mean / theirs - 1:+.2%}"
    report.row(
        f"{len(sample)} {name}" + (", multi-tile" if case.metric == "multi" else ""),
        report.duration(case.seconds),
        f"{mean:,.2f}",
        against,
        result.proven,
        report.duration(result.longest_seconds),
        report.megabytes(result.peak_bytes),
    )


def over_manhattan(lengths: list[int], sample: list[Board]) -> str:
    ratios = [length / board.manhattan() for length, board in zip(lengths, sample, strict=True)]
    return f"{statistics.mean(ratios):.2f} times Manhattan, at most {max(ratios):.2f}"


def compare(mean: float, sample: list[Board]) -> str:
    """`mean` against each length that the boards' file gives."""
    parts = []
    for column, name in [("single", "optimal"), ("found_by_deepcubea", "DeepCubeA")]:
        if all(board.known[column].isdigit() for board in sample):
            theirs = statistics.mean(int(board.known[column]) for board in sample)
            parts.append(f"{name} {theirs:.2f}, {mean / theirs - 1:+.2%}")
    return "; ".join(parts)


def solve(
    sample: list[Board],
    seconds: float,
    threads: str,
    metric: str = "single",
    program: Path | None = None,
) -> Result:
    """Solves each board in a process of its own, so that its time includes everything."""
    flags = ["--time-limit", f"{round(seconds * 1000)}ms", "--threads", threads, "--metric", metric]
    command: list[str | Path] = [
        program or gridwit(),
        "tiles",
        "solve",
        "--json",
        "--letters",
        "blank",
        *flags,
    ]
    lengths, proven, longest, peak = [], 0, 0.0, 0
    for board in sample:
        process = timed(command, boards.as_text([board]))
        (answer,) = process.records()
        moves = answer["moves"]
        length = sum(1 for _ in groupby(moves)) if metric == "multi" else len(moves)
        if not board.is_solved_by(moves) or length != answer["length"]:
            raise BenchmarkError(f"the answer to {str(board)[:200]} is wrong")
        lengths.append(answer["length"])
        proven += answer["optimal"]
        longest, peak = max(longest, process.seconds), max(peak, process.peak_bytes)
    return Result(lengths, proven, longest, peak)


def draw(path: Path, threads: str) -> None:
    """Plots length against limit, and fails if more time ever gives a longer answer."""
    report.heading("mean length", *map(report.duration, PLOT_LIMITS))
    curves = {}
    for side in PLOT_SIDES:
        sample = boards.seeded(side, side, PLOT_BOARDS, seed=2)
        runs = [solve(sample, seconds, threads).lengths for seconds in PLOT_LIMITS]
        report.row(f"{side}x{side}", *(f"{statistics.mean(lengths):,.0f}" for lengths in runs))
        for lengths in zip(*runs, strict=True):
            if list(lengths) != sorted(lengths, reverse=True):
                raise BenchmarkError(f"a {side}x{side} answer grew with the limit: {lengths}")
        distance = sum(board.manhattan() for board in sample)
        curves[f"{side}x{side}"] = [sum(lengths) / distance for lengths in runs]
    title = f"Length over Manhattan distance, {PLOT_BOARDS} shuffled boards of each size"
    path.write_text(plot.against_time(title, PLOT_LIMITS, curves), encoding="utf-8")
