"""The options of sliding puzzles. Each attribute is a field of a request."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .._arguments import Seconds, as_seconds, natural, optional_natural
from .._progress import ProgressLike, Watcher
from .._service import Record, call

Metric: TypeAlias = Literal["single", "multi"]
Letters: TypeAlias = Literal["tile", "blank"]
Phasing: TypeAlias = Literal["rows", "fringes"]


@dataclass(init=False)
class Options:
    goal: str
    metric: Metric
    letters: Letters
    optimal: bool
    time_limit: float | None
    threads: int
    memory: int | None

    def __init__(
        self,
        goal: str,
        metric: Metric,
        time_limit: Seconds | None = None,
        threads: int = 0,
        memory: int | None = None,
        letters: Letters = "tile",
        optimal: bool = False,
    ) -> None:
        self.goal = goal
        self.metric = metric
        self.letters = letters
        self.optimal = bool(optimal)
        self.time_limit = as_seconds(time_limit)
        self.threads = natural("threads", threads, bits=31)
        self.memory = optional_natural("memory", memory)


def ask(operation: str, options: Options, progress: ProgressLike, **fields: object) -> Record:
    with Watcher(progress) as watcher:
        return call(operation, watcher, **vars(options), **fields)
