"""Boards and options of sliding blocks, as the fields of a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from .._arguments import (
    TEXT_TYPES,
    Seconds,
    TextLike,
    as_seconds,
    content_of,
    natural,
    optional_natural,
)

Game: TypeAlias = Literal["klotski", "rush-hour"]
Rules: TypeAlias = Literal["free", "axis"]
Metric: TypeAlias = Literal["step", "slide", "path"]

BoardLike: TypeAlias = (
    TextLike | Sequence[str] | Sequence[Sequence[str | int | None]] | NDArray[Any]
)
"""Text, a `pathlib.Path`, a list of rows, or an array of characters or numbers."""

BoardField: TypeAlias = bytes | list[object]


def as_field(board: BoardLike) -> BoardField:
    if isinstance(board, TEXT_TYPES):
        return content_of(board)
    rows = _plain(board)
    if not isinstance(rows, list):
        raise TypeError(f"a board is text, a path or a list of rows, not {type(board).__name__}")
    return rows


def _plain(value: Any) -> object:
    """`value` with Python's own lists, numbers and strings in place of NumPy's."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.decode() if isinstance(value, bytes) else value


@dataclass(init=False)
class Options:
    goal: BoardField | None
    game: Game | None
    rules: Rules | None
    metric: Metric | None
    optimal: bool
    time_limit: float | None
    threads: int
    memory: int | None

    def __init__(
        self,
        goal: BoardLike | None = None,
        game: Game | None = None,
        rules: Rules | None = None,
        metric: Metric | None = None,
        time_limit: Seconds | None = None,
        threads: int = 0,
        memory: int | None = None,
        optimal: bool = False,
    ) -> None:
        self.goal = None if goal is None else as_field(goal)
        self.game = game
        self.rules = rules
        self.metric = metric
        self.optimal = bool(optimal)
        self.time_limit = as_seconds(time_limit)
        self.threads = natural("threads", threads, bits=31)
        self.memory = optional_natural("memory", memory)
