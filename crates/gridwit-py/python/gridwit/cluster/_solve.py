"""One hard board, split into subtrees for each bound."""

import json
import math
import os
import time
from collections import deque

from distributed import Client

from .._arguments import Seconds, SizeLike, as_seconds
from .._progress import ProgressLike, Watcher
from ..tiles._board import as_puzzle
from ..tiles._options import Letters, Metric, Options
from ..tiles._results import Answer, answer_of
from ..tiles._text import Blank, BoardLike
from . import _worker
from ._checkpoint import Checkpoint
from ._tasks import Tasks

_PARTS_A_THREAD = 16
_LEAST_PARTS = 64
"""So that workers who join later find work."""
_LEAST_SAVED_PARTS = 1024
"""A checkpoint fixes the count. A stopped part is lost, and a larger cluster may resume."""
_SCOUT_SECONDS = 2.0
"""A search that outlasts this spends as long again, on one thread, looking for a good solution."""


def solve(
    client: Client,
    board: BoardLike,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    letters: Letters = "tile",
    time_limit: Seconds | None = None,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Answer:
    """What `gridwit.tiles.solve` returns with `optimal=True`, worked out on the cluster.

    The goal must have each tile once. At the `time_limit` it gives the best answer so far.

    With `checkpoint`, each finished part of the search is written to that file, and the same call
    resumes a search that was stopped. A file for another search is refused and left as it is.
    """
    board, goal = as_puzzle(board, size, blank, goal)
    options = Options(goal, metric, None, 1, memory, letters)
    limit = math.inf if (seconds := as_seconds(time_limit)) is None else seconds
    scout_seconds = min(_SCOUT_SECONDS, limit / 4)
    scouts = [Options(goal, metric, scout_seconds, 1, memory, letters)]
    began = time.monotonic()
    tasks = Tasks[bool](client)
    least_parts = _LEAST_PARTS if checkpoint is None else _LEAST_SAVED_PARTS
    parts = max(tasks.threads() * _PARTS_A_THREAD, least_parts)
    with (
        tasks,
        Watcher(progress) as watcher,
        Checkpoint(board, parts, options, checkpoint) as saved,
    ):
        split = saved.split
        unsent, current_pass = deque[str](), None
        while not split.is_done() and (elapsed := time.monotonic() - began) < limit:
            lower_bound, best, nodes = split.figures()
            watcher.search(lower_bound, best, nodes, elapsed)
            if lower_bound != current_pass:
                unsent, current_pass = deque(split.subtrees()), lower_bound
            if scouts and elapsed >= scout_seconds:
                tasks.submit(True, _worker.find_moves, board, scouts.pop())
            while unsent and tasks.has_room():
                tasks.submit(False, _worker.search_subtree, unsent.popleft(), options)
            if finished := tasks.poll():
                is_scout, result = finished
                if is_scout:
                    saved.offer(result)
                else:
                    saved.record(result)
    return answer_of(json.loads(split.answer()), board)
