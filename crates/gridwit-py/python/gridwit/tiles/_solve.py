"""Questions about one board or one size. The package's docstring explains the options."""

from .._arguments import Seconds, SizeLike, as_size, optional_natural
from .._progress import ProgressLike
from .._service import call
from ._board import as_puzzle
from ._options import Letters, Metric, Options, ask
from ._results import Answer, Census, Hints, Solutions, answer_of, hints_of
from ._text import Blank, BoardLike, as_goal

_MOST_CELLS_AT_ONCE = 10
"""Boards this small are solved in less time than a thread takes to start."""


def solve(
    board: BoardLike,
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
) -> Answer:
    """Finds a solution of `board`, or the reason that it has none.

    Boards of up to 16 cells (in the multi metric, up to 12 cells and 4x4) are proven shortest.
    Others get the best answer found in 5 seconds, unless `optimal` or `time_limit` says otherwise.
    """
    board, goal = as_puzzle(board, size, blank, goal)
    options = Options(goal, metric, time_limit, threads, memory, letters, optimal)
    is_ordinary = "*" not in goal and len(set(board.tiles)) == len(board.tiles)
    if len(board.tiles) <= _MOST_CELLS_AT_ONCE and is_ordinary and progress is False:
        return answer_of(call("tiles/solve", None, board=board, **vars(options)), board)
    return answer_of(ask("tiles/solve", options, progress, board=board), board)


def all(
    board: BoardLike,
    *,
    max_solutions: int | None = None,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    letters: Letters = "tile",
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Solutions:
    """Lists the shortest solutions of `board`, or the first `max_solutions`, alphabetically.

    Raises `TimeoutError` if the time limit comes before their length is proven.
    """
    board, goal = as_puzzle(board, size, blank, goal)
    most = optional_natural("max_solutions", max_solutions)
    options = Options(goal, metric, time_limit, threads, memory, letters)
    record = ask("tiles/all", options, progress, board=board, max_solutions=most)
    return Solutions(answer_of(record, board), tuple(record["solutions"]), record["complete"])


def hint(
    board: BoardLike,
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
) -> Hints:
    """Lists each legal move from `board` with the distance after it, the best first."""
    board, goal = as_puzzle(board, size, blank, goal)
    options = Options(goal, metric, time_limit, threads, memory, letters, optimal)
    return hints_of(ask("tiles/hint", options, progress, board=board), board)


def census(
    size: SizeLike,
    *,
    goal: BoardLike = "last",
    metric: Metric = "single",
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Census:
    """Counts the boards at each distance from the goal, for a size of up to 12 cells."""
    options = Options(as_goal(goal, size), metric, threads=threads, memory=memory)
    record = ask("tiles/census", options, progress, size=as_size(size))
    record["counts"] = tuple(record["counts"])
    return Census(**record)
