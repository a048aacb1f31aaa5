"""Boards for datasets: random ones, and all of a size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import Seconds, SizeLike, as_size, natural, optional_natural
from .._progress import ProgressLike, Watcher
from ._batch import narrowed
from ._board import Board, checked_board
from ._options import Metric, Options
from ._text import BoardLike, as_goal


def scrambles(
    size: SizeLike,
    count: int,
    *,
    distance: int | range | None = None,
    seed: int | None = None,
    goal: BoardLike = "last",
    metric: Metric = "single",
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
    unique: bool = False,
    unsolvable: bool = False,
) -> NDArray[np.unsignedinteger[Any]]:
    """`count` random boards, as an array of shape `(count, rows, columns)`.

    Each is any solvable board with equal chance, or with `distance`, one whose shortest solution is
    proven to have that length. A `seed` gives the boards that the command gives, on any platform.
    Raises `TimeoutError` if the search for a board at that distance gives up.

    A `range` gives `count` boards at each of its distances, in order and independent of each other.
    With `unique` none repeats, and where they run out there are fewer, with a `gridwit.Note`.
    """
    shape, count = as_size(size), natural("count", count)
    fields: dict[str, object] = {
        "count": count,
        "distance": _as_distance(distance),
        "seed": optional_natural("seed", seed, bits=64),
        "unique": bool(unique),
        "unsolvable": bool(unsolvable),
    }
    total = count * len(distance) if isinstance(distance, range) else count
    options = Options(as_goal(goal, size), metric, time_limit, threads, memory)
    with Watcher(progress, total) as watcher:
        tiles = _native.scrambles(shape, fields, options, watcher)
        boards = narrowed(np.frombuffer(tiles, np.uint32)).reshape(-1, *shape)
        watcher.tick(len(boards))
    return boards


def _as_distance(distance: int | range | None) -> int | str | None:
    if not isinstance(distance, range):
        return optional_natural("distance", distance, bits=32)
    if distance.step != 1 or not distance:
        raise ValueError(f"distance must be a range that is not empty, in steps of 1: {distance}")
    first, last = (natural("distance", end, bits=32) for end in (distance[0], distance[-1]))
    return f"{first}..{last}"


def scramble(
    size: SizeLike,
    *,
    distance: int | None = None,
    seed: int | None = None,
    goal: BoardLike = "last",
    metric: Metric = "single",
    time_limit: Seconds | None = None,
    unsolvable: bool = False,
) -> Board:
    """One random board: the first that `scrambles` would give."""
    distance = optional_natural("distance", distance, bits=32)
    (tiles,) = scrambles(
        size,
        1,
        distance=distance,
        seed=seed,
        goal=goal,
        metric=metric,
        time_limit=time_limit,
        unsolvable=unsolvable,
    )
    rows, columns = tiles.shape
    return checked_board(rows, columns, tiles.ravel().tolist())


def census_list(
    size: SizeLike,
    *,
    goal: BoardLike = "last",
    metric: Metric = "single",
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Every solvable board of a size of up to 12 cells, the nearest first, and their distances."""
    shape = as_size(size)
    options = Options(as_goal(goal, size), metric, threads=threads, memory=memory)
    with Watcher(progress) as watcher:
        tiles, counts = _native.census_list(shape, options, watcher)
    distances = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return np.frombuffer(tiles, np.uint8).reshape(-1, *shape).copy(), distances
