"""Building the programs under test, and timing a run of one."""

import functools
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


class BenchmarkError(Exception):
    """A program failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    """One whole process."""

    output: str
    seconds: float
    peak_bytes: int
    """Never less than this benchmark's own memory when it started the process."""
    core_seconds: float
    """The processor's time, over all threads."""

    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]


@dataclass(frozen=True)
class Solved:
    """What a solver of tile boards found, and how long it took."""

    lengths: list[int]
    seconds: float
    """Search alone, if the program says; else the whole process."""
    process: Run

    @staticmethod
    def parse(process: Run) -> "Solved":
        """Reads a length on each line, and perhaps a last line `seconds X`."""
        lengths, _, seconds = process.output.partition("seconds")
        return Solved(list(map(int, lengths.split())), float(seconds or process.seconds), process)


def timed(
    command: Sequence[str | Path],
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
) -> Run:
    """Runs `command` to its end. Files stand in for pipes, so that it never waits for us."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(stdin)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=source, stdout=sink, env={**os.environ, **(env or {})}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            words = " ".join(map(str, command))
            raise BenchmarkError(f"`{words}` ended with status {process.returncode}")
        sink.seek(0)
        return Run(sink.read(), seconds, usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime)


def cargo_build(folder: Path, *arguments: str) -> Path:
    """Makes a release build in `folder`, and returns the program."""
    command = ["cargo", "build", "--release", "--quiet", "--message-format=json-render-diagnostics"]
    built = subprocess.run(
        [*command, *arguments], cwd=folder, stdout=subprocess.PIPE, text=True, check=False
    )
    if built.returncode != 0:
        raise BenchmarkError(f"the build in {folder} failed")
    programs = (json.loads(line).get("executable") for line in built.stdout.splitlines())
    return Path([program for program in programs if program][-1])


@functools.cache
def gridwit() -> Path:
    """The release build of the command, or the program that `GRIDWIT` names."""
    named = os.environ.get("GRIDWIT")
    return Path(named) if named else cargo_build(ROOT, "--bin", "gridwit")
