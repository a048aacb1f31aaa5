"""Times one call of the Python package, and prints a JSON record of it.

Boards come on standard input, one a line as numbers, and are an array before the clock starts.
"""

import argparse
import contextlib
import json
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gridwit import stones, tiles
from numpy.typing import NDArray


def report(call: Callable[[], dict[str, int | None]]) -> None:
    start = time.perf_counter()
    record = call()
    print(json.dumps(record | {"seconds": time.perf_counter() - start}))


def read_boards() -> NDArray[np.int64]:
    return np.loadtxt((line.replace("/", " ") for line in sys.stdin), np.int64, ndmin=2)


def read_grid() -> NDArray[np.bool_]:
    return np.array(stones.Grid(sys.stdin.buffer.read()))


def summary(answer: tiles.Answer) -> dict[str, int | None]:
    return {"total": answer.length if answer.optimal else None, "nodes": answer.nodes}


@contextlib.contextmanager
def started(workers: int) -> Iterator[Any]:
    """A client whose workers have a thread each, and have imported the package."""
    from distributed import Client, LocalCluster
    from gridwit import cluster

    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            memory_limit=0,
        ) as local,
        Client(local) as client,
    ):
        cluster.distances(client, ["1 2/0 3"] * 20)
        yield client


def run_here(job: str, threads: int) -> None:
    if job == "stones":
        grid = read_grid()
        report(lambda: {"total": int(np.count_nonzero(stones.winning_mask(grid, threads=threads)))})
    elif job == "batch":
        boards = read_boards()
        report(lambda: {"total": int(tiles.distances(boards, threads=threads).sum())})
    elif job == "mask":
        boards = read_boards()
        report(lambda: {"total": int(tiles.optimal_moves(boards, threads=threads).any(1).sum())})
    else:
        (board,) = read_boards()
        report(lambda: summary(tiles.solve(board, optimal=True, threads=threads)))


def run_on_cluster(job: str, workers: int) -> None:
    from gridwit import cluster

    boards = read_boards()
    with started(workers) as client:
        if job == "batch":
            report(lambda: {"total": int(cluster.distances(client, boards).sum())})
        else:
            report(lambda: summary(cluster.solve(client, boards[0])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["batch", "mask", "board", "stones"])
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if options.workers:
        run_on_cluster(options.job, options.workers)
    else:
        run_here(options.job, options.threads)


if __name__ == "__main__":
    main()
