"""Many boards in, their proven distances out."""

from collections.abc import Iterable
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import TEXT_TYPES, Seconds, TextLike, content_of
from .._progress import ProgressLike, Watcher
from ._options import BoardLike, Game, Metric, Options, Rules, as_field

UNSOLVABLE: Final = _native.UNSOLVABLE
"""In place of a distance: the board cannot reach the goal."""
UNPROVEN: Final = _native.UNPROVEN
"""In place of a distance: time or memory ran out before the proof."""

BoardsLike: TypeAlias = Iterable[BoardLike] | TextLike


def distances(
    boards: BoardsLike,
    *,
    goals: Iterable[BoardLike] | None = None,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> NDArray[np.int32]:
    """The length of a shortest solution of each board, or `UNSOLVABLE` or `UNPROVEN`.

    `boards` is any iterable of boards, of any sizes, or a text, table or file that holds them.
    `goals` gives each its own goal. A bad board is refused before any search begins.
    """
    puzzles = as_puzzles(boards, goals, Options(goal, game, rules, metric))
    limits = Options(time_limit=time_limit, threads=threads, memory=memory, optimal=True)
    with Watcher(progress, len(puzzles)) as watcher:
        found = measure(puzzles, limits, watcher)
        watcher.tick(len(puzzles))
    return found


def measure(
    puzzles: list[str], limits: Options, watcher: Watcher, patience: float | None = None
) -> NDArray[np.int32]:
    """With `patience`, only the first boards: those that are begun within that many seconds."""
    found = _native.block_distances(puzzles, patience, limits, watcher)
    return np.frombuffer(found, np.int32).copy()


def as_puzzles(boards: BoardsLike, goals: Iterable[BoardLike] | None, terms: Options) -> list[str]:
    """Each board, checked, with its goal, rules and metric, as a line of JSON."""
    if goals is not None and terms.goal is not None:
        raise ValueError("give goal or goals, not both")
    if isinstance(goals, TEXT_TYPES) or (goals is not None and isinstance(boards, TEXT_TYPES)):
        raise TypeError("with goals, both the boards and the goals must be lists")
    if isinstance(boards, TEXT_TYPES):
        return _native.read_block_puzzles(content_of(boards), terms, Watcher())
    items = list(boards)
    own = [None] * len(items) if goals is None else list(goals)
    if len(own) != len(items):
        raise ValueError(f"there are {len(items)} boards but {len(own)} goals")
    puzzles, watcher = [], Watcher()
    for index, (board, goal) in enumerate(zip(items, own, strict=True)):
        try:
            fields = {
                "board": as_field(board),
                "goal": terms.goal if goal is None else as_field(goal),
            }
            puzzles.append(_native.block_puzzle(vars(terms) | fields, watcher))
        except ValueError as error:
            raise ValueError(f"boards[{index}]: {error}") from None
    return puzzles
