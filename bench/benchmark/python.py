"""The Python package beside the command, and two Dask workers beside one."""

import argparse
import functools
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

from . import boards, report
from .programs import ROOT, BenchmarkError, gridwit, timed

DRIVER = ROOT / "bench" / "drivers" / "python" / "driver.py"
PARTS = ["package", "batch", "board"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=PARTS, help="one part alone")
    parser.add_argument("--boards", type=int, default=2000, help="4x4 boards in a batch")
    parser.add_argument("--id", default="1", help="which of Korf and Felner's boards to split")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each row of `package`")


def run(options: argparse.Namespace) -> None:
    parts = [options.only] if options.only else PARTS
    batch = boards.as_text(boards.seeded(4, 4, options.boards, seed=8))
    label = f"{options.boards:,} 4x4 boards"
    if "package" in parts or "batch" in parts:
        timed([gridwit(), "tables", "build", "4x4"])
    if "package" in parts:
        report.heading("job", "command", "Python call", "ratio", "Python process")
        million = boards.as_text(boards.seeded(3, 3, 1_000_000, seed=8))
        beside_command("1,000,000 3x3 boards", "batch", million, options.repeats)
        beside_command(label, "batch", batch, options.repeats)
        beside_command("2000x2000 stones, 5% walls", "stones", walled(2000), options.repeats)
        report.heading("job", "distances", "optimal_moves", "ratio")
        mask_beside_distances("1,000,000 3x3 boards", million, options.repeats)
        mask_beside_distances(label, batch, options.repeats)
    if parts != ["package"]:
        report.heading("job", "1 thread", "2 threads", "1 worker", "2 workers", "gain", "nodes")
    if "batch" in parts:
        on_workers(label, "batch", batch)
    if "board" in parts:
        timed([gridwit(), "tables", "build", "5x5", "--memory", "1GB"])
        label, board = hard_board(options.id)
        on_workers(label, "board", f"{board}\n")


@functools.cache
def interpreter() -> Path:
    """One with a release build of the package and Dask, or the one that `GRIDWIT_PYTHON` names."""
    if named := os.environ.get("GRIDWIT_PYTHON"):
        return Path(named)
    python = ROOT / "target" / "python" / "bench" / "bin" / "python"
    steps: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", python.parents[1]],
        [python, "-m", "pip", "install", "--quiet", f"{ROOT}[cluster]"],
    ]
    if any(subprocess.run(step, check=False).returncode for step in steps):
        raise BenchmarkError("the Python package could not be installed")
    return python


def drive(job: str, text: str, *arguments: str) -> dict[str, Any]:
    """The driver's record, with the time of its whole process as `process`."""
    isolation = [ROOT / "scripts" / "loopback"] if "--workers" in arguments else []
    process = timed([*isolation, interpreter(), DRIVER, job, *arguments], text)
    return {**json.loads(process.output), "process": process.seconds}


def beside_command(label: str, job: str, text: str, repeats: int) -> None:
    game, field = ("stones", "winning") if job == "stones" else ("tiles", "length")
    commands, calls = [], []
    for _ in range(repeats):
        command = timed([gridwit(), game, "solve", "--json"], text)
        commands.append(command.seconds)
        calls.append(drive(job, text))
    total = sum(json.loads(line)[field] for line in command.output.splitlines())
    agree(label, [total, *(call["total"] for call in calls)])
    whole, call = min(commands), min(call["seconds"] for call in calls)
    process = report.duration(min(call["process"] for call in calls))
    report.row(label, report.duration(whole), report.duration(call), f"{call / whole:.2f}", process)


def mask_beside_distances(label: str, text: str, repeats: int) -> None:
    runs = [[drive(job, text) for _ in range(repeats)] for job in ["batch", "mask"]]
    unsolved = sum(line != "1 2 3/4 5 6/7 8 0" for line in text.splitlines())
    agree(label, [unsolved, *(run["total"] for run in runs[1])])
    distances, mask = (min(run["seconds"] for run in job) for job in runs)
    report.row(label, report.duration(distances), report.duration(mask), f"{mask / distances:.2f}")


def on_workers(label: str, job: str, text: str) -> None:
    ways = [("--threads", "1"), ("--threads", "2"), ("--workers", "1"), ("--workers", "2")]
    runs = [drive(job, text, *way) for way in ways]
    agree(label, [run["total"] for run in runs])
    times = [report.duration(run["seconds"]) for run in runs]
    nodes = ", ".join(f"{run['nodes'] / 1e6:.0f}M" for run in runs if "nodes" in run)
    report.row(label, *times, f"{runs[2]['seconds'] / runs[3]['seconds']:.2f}", nodes)


def agree(label: str, totals: list[int | None]) -> None:
    if None in totals or len(set(totals)) != 1:
        raise BenchmarkError(f"the answers for {label} differ: {totals}")


def walled(side: int) -> str:
    generator = random.Random(8)
    rows = ("".join(generator.choices(".#", [95, 5], k=side)) for _ in range(side))
    return "\n".join(rows) + "\n"


def hard_board(wanted: str) -> tuple[str, boards.Board]:
    """One of Korf and Felner's if the reference data is at hand, or else a seeded 5x5 board."""
    known = boards.reference("korf_felner50")
    if known is None:
        return "a 5x5 board after 200 random moves", boards.walked(5, 200, seed=8)
    for board in known:
        if board.known["id"] == wanted:
            return f"Korf and Felner's 5x5 board {wanted}", board
    raise BenchmarkError(f"Korf and Felner have no board {wanted}")
