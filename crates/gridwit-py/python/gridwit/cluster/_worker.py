"""What runs on the workers. Each task uses one thread, since Dask runs one for each it has."""

import time

import distributed
import numpy as np
from numpy.typing import NDArray

from .. import _native, tables
from .._progress import Note, Watcher
from .._service import call
from ..blocks import _batch as blocks_batch
from ..blocks._options import Options as BlockOptions
from ..tiles._batch import Packed, measure
from ..tiles._board import Board
from ..tiles._options import Options

EVENT_TOPIC = "gridwit"


class _TaskWatcher(Watcher):
    """Stops the task once nobody wants it, which Dask cannot do, and passes its news on."""

    def __init__(self) -> None:
        super().__init__()
        self._worker = distributed.get_worker()
        self._key = self._worker.get_current_task()

    def tick(self, done: int | None) -> None:
        task = self._worker.state.tasks.get(self._key)
        closing = self._worker.status.name in ("closing", "closed")
        if closing or task is None or task.state == "cancelled":
            # Not a failure: if the task is still wanted, another worker gets it.
            raise distributed.Reschedule

    def task(self, name: str, done: int, total: int) -> None:
        if done == 0:
            self._worker.log_event(EVENT_TOPIC, name)

    def note(self, text: str) -> None:
        distributed.warn(f"{self._worker.address}: {text}", Note)


def measure_chunk(
    boards: Packed, options: Options, patience: float
) -> tuple[NDArray[np.int32], float]:
    """The distances of the boards that are begun within `patience` seconds, and the time taken."""
    began = time.monotonic()
    return measure(boards, options, _TaskWatcher(), patience), time.monotonic() - began


def measure_blocks(
    puzzles: list[str], limits: BlockOptions, patience: float
) -> tuple[NDArray[np.int32], float]:
    """The same for sliding blocks."""
    began = time.monotonic()
    return blocks_batch.measure(puzzles, limits, _TaskWatcher(), patience), time.monotonic() - began


def search_subtree(subtree: str, options: Options) -> str:
    return _native.search_subtree(subtree, options, _TaskWatcher())


def find_moves(board: Board, options: Options) -> str:
    """The best solution of a solvable board that the time limit allows."""
    return str(call("tiles/solve", _TaskWatcher(), board=board, **vars(options))["moves"])


def build_tables(size: tuple[int, int], options: Options) -> list[tables.TableInfo]:
    return tables._tables_of(call("tables/build", _TaskWatcher(), size=size, **vars(options)))
