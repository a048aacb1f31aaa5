"""Batches and hard boards on a Dask cluster, through a `distributed.Client` that you provide.

Every worker needs this version of gridwit. Options mean what they do in `gridwit.tiles`, or
for `block_distances` in `gridwit.blocks`.

`_tasks` keeps a window of tasks on the client, and `_worker` is what runs remotely. `_batch` sizes
chunks by their measured time and keeps its results in `_labels`; `_solve` drives the library's
`Split` and keeps its findings in `_checkpoint`.
"""

try:
    import distributed as _distributed  # noqa: F401
except ModuleNotFoundError as error:
    message = "gridwit.cluster needs Dask: pip install 'gridwit[cluster]'"
    raise ModuleNotFoundError(message, name=error.name) from error

from ._batch import block_distances, distances
from ._labels import PENDING
from ._solve import solve
from ._tables import build_tables

__all__ = ["PENDING", "block_distances", "build_tables", "distances", "solve"]
