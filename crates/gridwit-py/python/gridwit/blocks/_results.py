"""What the solver says. Fields have the names and meanings of the command's `--json` records."""

import contextlib
import dataclasses
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .._display import brief, table
from .._service import Record, call
from ._options import Game, Metric, Rules


class Move(NamedTuple):
    """One move of the metric. It prints as `A:DDL`."""

    piece: str
    """The piece's name, as it was typed."""
    steps: str
    """The way that it slides: U, D, L or R for each cell."""

    def __str__(self) -> str:
        return f"{self.piece}:{self.steps}"


@dataclass(frozen=True)
class _Puzzle:
    board: str = field(repr=False)
    """Rows split by `/`."""
    goal: str = field(repr=False)
    game: Game | None = field(repr=False)
    """The game that was asked for, or that the board was taken for."""
    rules: Rules = field(repr=False)
    metric: Metric = field(repr=False)

    def _svg(self, board: str, moves: str | None = None) -> str:
        fields = {"board": board, "goal": self.goal, "rules": self.rules, "moves": moves}
        return str(call("blocks/draw", None, **fields)["picture"])


@dataclass(frozen=True)
class Answer(_Puzzle):
    """A replayed solution of a board, why there is none, or what ended the search."""

    solvable: bool | None
    """`None` if a limit left that undecided."""
    length: int | None
    optimal: bool
    """Whether the solution is proven shortest."""
    lower_bound: int | None
    """A length that no solution is shorter than; `None` if the board is unsolvable."""
    moves: tuple[Move, ...] | None
    reason: str | None
    """Why the board is unsolvable, if it is."""
    stopped: Literal["time", "memory", "cancelled"] | None
    """What ended the search before a proof, if anything did."""
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)

    def __repr__(self) -> str:
        if self.solvable is False:
            return f"Answer(solvable=False, reason={self.reason!r})"
        bound = f"lower_bound={self.lower_bound}, stopped={self.stopped!r}"
        if self.moves is None:
            return f"Answer(solvable=None, {bound})"
        proof = "optimal=True" if self.optimal else f"optimal=False, {bound}"
        return f"Answer(length={self.length}, {proof}, moves={brief(self._spelled())})"

    def _spelled(self) -> str:
        return " ".join(map(str, self.moves or ()))

    def _repr_svg_(self) -> str:
        # A solution that is too long for a sheet is refused.
        with contextlib.suppress(ValueError):
            return self._svg(self.board, self._spelled() or None)
        return self._svg(self.board)


@dataclass(frozen=True)
class Hint:
    """One legal move, and how far the goal is after it."""

    piece: str
    steps: str
    distance: int | None
    """The length of the best solution known after the move."""
    optimal: bool
    lower_bound: int | None = field(repr=False)


@dataclass(frozen=True)
class Hints:
    """Each legal move from a board, the best first."""

    answer: Answer = field(repr=False)
    hints: tuple[Hint, ...]

    def _repr_html_(self) -> str:
        rows = ((hint.piece, hint.steps, hint.distance, hint.optimal) for hint in self.hints)
        picture = self.answer._svg(self.answer.board)
        return picture + table(["piece", "steps", "distance", "optimal"], rows)


@dataclass(frozen=True)
class Check(_Puzzle):
    """What a replay of someone's moves showed. It is true if they solve the board."""

    solves: bool
    length: int
    illegal_move: int | None
    """The first move that cannot be made, counting from 1."""
    reached: str = field(repr=False)
    """The board after the moves, or just before the illegal one."""
    optimal: bool | None
    """Whether they are a shortest solution; `None` if that was not asked, or a limit ran out."""
    shortest: int | None
    excess: int | None = field(repr=False)
    lower_bound: int | None = field(repr=False)

    def __bool__(self) -> bool:
        return self.solves

    def _repr_svg_(self) -> str:
        return self._svg(self.reached)


@dataclass(frozen=True)
class Census(_Puzzle):
    """The positions that a board can reach, and how many are at each distance from the goal."""

    total: int
    counts: tuple[int, ...]
    """Empty if the board is unsolvable."""

    def _repr_html_(self) -> str:
        return table(["distance", "positions"], enumerate(self.counts))


def fields_of(kind: type, record: Record) -> dict[str, Any]:
    """The fields of `record` that the dataclass `kind` has."""
    return {each.name: record[each.name] for each in dataclasses.fields(kind)}


def answer_of(record: Record) -> Answer:
    moves = None if record["moves"] is None else tuple(Move(**move) for move in record["moves"])
    return Answer(**fields_of(Answer, record | {"moves": moves}))
