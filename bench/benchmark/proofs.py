"""Proofs on each vector path that this processor has, beside slidy and an earlier release."""

import argparse
import platform
import re
import time
from pathlib import Path

from . import boards, report, slidy
from .boards import Board, as_text
from .programs import Solved, gridwit, timed
from .report import duration
from .tiles import (
    EASIEST_5X5,
    Cache,
    agree,
    empty_cache,
    five_by_five,
    in_units,
    known,
    library_timer,
    median,
)

CHEAPER_BACKWARD = ["5", "16", "20", "22", "29", "36", "41", "47"]
"""With the ten easiest, these are the 18 easiest boards when both directions count."""
NEEDS: dict[str, set[str]] = {
    "avx512": {"avx512bw", "avx512_vpopcntdq"},
    "avx2": {"avx2", "bmi2"},
    "portable": set(),
}


def processor() -> tuple[str, list[str]]:
    """Its name, and its paths from the widest. Only Linux says which those are."""
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    paths = [path for path, flags in NEEDS.items() if flags <= set(text.split())]
    return name[1] if name else platform.machine(), paths


def prove(program: Path, cache: Cache, path: str, puzzles: list[Board]) -> list[float]:
    """The seconds of search for each board, on one thread."""
    solve = ["tiles", "solve", "--json", "--optimal", "--threads=1"]
    process = timed([program, *solve], as_text(puzzles), {**cache.env, "GRIDWIT_VECTORS": path})
    records = process.records()
    agree(Solved([record["length"] for record in records], 0, process), known(puzzles))
    return [record["seconds"] for record in records]


def compare(work: str, ids: list[str], paths: list[str], release: Path | None) -> None:
    if not (puzzles := five_by_five(ids)):
        return
    with empty_cache() as cache:
        cache.build("5x5")
        if release:
            timed([release, "tables", "build", "5x5"], env=cache.env)
        for path in paths:
            ours, against = prove(gridwit(), cache, path, puzzles), ""
            if release:
                theirs = prove(release, cache, path, puzzles)
                least = min(old / new for old, new in zip(theirs, ours, strict=True))
                against = f"{sum(theirs) / sum(ours):.2f} times the release, least {least:.2f}"
            report.row(f"{work}, {path}", duration(sum(ours)), against)


def korf(options: argparse.Namespace) -> None:
    (name, hundred), lengths = boards.hundred(), slidy.unit().lengths
    with empty_cache() as cache:
        cache.build("4x4")

        def loaded(path: str) -> float:
            env = {**cache.env, "GRIDWIT_VECTORS": path}
            command: list[str | Path] = [library_timer(), "single"]
            return median(
                lambda: agree(Solved.parse(timed(command, as_text(hundred), env)), lengths).seconds
            )

        for path in options.paths:
            in_units(f"{name}, tables loaded, {path}", loaded(path))


def ten(options: argparse.Namespace) -> None:
    work = f"5x5 boards {', '.join(options.ids)}" if options.ids else "the ten easiest 5x5 boards"
    compare(work, options.ids or EASIEST_5X5, options.paths, options.release)


def eighteen(options: argparse.Namespace) -> None:
    ids = EASIEST_5X5 + CHEAPER_BACKWARD
    compare("the 18 easiest 5x5 boards", ids, options.paths[:1], options.release)


def unattended(options: argparse.Namespace) -> None:
    """Each board of `--ids` in turn on every core, until `--hours` have passed.

    Times are the processor's, summed over the cores.
    """
    with empty_cache() as cache:
        cache.build("5x5")
        end = time.monotonic() + 3600 * options.hours
        for board in five_by_five(options.ids or []):
            if (left := round(end - time.monotonic())) <= 0:
                break
            solve = ["tiles", "solve", "--json", "--optimal", f"--time-limit={left}s"]
            process = timed([gridwit(), *solve], f"{board}\n", cache.env, statuses=(0, 1))
            [record] = process.records()
            if record["optimal"]:
                agree(Solved([record["length"]], 0, process), known([board]))
            verdict = f"proven in {record['nodes']:.3g} nodes" if record["optimal"] else "unproven"
            verdict += f" and {process.peak_bytes / 1e6:,.0f} MB"
            report.row(f"5x5 board {board.known['id']}", duration(process.core_seconds), verdict)


PARTS = {"korf": korf, "ten": ten, "eighteen": eighteen, "unattended": unattended}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=["korf", "ten", "eighteen"])
    paths = processor()[1]
    parser.add_argument("--paths", nargs="+", choices=paths, default=paths)
    parser.add_argument("--release", type=Path, metavar="PROGRAM", help="also time this gridwit")
    parser.add_argument("--ids", nargs="+", help="the 5x5 boards for `ten` and `unattended`")
    parser.add_argument("--hours", type=float, default=2, help="for `unattended`")


def run(options: argparse.Namespace) -> None:
    print(f"{processor()[0]}; S is {duration(slidy.unit().seconds)}")
    report.heading("work", "time", "against the peer")
    for part in options.only:
        PARTS[part](options)
