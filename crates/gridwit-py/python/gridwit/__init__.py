"""Exact answers for games on a grid.

- `gridwit.tiles`: sliding puzzles
- `gridwit.blocks`: Klotski, Rush Hour, and tiles with walls or several blanks
- `gridwit.stones`: the stone game
- `gridwit.duel`: the two-player sliding game
- `gridwit.tables`: the tables that make searches fast
- `gridwit.cluster`: batches and hard boards on Dask
"""

import importlib
from typing import TYPE_CHECKING

from ._cell import Cell
from ._native import VERSION as __version__
from ._progress import Batch, Note, Progress, Search, Task

__all__ = [
    "Batch",
    "Cell",
    "Note",
    "Progress",
    "Search",
    "Task",
    "__version__",
    "blocks",
    "duel",
    "stones",
    "tables",
    "tiles",
]

if TYPE_CHECKING:
    from . import blocks, duel, stones, tables, tiles
else:
    # Modules load on first use, so that the command never waits for NumPy.
    def __getattr__(name):
        if name in ("blocks", "cluster", "duel", "stones", "tables", "tiles"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
