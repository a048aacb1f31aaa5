"""Many boards in, their proven distances or optimal moves out."""

import contextlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import TEXT_TYPES, Seconds, SizeLike, TextLike, as_size
from .._progress import ProgressLike, Watcher
from ._board import Board, as_board, read
from ._options import Letters, Metric, Options
from ._text import Blank, BoardLike, as_goal

UNSOLVABLE: Final = _native.UNSOLVABLE
"""In place of a distance: the board cannot reach the goal."""
UNPROVEN: Final = _native.UNPROVEN
"""In place of a distance: the time limit came before the proof."""

BoardsLike: TypeAlias = NDArray[Any] | Iterable[BoardLike] | TextLike
Boards: TypeAlias = NDArray[np.unsignedinteger[Any]]
"""Of shape `(count, rows, columns)`."""


@dataclass(frozen=True)
class Packed:
    """Boards of one size as the native module reads them."""

    content: bytes
    size: tuple[int, int]
    width: int
    """The bytes of one tile, the least first."""


def distances(
    boards: BoardsLike,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> NDArray[np.int32]:
    """The length of a shortest solution of each board, or `UNSOLVABLE` or `UNPROVEN`.

    `boards` is an array of shape `(count, rows, columns)` or `(count, cells)` with 0 for the blank,
    any iterable of boards, or a text or file that holds them; all have one size. Each is searched
    until it is proven or its `time_limit` ends. A bad board is refused before any search begins.
    """
    options = Options(as_goal(goal, size, blank), metric, time_limit, threads, memory, optimal=True)
    array = as_boards(boards, size, blank, options)
    with Watcher(progress, len(array)) as watcher:
        found = measure(pack(array), options, watcher)
        watcher.tick(len(array))
    return found


def optimal_moves(
    boards: BoardsLike,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    letters: Letters = "tile",
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> NDArray[np.bool_]:
    """For each board, whether a shortest solution begins with U, D, L and R: shape `(count, 4)`.

    `boards` is as for `distances`, and each is searched until it is proven. The row of a solved or
    unsolvable board is all false.
    """
    options = Options(as_goal(goal, size, blank), metric, None, threads, memory, letters, True)
    array = as_boards(boards, size, blank, options)
    with Watcher(progress, len(array)) as watcher:
        found = _native.optimal_moves(pack(array), options, watcher) if len(array) else b""
        watcher.tick(len(array))
    return np.frombuffer(found, np.bool_).reshape(-1, 4).copy()


def measure(
    boards: Packed, options: Options, watcher: Watcher, patience: float | None = None
) -> NDArray[np.int32]:
    """With `patience`, only the first boards: those that are begun within that many seconds."""
    if not boards.content:
        return np.empty(0, np.int32)
    return np.frombuffer(_native.distances(boards, patience, options, watcher), np.int32).copy()


def as_boards(boards: BoardsLike, size: SizeLike | None, blank: Blank, options: Options) -> Boards:
    """Any form of many boards as one array, with each board checked against the goal."""
    if isinstance(boards, TEXT_TYPES):
        boards, size = read(boards, size=size, blank=blank, goal=options.goal), None
    items = np.asarray(boards) if hasattr(boards, "__array__") else list(boards)
    numbers = _numbers(items) if blank is None else None
    if numbers is None:
        numbers, size = _read_each(items, size, blank, options.goal), None
    if not len(numbers):
        return np.empty((0, 1, 1), np.uint8)
    array = narrowed(_whole(numbers.reshape(len(numbers), *_size_of(numbers, size, options.goal))))
    _native.check_boards(pack(array), options, Watcher())
    return array


def narrowed(tiles: NDArray[Any]) -> Boards:
    """A copy of whole numbers from 0, in the smallest type that holds them."""
    return tiles.astype(np.min_scalar_type(int(tiles.max(initial=0))), order="C")


def pack(boards: Boards) -> Packed:
    little_endian = boards.astype(boards.dtype.newbyteorder("<"), copy=False)
    return Packed(little_endian.tobytes(), (boards.shape[1], boards.shape[2]), boards.itemsize)


def _numbers(items: NDArray[Any] | list[BoardLike]) -> NDArray[Any] | None:
    """`items` as one array of numbers, unless they must be read one by one."""
    if isinstance(items, list) and items and isinstance(items[0], (*TEXT_TYPES, Board)):
        return None
    with contextlib.suppress(ValueError):
        if (array := np.asarray(items)).dtype.kind in "iuf":
            return np.atleast_1d(array)
    return None


def _read_each(
    items: Iterable[BoardLike], size: SizeLike | None, blank: Blank, goal: str
) -> NDArray[np.uint32]:
    tiles, shape = list[tuple[int, ...]](), (1, 1)
    for index, item in enumerate(items):
        try:
            board = as_board(item, size, blank, goal)
            if tiles and (board.rows, board.columns) != shape:
                sizes = f"{board.rows}x{board.columns}, but the first is {shape[0]}x{shape[1]}"
                raise ValueError(f"a batch has one size, and this board is {sizes}")
        except ValueError as error:
            raise ValueError(f"boards[{index}]: {error}") from None
        tiles.append(board.tiles)
        shape = (board.rows, board.columns)
    return np.array(tiles, np.uint32).reshape(len(tiles), *shape)


def _size_of(numbers: NDArray[Any], size: SizeLike | None, goal: str) -> tuple[int, int]:
    if numbers.ndim not in (2, 3) or not numbers.size:
        wanted = "(count, rows, columns) or (count, cells)"
        raise ValueError(f"boards must have the shape {wanted}, not {numbers.shape}")
    cells = numbers[0].size
    if size is not None:
        rows, columns = as_size(size)
    elif numbers.ndim == 3:
        rows, columns = numbers.shape[1:]
    elif "/" in goal:
        goal_rows = goal.rstrip("/").split("/")
        rows, columns = len(goal_rows), len(goal_rows[0].split())
    elif math.isqrt(cells) ** 2 == cells:
        rows = columns = math.isqrt(cells)
    else:
        raise ValueError(f"{cells} tiles do not make a square: give size=(rows, columns)")
    if numbers.shape[1:] not in [(rows, columns), (rows * columns,)]:
        raise ValueError(f"an array of shape {numbers.shape} does not hold {rows}x{columns} boards")
    return rows, columns


def _whole(numbers: NDArray[Any]) -> NDArray[Any]:
    """Refuses a number that no tile can have."""
    limit = 1 << 32
    if numbers.dtype.kind != "f" and int(numbers.min()) >= 0 and int(numbers.max()) < limit:
        return numbers
    wide = numbers.astype(np.float64, copy=False)
    bad = ~((wide >= 0) & (wide < limit) & (wide == np.floor(wide)))
    if bad.any():
        place = np.unravel_index(bad.argmax(), bad.shape)
        rule = "tiles are whole numbers, with 0 for the blank"
        raise ValueError(f"boards[{place[0]}]: {numbers[place]} is no tile: {rule}")
    return numbers
