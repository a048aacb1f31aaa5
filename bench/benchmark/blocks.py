"""Sliding blocks on the reference boards, beside each game's own solver. Lengths are checked."""

import argparse
import csv
import os
import shlex
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import report
from .programs import BenchmarkError, Run, Solved, gridwit, timed

Row = dict[str, str]
# A quick program runs this many times, and its median counts.
RUNS = 3
# The floors on which a proof is expected have at most this many cells that are not walls.
SMALL_FLOOR = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="take every Nth board of the long files"
    )
    parser.add_argument("--names", nargs="+", metavar="NAME", help="of the hard boards to try")
    for part in ("klotski", "rush-hour", "climb"):
        parser.add_argument(
            f"--{part}",
            metavar="COMMAND",
            help=f"a peer for the part {part.replace('-', '_')}: it reads a board, a tab and a "
            "goal from each line, and prints a length on each, or -1",
        )


def run(options: argparse.Namespace) -> None:
    has_data = bool(os.environ.get("GRIDWIT_REFERENCE_DATA"))
    if not has_data and not options.only:
        print("GRIDWIT_REFERENCE_DATA is not set: only levels are timed.")
    for part in options.only or (PARTS if has_data else ["levels"]):
        PARTS[part](options)


def reference(name: str) -> list[Row]:
    folder = os.environ.get("GRIDWIT_REFERENCE_DATA")
    if not folder:
        raise BenchmarkError(f"{name}.tsv needs GRIDWIT_REFERENCE_DATA")
    with Path(folder, "blocks", f"{name}.tsv").open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


@dataclass(frozen=True)
class Answers:
    """gridwit's records for some rows, from one process."""

    records: list[dict[str, Any]]
    process: Run

    @staticmethod
    def of(rows: Sequence[Row], *flags: str) -> "Answers":
        """The rows must have the same rules and metric. A proven length must be the known one."""
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "boards.tsv")
            table.write_text(f"board\tgoal\n{as_text(rows)}")
            flags += ("--rules", rows[0]["rules"], "--metric", rows[0]["metric"], "--json")
            columns = ("--column", "board", "--goal-column", "goal")
            command: list[str | Path] = [gridwit(), "blocks", "solve", table, *columns, *flags]
            process = timed(command, statuses=(0, 1))
        records = process.records()
        for row, record in zip(rows, records, strict=True):
            length = "-1" if record["solvable"] is False else str(record["length"])
            if record["stopped"] is None and row["length"] not in ("-", length):
                raise BenchmarkError(f"{row['name']} takes {row['length']} moves, not {length}")
        return Answers(records, process)


def as_text(rows: Sequence[Row]) -> str:
    return "".join(f"{row['board']}\t{row['goal']}\n" for row in rows)


def proof_seconds(rows: Sequence[Row], threads: int = 1) -> float:
    runs = [Answers.of(rows, "--threads", str(threads)) for _ in range(RUNS)]
    if any(record["stopped"] for answers in runs for record in answers.records):
        raise BenchmarkError("an answer is not proven")
    return sorted(answers.process.seconds for answers in runs)[RUNS // 2]


def versus(work: str, rows: Sequence[Row], peer: str | None) -> None:
    """Prints the time for a board: of the whole process, on one thread and on two."""
    one, two = proof_seconds(rows), proof_seconds(rows, threads=2)
    columns = [work, "one thread", "two threads", "gain"]
    cells = [len(rows), *(report.duration(time / len(rows)) for time in (one, two))]
    cells.append(f"{one / two:.2f}")
    if peer:
        theirs = Solved.parse(timed(shlex.split(peer), as_text(rows)))
        if theirs.lengths != [int(row["length"]) for row in rows]:
            raise BenchmarkError(f"`{peer}` gives other lengths than those known")
        columns += ["peer", "ratio"]
        cells += [report.duration(theirs.seconds / len(rows)), f"{theirs.seconds / one:.1f}"]
    report.heading(*columns)
    report.row(*cells)


def klotski(options: argparse.Namespace) -> None:
    versus("Klotski boards", reference("klotski"), options.klotski)


def rush_hour(options: argparse.Namespace) -> None:
    rows = [row for row in reference("rush_hour") if "#" not in row["board"]]
    versus("Rush Hour boards without walls", rows[:: options.every], options.rush_hour)


def climb(options: argparse.Namespace) -> None:
    rows = [row for row in reference("classics") if row["name"] == "climb12"]
    versus("climb12", rows, options.climb)


def levels(_: argparse.Namespace) -> None:
    report.heading("50 Rush Hour levels of 5 to 30 moves: seed", "time")
    for seed in range(1, RUNS + 1):
        flags = ["--game", "rush-hour", "--distance", "5..30", "--count", "50", "--seed", str(seed)]
        process = timed([gridwit(), "blocks", "scramble", *flags, "--threads", "1", "--json"])
        boards = {record["board"] for record in process.records()}
        answers = timed([gridwit(), "blocks", "solve", "--json"], "\n".join(boards)).records()
        if sum(answer["optimal"] and 5 <= answer["length"] <= 30 for answer in answers) != 50:
            raise BenchmarkError("the levels are not 50 different ones of 5 to 30 moves")
        report.row(seed, report.duration(process.seconds))


def hard(options: argparse.Namespace) -> None:
    report.heading("two threads, 2 minutes, 8 GB", "length", "bound", "positions", "time", "memory")
    rows = [row for row in reference("hard") if not options.names or row["name"] in options.names]
    proven = 0
    for row in rows:
        answers = Answers.of([row], "--threads", "2", "--time-limit", "120s", "--memory", "8GB")
        (record,), process = answers.records, answers.process
        proven += record["optimal"]
        costs = [report.duration(process.seconds), report.megabytes(process.peak_bytes)]
        found = [record["length"] or "none", record["lower_bound"], f"{record['nodes']:,}"]
        report.row(row["name"], *found, *costs)
    print(f"\n{proven} of {len(rows)} proven")


def walled_tiles(options: argparse.Namespace) -> None:
    rows = reference("walled_tiles")[:: options.every]
    answers = Answers.of(rows, "--threads", "1", "--time-limit", "200ms")
    pairs = list(zip(rows, answers.records, strict=True))
    solved = [(row, record) for row, record in pairs if record["length"] is not None]
    small = [
        record["optimal"]
        for row, record in pairs
        if sum(cell not in "#/" for cell in row["board"]) <= SMALL_FLOOR
    ]
    known = [(row, record) for row, record in solved if row["best_known"] != "-"]
    report.heading(
        "walled tiles at 200 ms: answered",
        f"proven, of up to {SMALL_FLOOR} cells",
        "moves, where a best is known",
        "best known",
        "time",
    )
    report.row(
        f"{len(solved)} of {len(rows)}",
        f"{sum(small)} of {len(small)}",
        sum(record["length"] for _, record in known),
        sum(int(row["best_known"]) for row, _ in known),
        report.duration(answers.process.seconds),
    )


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (klotski, rush_hour, climb, levels, walled_tiles, hard)
}
