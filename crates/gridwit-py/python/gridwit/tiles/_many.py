"""Tables of boards, in which each row keeps its own goal and its other columns."""

from dataclasses import dataclass
from typing import Any

from .._arguments import TEXT_TYPES, Seconds, SizeLike, TextLike, content_of
from .._progress import ProgressLike
from .._service import Record
from ._board import Board
from ._options import Letters, Metric, Options, ask
from ._results import Answer, answer_of, board_of
from ._text import Blank, BoardLike, Spec, as_goal, reading


@dataclass(frozen=True)
class Row:
    """One record of a table. If it has an `error`, it has only that, its line and its `extra`."""

    line: int
    extra: dict[str, Any]
    """The other columns: strings, or for JSON its own values."""
    board: Board | None = None
    goal: str | None = None
    moves: str | None = None
    """The text in the row's own column of moves, from `read_many`."""
    answer: Answer | None = None
    """From `solve_many`."""
    error: str | None = None


def read_many(
    table: TextLike,
    *,
    column: Spec = None,
    goal_column: Spec = None,
    moves_column: Spec = None,
    header: bool = False,
    pairs: bool = False,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
) -> list[Row]:
    """The rows of CSV, TSV, columns or JSON, as text or at a `pathlib.Path`.

    A column is a name, a position from 1, or a range such as `"2-17"`. A bad row keeps its place.
    """
    fields = _fields(table, column, goal_column, header, pairs) | reading(size, blank)
    options = Options(as_goal(goal, size, blank), "single")
    found = ask("tiles/read_many", options, False, moves_column=moves_column, **fields)
    return [_row(record, is_solved=False) for record in found["records"]]


def solve_many(
    table: TextLike,
    *,
    column: Spec = None,
    goal_column: Spec = None,
    header: bool = False,
    pairs: bool = False,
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
) -> list[Row]:
    """Solves each row that `read_many` would give, for its own goal and on every core."""
    fields = _fields(table, column, goal_column, header, pairs) | reading(size, blank)
    goal = as_goal(goal, size, blank)
    options = Options(goal, metric, time_limit, threads, memory, letters, optimal)
    found = ask("tiles/solve_many", options, progress, **fields)
    return [_row(record, is_solved=True) for record in found["records"]]


def _fields(
    table: TextLike, column: Spec, goal_column: Spec, header: bool, pairs: bool
) -> dict[str, object]:
    if not isinstance(table, TEXT_TYPES):
        raise TypeError(f"expected text or a path, not {type(table).__name__}")
    columns = {"column": column, "goal_column": goal_column}
    return {"boards": content_of(table), "header": bool(header), "pairs": bool(pairs), **columns}


def _row(record: Record, is_solved: bool) -> Row:
    line, extra = record["line"], record.get("extra", {})
    if "error" in record:
        return Row(line, extra, error=record["error"])
    board = board_of(record)
    if is_solved:
        return Row(line, extra, board, record["goal"], answer=answer_of(record, board))
    return Row(line, extra, board, record["goal"], moves=record.get("moves"))
