"""Checking someone's moves, for one board or for many."""

import json
from collections.abc import Iterable
from typing import cast

from .._arguments import TEXT_TYPES, Seconds, SizeLike, content_of
from .._progress import ProgressLike
from ._batch import BoardsLike
from ._board import as_board, as_puzzle, read
from ._options import Letters, Metric, Options, ask
from ._results import Check, board_of, check_of
from ._text import Blank, BoardLike, as_goal, reading


def as_moves(moves: str | Iterable[str | int]) -> str:
    return moves if isinstance(moves, str) else " ".join(map(str, moves))


def check(
    board: BoardLike,
    moves: str | Iterable[str | int],
    *,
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
) -> Check:
    """Replays `moves`: letters, words, or the numbers of the tiles that slide.

    With `optimal`, it also finds out how far from shortest they are. If they fail, it looks for the
    `shortest` length and the distance `remaining`.
    """
    board, goal = as_puzzle(board, size, blank, goal)
    options = Options(goal, metric, time_limit, threads, memory, letters, optimal)
    record = ask("tiles/check", options, progress, board=board, moves=as_moves(moves))
    return check_of(record, board)


def grade(
    boards: BoardsLike,
    moves: Iterable[str | Iterable[str | int] | None] | None = None,
    *,
    column: str | int | None = None,
    goal_column: str | int | None = None,
    moves_column: str | int | None = None,
    header: bool = False,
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
) -> list[Check]:
    """Checks many attempts on every core, each with its `shortest` and `remaining`.

    `moves` has an attempt for each board. Without it, `boards` is the text or file of a table that
    holds both. An attempt that is missing or cannot be read fails; a bad board is a `ValueError`.
    """
    options = Options(
        as_goal(goal, size, blank), metric, time_limit, threads, memory, letters, optimal
    )
    columns = {"column": column, "goal_column": goal_column, "moves_column": moves_column}
    if moves is None:
        if not isinstance(boards, TEXT_TYPES):
            raise TypeError("moves are needed, unless boards is a table's text or path")
        fields = {
            "attempts": content_of(boards),
            "header": bool(header),
            **columns,
            **reading(size, blank),
        }
    elif header or any(spec is not None for spec in columns.values()):
        raise TypeError("columns are for a table, which holds its own moves")
    elif table := _as_table(boards, moves, size, blank, options.goal):
        fields = {"attempts": table, "moves_column": "moves"}
    else:
        return []
    checks: list[Check] = []
    for record in ask("tiles/grade", options, progress, **fields)["records"]:
        if "error" in record:
            place = f"boards[{len(checks)}]"
            raise ValueError(f"{place}: {record['error']}")
        checks.append(check_of(record, board_of(record)))
    return checks


def _as_table(
    boards: BoardsLike, moves: Iterable[object], size: SizeLike | None, blank: Blank, goal: str
) -> str:
    """The boards and their attempts as JSON Lines."""
    if isinstance(boards, TEXT_TYPES):
        boards, size = read(boards, size=size, blank=blank, goal=goal), None
    if isinstance(moves, TEXT_TYPES):
        raise TypeError("moves must hold an attempt for each board; for one, use check")
    items, attempts, lines = list(boards), list(moves), []
    if len(items) != len(attempts):
        raise ValueError(f"there are {len(items)} boards, but moves for {len(attempts)}")
    for index, (item, attempt) in enumerate(zip(items, attempts, strict=True)):
        try:
            board = as_board(item, size, blank, goal)
        except ValueError as error:
            raise ValueError(f"boards[{index}]: {error}") from None
        # A data frame has None or NaN for a missing value, and a number for a lone tile.
        if attempt is None or attempt != attempt:
            attempt = ""
        text = as_moves(cast("str", attempt)) if isinstance(attempt, Iterable) else str(attempt)
        lines.append(json.dumps({"board": str(board), "moves": text}, ensure_ascii=False))
    return "\n".join(lines)
