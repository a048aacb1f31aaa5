"""What the solver says. Fields have the names and meanings of the command's `--json` records."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .._cell import Cell
from .._display import brief, table
from .._service import Record
from ._board import Board, checked_board, svg_of
from ._options import Letters, Metric


@dataclass(frozen=True)
class Answer:
    """A replayed solution of a board, or why there is none."""

    board: Board
    goal: str
    solvable: bool
    length: int | None
    """The number of moves in the metric; `None` if the board is unsolvable."""
    optimal: bool
    """Whether the solution is proven shortest."""
    lower_bound: int | None
    """A length that no solution is shorter than."""
    moves: str | None
    """One letter for each tile moved."""
    letters: Letters
    metric: Metric
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)
    """The time spent searching, without that spent on tables."""
    reason: str | None
    """Why the board is unsolvable, if it is."""
    reachable_goals: tuple[str, ...]
    """Those of `last`, `first` and `snail` that an unsolvable board can reach."""
    swap: tuple[int, int] | None
    """Two tiles whose exchange makes an unsolvable board solvable."""

    @property
    def tile_numbers(self) -> tuple[int, ...] | None:
        """The number of each tile that slides."""
        if self.moves is None:
            return None
        return tuple(tile for _, slid in self._replay() for tile in slid)

    @property
    def steps(self) -> tuple[Board, ...] | None:
        """The board after each move of the metric."""
        if self.moves is None:
            return None
        rows, columns = self.board.rows, self.board.columns
        return tuple(checked_board(rows, columns, tiles) for tiles, _ in self._replay())

    def _replay(self) -> Iterator[tuple[list[int], list[int]]]:
        """For each move, the one list of tiles as it then stands, and those that slid."""
        tiles, blank = list(self.board.tiles), self.board.tiles.index(0)
        offsets = {"U": -self.board.columns, "D": self.board.columns, "L": -1, "R": 1}
        sign = 1 if self.letters == "blank" else -1
        for push in re.findall("U+|D+|L+|R+" if self.metric == "multi" else ".", self.moves or ""):
            slid = []
            for letter in push:
                cell = blank + sign * offsets[letter]
                slid.append(tiles[cell])
                tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
            yield tiles, slid

    def __repr__(self) -> str:
        if self.moves is None:
            mends = f"reachable_goals={self.reachable_goals}, swap={self.swap}"
            return f"Answer(solvable=False, {mends})"
        bound = "" if self.optimal else f", lower_bound={self.lower_bound}"
        moves = brief(self.moves)
        return f"Answer(length={self.length}, optimal={self.optimal}{bound}, moves={moves})"

    def _repr_svg_(self) -> str:
        options = {"goal": self.goal, "metric": self.metric, "letters": self.letters}
        # A solution that is too long for a sheet is refused.
        with contextlib.suppress(ValueError):
            return svg_of(self.board, moves=self.moves or None, **options)
        return svg_of(self.board, **options)


@dataclass(frozen=True)
class Solutions:
    """The shortest solutions of a board, in alphabetical order."""

    answer: Answer = field(repr=False)
    """The proven answer. Its moves are the first of the solutions."""
    solutions: tuple[str, ...]
    complete: bool
    """False if there are more than were asked for, or if time ran out."""

    def _repr_svg_(self) -> str:
        return self.answer._repr_svg_()


@dataclass(frozen=True)
class Hint:
    """One legal move, and how far the goal is after it."""

    move: str
    tile: int
    """The tile that the player pushes."""
    cell: Cell
    """That tile's cell before the move."""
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
        rows = ((hint.move, hint.tile, hint.distance, hint.optimal) for hint in self.hints)
        picture = svg_of(self.answer.board, goal=self.answer.goal)
        return picture + table(["move", "tile", "distance", "optimal"], rows)


@dataclass(frozen=True)
class Check:
    """What a replay of someone's moves showed. It is true if they solve the board."""

    board: Board = field(repr=False)
    goal: str = field(repr=False)
    solves: bool
    length: int
    illegal_move: int | None
    """The first slide that has no tile to move, counting from 1."""
    reached: Board = field(repr=False)
    """The board after the moves, or just before the illegal one."""
    optimal: bool | None
    """Whether they are a shortest solution; `None` if that was not asked, or time ran out."""
    shortest: int | None
    excess: int | None = field(repr=False)
    lower_bound: int | None = field(repr=False)
    letters: Letters = field(repr=False)
    metric: Metric = field(repr=False)
    remaining: int | None = field(default=None, repr=False)
    """The distance of `reached` from the goal, if that is proven."""
    unreadable: str | None = field(default=None, repr=False)
    """In `grade`, why the attempt could not be read, if it could not."""
    solves_with_other_letters: bool = field(default=False, repr=False)
    extra: Mapping[str, object] = field(default_factory=dict, repr=False, compare=False)
    """In `grade`, the other columns of the table's record."""

    def __bool__(self) -> bool:
        return self.solves

    def _repr_svg_(self) -> str:
        return svg_of(self.reached, goal=self.goal)


@dataclass(frozen=True)
class Census:
    """The number of solvable boards at each distance from the goal."""

    rows: int
    columns: int
    goal: str
    metric: Metric
    counts: tuple[int, ...]
    total: int
    mean: float

    def _repr_html_(self) -> str:
        return table(["distance", "boards"], enumerate(self.counts))


def answer_of(record: Record, board: Board) -> Answer:
    swap = record.get("swap")
    return Answer(
        board=board,
        goal=record["goal"],
        solvable=record["solvable"],
        length=record["length"],
        optimal=record["optimal"],
        lower_bound=record["lower_bound"],
        moves=record["moves"],
        letters=record["letters"],
        metric=record["metric"],
        nodes=record["nodes"],
        seconds=record["seconds"],
        reason=record.get("reason"),
        reachable_goals=tuple(record.get("reachable_goals", ())),
        swap=swap and tuple(swap),
    )


def hints_of(record: Record, board: Board) -> Hints:
    hints = (Hint(**hint | {"cell": Cell(*hint["cell"])}) for hint in record["hints"])
    return Hints(answer_of(record, board), tuple(hints))


def board_of(record: Record) -> Board:
    return checked_board(record["rows"], record["columns"], record["tiles"])


def check_of(record: Record, board: Board) -> Check:
    fields = {name: record[name] for name in record.keys() & Check.__dataclass_fields__.keys()}
    fields["reached"] = checked_board(board.rows, board.columns, record["reached"])
    return Check(board, **fields)
