"""A batch of boards, spread over workers in chunks."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
from distributed import Client
from numpy.typing import NDArray

from .. import blocks
from .._arguments import Seconds, SizeLike
from .._progress import ProgressLike, Watcher
from ..blocks import _batch as blocks_batch
from ..blocks._options import Options as BlockOptions
from ..tiles._batch import BoardsLike, as_boards, pack
from ..tiles._options import Metric, Options
from ..tiles._text import Blank, BoardLike, as_goal
from . import _worker
from ._labels import PENDING, Labels, block_digest, tile_digest
from ._tasks import Tasks

Chunk: TypeAlias = NDArray[np.intp]
"""The places of some boards in their batch."""

_CHUNK_SECONDS = 0.5
"""Long beside Dask's cost for a task, yet short enough that a stopped run loses little."""
_PATIENCE_SECONDS = 2.0
"""After this, a worker hands back what it has of a chunk that was harder than those before."""
_MOST_CHUNK_BYTES = 2_000_000


def distances(
    client: Client,
    boards: BoardsLike,
    *,
    output: str | os.PathLike[str] | None = None,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    blank: Blank = None,
    metric: Metric = "single",
    time_limit: Seconds | None = None,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> NDArray[np.int32]:
    """What `gridwit.tiles.distances` returns, worked out on the cluster.

    With `output`, distances are written to that `.npy` file as they come, each in its board's
    place. The same call resumes a run that was stopped. With a longer `time_limit` it also tries
    the unproven boards again. A file that is for other boards is refused and left as it is.
    """
    options = Options(as_goal(goal, size, blank), metric, time_limit, 1, memory, optimal=True)
    tasks = Tasks[Chunk](client)
    array = as_boards(boards, size, blank, options)

    def submit(chunk: Chunk) -> None:
        tasks.submit(chunk, _worker.measure_chunk, pack(array[chunk]), options, _PATIENCE_SECONDS)

    digest = tile_digest(array, options)
    with tasks, Labels(len(array), digest, options.time_limit, output) as labels:
        return _spread(tasks, submit, labels, array[:1].nbytes, progress)


def block_distances(
    client: Client,
    boards: blocks_batch.BoardsLike,
    *,
    output: str | os.PathLike[str] | None = None,
    goals: Iterable[blocks.BoardLike] | None = None,
    goal: blocks.BoardLike | None = None,
    game: blocks.Game | None = None,
    rules: blocks.Rules | None = None,
    metric: blocks.Metric | None = None,
    time_limit: Seconds | None = None,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> NDArray[np.int32]:
    """What `gridwit.blocks.distances` returns, worked out on the cluster.

    `output` is kept and resumed as by `distances`. `memory` is for each of a worker's threads.
    """
    limits = BlockOptions(time_limit=time_limit, threads=1, memory=memory, optimal=True)
    tasks = Tasks[Chunk](client)
    puzzles = blocks_batch.as_puzzles(boards, goals, BlockOptions(goal, game, rules, metric))

    def submit(chunk: Chunk) -> None:
        own = [puzzles[index] for index in chunk]
        tasks.submit(chunk, _worker.measure_blocks, own, limits, _PATIENCE_SECONDS)

    with tasks, Labels(len(puzzles), block_digest(puzzles), limits.time_limit, output) as labels:
        return _spread(tasks, submit, labels, max(map(len, puzzles), default=0), progress)


def _spread(
    tasks: Tasks[Chunk],
    submit: Callable[[Chunk], None],
    labels: Labels,
    board_bytes: int,
    progress: ProgressLike,
) -> NDArray[np.int32]:
    """Fills in the `labels` that are pending."""
    total = len(labels.distances)
    backlog = _Backlog(np.flatnonzero(labels.distances == PENDING), board_bytes)
    done = total - backlog.boards
    with Watcher(progress, total) as watcher:
        watcher.tick(done)
        while done < total:
            while backlog.boards and tasks.has_room():
                submit(backlog.take(tasks.threads()))
            if finished := tasks.poll():
                chunk, (found, seconds) = finished
                labels.record(chunk[: len(found)], found)
                backlog.learn(len(found), seconds)
                backlog.put_back(chunk[len(found) :])
                done += len(found)
                watcher.tick(done)
    return labels.distances


class _Backlog:
    """The boards that no task has, cut into chunks by how long boards have taken lately."""

    def __init__(self, indices: NDArray[np.intp], board_bytes: int) -> None:
        self._runs = deque[NDArray[np.intp]]()
        self._most = max(_MOST_CHUNK_BYTES // max(board_bytes, 1), 1)
        self._size = 1
        self.boards = 0
        self.put_back(indices)

    def take(self, threads: int) -> NDArray[np.intp]:
        # Chunks shrink towards the end, so that all threads finish together.
        size = max(min(self._size, self.boards // (2 * threads)), self._size // 16, 1)
        run = self._runs.popleft()
        self.boards -= len(run)
        self.put_back(run[size:])
        return run[:size]

    def put_back(self, indices: NDArray[np.intp]) -> None:
        if len(indices):
            self._runs.appendleft(indices)
            self.boards += len(indices)

    def learn(self, boards: int, seconds: float) -> None:
        fitting = int(boards * _CHUNK_SECONDS / max(seconds, 1e-6))
        self._size = max(min(fitting, self._size * 8, self._most), 1)
