"""The npm package in Node and Chromium, beside the native portable path on one thread."""

import argparse
import gzip
import os
import shutil
import statistics
import subprocess
from typing import Any

from . import boards, large, report
from .boards import Board, as_text
from .programs import ROOT, BenchmarkError, timed
from .proofs import processor
from .report import duration, megabytes
from .tiles import REPEATS, empty_cache

MEMORIES = [256_000_000, 1_000_000_000]
"""The package's default, and enough for the strongest 4x4 tables."""


def package(puzzles: list[Board], *arguments: object) -> list[dict[str, Any]]:
    driver = ROOT / "bench" / "drivers" / "js" / "driver.js"
    return timed(["node", driver, *map(str, arguments)], as_text(puzzles)).records()


def same_lengths(records: list[dict[str, Any]], native: list[int]) -> None:
    if (lengths := [record["length"] for record in records]) != native:
        raise BenchmarkError(f"lengths differ: {lengths} against {native}")


def against(work: str, seconds: float, native: float) -> None:
    report.row(work, duration(seconds), duration(native), f"{seconds / native:.2f}")


def korf(_: argparse.Namespace) -> None:
    name, hundred = boards.hundred()
    for memory in MEMORIES:
        with empty_cache() as cache:
            ours, native = [], []
            for _round in range(REPEATS):
                records = package(hundred, "loaded", cache.folder, memory)
                # The command takes the tables that the package built, and has room for no others.
                room = f"--memory={records[0]['bytes'] * 3 // 2000}kB"
                passes = cache.command(hundred * 2, "--threads=1", room).process.records()
                second = passes[len(hundred) :]
                same_lengths(records, [record["length"] for record in second])
                ours.append(sum(record["seconds"] for record in records))
                native.append(sum(record["seconds"] for record in second))
        work = f"{name} in Node, in {megabytes(memory)}: {megabytes(records[0]['bytes'])} of tables"
        against(work, statistics.median(ours), statistics.median(native))


def visit(options: argparse.Namespace) -> None:
    if not (chromium := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        raise BenchmarkError("this needs Chromium: install it, or set CHROMIUM to its path")
    os.environ["CHROMIUM"] = chromium
    puzzles = boards.seeded(4, 4, options.count, seed=2)
    records, lengths, native = package(puzzles, "visit"), [], []
    for board in puzzles:
        with empty_cache() as cache:
            solved = cache.command([board], "--threads=1")
        lengths += solved.lengths
        native.append(solved.process.seconds)
    same_lengths([record for record in records if record["optimal"]], lengths)
    for work, fields in [("proven", ["seconds"]), ("with loading", ["seconds", "loading"])]:
        ours = statistics.median(sum(record[field] for field in fields) for record in records)
        against(f"a random 4x4 in Chromium, first visit, {work}", ours, statistics.median(native))


def limited(options: argparse.Namespace) -> None:
    for side in [5, 7]:
        puzzles = boards.seeded(side, side, options.count, seed=1)
        records = package(puzzles, "limited", 1)
        if not all(b.is_solved_by(r["moves"]) for b, r in zip(puzzles, records, strict=True)):
            raise BenchmarkError(f"an answer to a {side}x{side} board is wrong")
        native = statistics.mean(large.solve(puzzles, 1, "1").lengths)
        ours = statistics.mean(record["length"] for record in records)
        work = f"{side}x{side} at 1 s in Node, mean length"
        report.row(work, f"{ours:.2f}", f"{native:.2f}", f"{ours / native - 1:+.2%}")


def download(_: argparse.Namespace) -> None:
    """No 4x4 needs more than these files, as the static page's tests check."""
    files = (file for file in (ROOT / "target" / "site").rglob("*") if file.is_file())
    kinds = ["*.html", "*.css", "*.js", "*.svg", "gridwit.wasm"]
    needed = [file for file in files if any(map(file.match, kinds))]
    size = sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in needed)
    report.row("download before the first 4x4 answer, with gzip", f"{size / 1000:.0f} KB", "", "")


PARTS = {"korf": korf, "visit": visit, "limited": limited, "download": download}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--count", type=int, default=25, help="seeded boards of each size")


def run(options: argparse.Namespace) -> None:
    steps = [["scripts/build-web"]] + [["npm", "ci"]] * (not (ROOT / "node_modules").exists())
    for step in steps:
        if subprocess.run(step, cwd=ROOT, stdout=subprocess.DEVNULL, check=False).returncode:
            raise BenchmarkError(f"`{' '.join(step)}` failed")
    os.environ["GRIDWIT_VECTORS"] = "portable"
    print(processor()[0])
    report.heading("work", "WebAssembly", "native", "ratio")
    for part in options.only:
        PARTS[part](options)
