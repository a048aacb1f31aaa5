"""Questions about one board. The package's docstring explains the options."""

import json
from collections.abc import Iterable

from .. import _native
from .._arguments import Seconds, natural, optional_natural
from .._progress import ProgressLike, Watcher
from .._service import Record, call
from ._options import BoardLike, Game, Metric, Options, Rules, as_field
from ._results import Answer, Census, Check, Hint, Hints, Move, answer_of, fields_of


def _ask(
    operation: str, board: BoardLike, options: Options, progress: ProgressLike, **fields: object
) -> Record:
    with Watcher(progress) as watcher:
        return call(operation, watcher, board=as_field(board), **vars(options), **fields)


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Answer:
    """Finds a shortest solution of `board`, or the reason that it has none.

    If time or memory runs out, the answer has a lower bound and the best solution found, if any.
    """
    options = Options(goal, game, rules, metric, time_limit, threads, memory, optimal)
    return answer_of(_ask("blocks/solve", board, options, progress))


def hint(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Hints:
    """Lists each legal move from `board` with the distance after it, the best first."""
    options = Options(goal, game, rules, metric, time_limit, threads, memory, optimal)
    record = _ask("blocks/hint", board, options, progress)
    hints = tuple(Hint(**fields_of(Hint, each)) for each in record["hints"])
    return Hints(answer_of(record), hints)


def check(
    board: BoardLike,
    moves: str | Iterable[Move | tuple[str, str] | str],
    *,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Check:
    """Replays `moves`: an answer's, or text such as `"A:DDL"`, `"A+2"` or `"A down 2, left"`.

    With `optimal`, it also finds out how far from shortest they are.
    """
    options = Options(goal, game, rules, metric, time_limit, threads, memory, optimal)
    if not isinstance(moves, str):
        moves = ", ".join(move if isinstance(move, str) else str(Move(*move)) for move in moves)
    return Check(**fields_of(Check, _ask("blocks/check", board, options, progress, moves=moves)))


def census(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Census:
    """Counts the positions that `board` can reach, by their distance from the goal.

    Raises `TimeoutError` or `MemoryError` if a limit comes first.
    """
    options = Options(goal, game, rules, metric, time_limit, threads, memory)
    record = _ask("blocks/census", board, options, progress)
    return Census(**fields_of(Census, record | {"counts": tuple(record["counts"])}))


def scrambles(
    board: BoardLike | None = None,
    *,
    distance: int | tuple[int, int],
    count: int = 1,
    seed: int | None = None,
    goal: BoardLike | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    metric: Metric | None = None,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> list[Answer]:
    """`count` different levels, each with its proven answer.

    They are positions that `board` can reach or, without one, levels of `game`. `distance` is their
    length, or its least and its most. A `seed` gives the levels that the command gives. Raises
    `ValueError` if there are too few levels, and `TimeoutError` if the search gives up.
    """
    options = Options(goal, game, rules, metric, time_limit, threads, memory)
    ends = distance if isinstance(distance, tuple | list) else (distance, distance)
    fields = vars(options) | {
        "board": None if board is None else as_field(board),
        "distance": "..".join(str(natural("distance", end, bits=32)) for end in ends),
        "seed": optional_natural("seed", seed, bits=64),
    }
    with Watcher(progress, natural("count", count)) as watcher:
        records = _native.block_levels(fields, count, watcher)
        watcher.tick(count)
    return [answer_of(json.loads(record)) for record in records]
