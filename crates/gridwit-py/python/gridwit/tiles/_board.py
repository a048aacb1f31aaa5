"""A checked position of a sliding puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _native
from .._arguments import TEXT_TYPES, SizeLike, TextLike, content_of
from .._cell import Cell
from .._display import brief
from .._progress import Watcher
from .._service import call
from ._text import Blank, BoardLike, Spec, as_field, as_goal, reading


@dataclass(frozen=True, init=False)
class Board:
    """A position of a sliding puzzle. `str` gives `4 1 2/5 0 3`, and `numpy.array` its rows."""

    rows: int
    columns: int
    tiles: tuple[int, ...]
    """In row order, with 0 for the blank."""

    def __init__(
        self,
        board: BoardLike,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        goal: BoardLike = "last",
    ) -> None:
        """Reads `board`. Its tiles may repeat only if it is meant for a `goal` whose tiles do."""
        found = _for_goal(as_field(board), size, blank, as_goal(goal, size, blank))
        _fill(self, found.rows, found.columns, found.tiles)

    @property
    def blank(self) -> Cell:
        """The blank's cell."""
        row, column = divmod(self.tiles.index(0), self.columns)
        return Cell(row + 1, column + 1)

    def tolist(self) -> list[list[int]]:
        """The rows."""
        starts = range(0, len(self.tiles), self.columns)
        return [list(self.tiles[start : start + self.columns]) for start in starts]

    def drawing(self) -> str:
        """The board in a frame, on several lines."""
        return _native.board_drawing(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board cannot become an array without a copy")
        return np.array(self.tiles, dtype).reshape(self.rows, self.columns)

    def __str__(self) -> str:
        return _native.board_text(self)

    def __repr__(self) -> str:
        return f"Board({brief(str(self))})"

    def _repr_svg_(self) -> str:
        return svg_of(self)


def read(
    text: TextLike,
    *,
    size: SizeLike | None = None,
    blank: Blank = None,
    goal: BoardLike = "last",
    column: Spec = None,
    header: bool = False,
) -> list[Board]:
    """Every board in a text, or in the file at a `pathlib.Path`. A bad one is a `ValueError`.

    Of a table it gives the boards alone; `read_many` keeps the other columns.
    """
    if not isinstance(text, TEXT_TYPES):
        raise TypeError(f"expected text or a path, not {type(text).__name__}")
    goal = as_goal(goal, size, blank)
    fields = reading(size, blank) | {"column": column, "header": bool(header)}
    found = _native.read_boards(content_of(text), fields, goal, Watcher())
    return [checked_board(*board) for board in found]


def as_puzzle(
    board: BoardLike, size: SizeLike | None, blank: Blank, goal: BoardLike
) -> tuple[Board, str]:
    """`board`, and its goal: `goal`, unless its text labels another."""
    goal = as_goal(goal, size, blank)
    if isinstance(board, TEXT_TYPES):
        return _read(as_field(board), size, blank, goal)
    return as_board(board, size, blank, goal), goal


def as_board(board: BoardLike, size: SizeLike | None, blank: Blank, goal: str) -> Board:
    """`board` for a goal that is already read."""
    if isinstance(board, Board) and size is None:
        return board
    return _for_goal(as_field(board), size, None if isinstance(board, Board) else blank, goal)


def _for_goal(field: object, size: SizeLike | None, blank: Blank, goal: str) -> Board:
    board, own = _read(field, size, blank, goal)
    if own != goal and _cells(board, own) != _cells(board, goal):
        raise ValueError(f"this board has its own goal, {brief(own)}: pass it as `goal`")
    return board


def _cells(board: Board, goal: str) -> object:
    return call("tiles/read", None, board=board, goal=goal)["goal_tiles"]


def _read(field: object, size: SizeLike | None, blank: Blank, goal: str) -> tuple[Board, str]:
    found, goal = _native.read_board(reading(size, blank) | {"board": field}, goal, Watcher())
    return checked_board(*found), goal


def svg_of(board: Board, **fields: object) -> str:
    return str(call("tiles/draw", None, board=board, **fields)["picture"])


def checked_board(rows: int, columns: int, tiles: Iterable[int]) -> Board:
    """The board of tiles that the library has checked."""
    board = object.__new__(Board)
    _fill(board, rows, columns, tiles)
    return board


def _fill(board: Board, rows: int, columns: int, tiles: Iterable[int]) -> None:
    vars(board).update(rows=rows, columns=columns, tiles=tuple(tiles))
