"""Where someone's moves lost ground."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field

from .._arguments import Seconds, SizeLike
from .._display import table
from .._progress import ProgressLike
from ._board import as_puzzle
from ._check import as_moves
from ._options import Letters, Metric, Options, Phasing, ask
from ._results import Check, check_of
from ._text import Blank, BoardLike


@dataclass(frozen=True)
class Loss:
    """A move after which the goal was no nearer."""

    move: int
    """Which it was, counting from 1 in the metric."""
    played: str
    tile: int
    better: str | None
    """A move that ends nearer the goal; `None` if the board was solved already."""
    better_tile: int | None
    cost: int
    """The moves that it added to the solution."""


@dataclass(frozen=True)
class Phase:
    """The moves that first put one more part of the board in place."""

    name: str
    start: int = field(repr=False)
    """The number of moves before it."""
    end: int = field(repr=False)
    finished: bool
    length: int
    shortest: int | None
    """The length of the shortest way to finish it from where it began, if that is proven."""
    excess: int | None = field(repr=False)
    lower_bound: int = field(repr=False)
    upper_bound: int | None = field(repr=False)
    moves: str | None = field(repr=False)
    """The best way known, whose length is `upper_bound`."""


@dataclass(frozen=True)
class Review:
    """Someone's moves, up to an illegal one, beside the best."""

    check: Check
    moves: str = field(repr=False)
    solvable: bool = field(repr=False)
    proven: bool
    """Whether every distance and phase is. If not, more moves may have lost ground."""
    distances: tuple[int | None, ...] = field(repr=False)
    """Before each move, and after the last; `None` where it is not proven."""
    lower_bounds: tuple[int | None, ...] = field(repr=False)
    upper_bounds: tuple[int | None, ...] = field(repr=False)
    losses: tuple[Loss, ...] = field(repr=False)
    phases: tuple[Phase, ...] = field(repr=False)

    def __repr__(self) -> str:
        result = f"solves={self.check.solves}, length={self.check.length}"
        losses = [loss.move for loss in self.losses]
        return f"Review({result}, shortest={self.check.shortest}, losses={losses})"

    def _repr_html_(self) -> str:
        losses = table(
            ["move", "played", "tile", "better", "tile", "cost"], map(astuple, self.losses)
        )
        phases = ((it.name, it.finished, it.length, it.shortest, it.moves) for it in self.phases)
        return losses + table(["phase", "finished", "length", "shortest", "best way"], phases)


def review(
    board: BoardLike,
    moves: str | Iterable[str | int],
    *,
    phases: Phasing = "rows",
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    letters: Letters = "tile",
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Review:
    """Finds the `moves` that lost ground, and compares each phase with its shortest way.

    `phases` are `"rows"`, or `"fringes"`: a row and a column at a time.
    """
    board, goal = as_puzzle(board, size, blank, goal)
    options = Options(goal, metric, time_limit, threads, memory, letters, optimal)
    fields = {"board": board, "moves": as_moves(moves), "phases": phases}
    record = ask("tiles/review", options, progress, **fields)
    return Review(
        check=check_of(record, board),
        moves=record["moves"],
        solvable=record["solvable"],
        proven=record["proven"],
        distances=tuple(record["distances"]),
        lower_bounds=tuple(record["lower_bounds"]),
        upper_bounds=tuple(record["upper_bounds"]),
        losses=tuple(Loss(**loss) for loss in record["losses"]),
        phases=tuple(Phase(**phase) for phase in record["phases"]),
    )
