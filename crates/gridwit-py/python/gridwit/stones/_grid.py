"""A grid of free and blocked cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _native
from .._arguments import TEXT_TYPES, TextLike, content_of
from .._display import brief
from .._progress import Watcher


class HasArray(Protocol):
    """A `Grid`, an array of NumPy's, or one like it."""

    def __array__(self) -> NDArray[Any]: ...


GridLike: TypeAlias = TextLike | Sequence[Any] | HasArray
"""Text, a path, a list of rows, an array, or a `Grid`."""

Free: TypeAlias = str | int | None
Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, init=False)
class Grid:
    """A grid of free and blocked cells. `str` gives rows of `.` and `#`."""

    rows: int
    columns: int
    _mask: bytes

    def __init__(self, grid: GridLike, *, free: Free = None, header: bool = False) -> None:
        """Reads `grid`. An array of numbers needs `free`, since either 0 or 1 may mean free.

        A path or bytes may hold a PNG or PBM picture, whose dark pixels are walls. With `header`,
        the first line of a text names its columns.
        """
        text = text_of(grid)
        if text is None:
            array = _free_cells(grid, free)
            (rows, columns), mask = array.shape, array.tobytes()
        else:
            characters = None if free is None else str(free)
            (rows, columns), mask = _native.read_grid(text, characters, bool(header), Watcher())
        vars(self).update(rows=rows, columns=columns, _mask=mask)

    @property
    def free_mask(self) -> Mask:
        """A read-only array that is true where a cell is free."""
        return mask_of(self._mask, self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.free_mask.astype(dtype or np.bool_, copy=bool(copy))

    def __str__(self) -> str:
        text = self._mask.translate(bytes.maketrans(b"\0\1", b"#.")).decode()
        return "\n".join(text[at : at + self.columns] for at in range(0, len(text), self.columns))

    def __repr__(self) -> str:
        rows = str(self).replace("\n", "/")
        return f"Grid({brief(rows)})"


def as_grid(grid: GridLike, free: Free) -> Grid:
    return grid if isinstance(grid, Grid) else Grid(grid, free=free)


def mask_of(flags: bytes, grid: Grid) -> Mask:
    return np.frombuffer(flags, np.bool_).reshape(grid.rows, grid.columns)


def text_of(grid: GridLike) -> bytes | None:
    """`grid` as text, if it is text or is made of characters."""
    if isinstance(grid, TEXT_TYPES):
        return content_of(grid)
    if hasattr(grid, "__array__"):
        array = np.asarray(grid)
        if array.dtype.kind not in "USO":
            return None
        grid = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if not isinstance(grid, Sequence):
        raise TypeError(f"a grid is text, a path, a list or an array, not {type(grid).__name__}")
    rows: Sequence[Any] = grid
    if not all(isinstance(row, Iterable) and all(isinstance(c, str) for c in row) for row in rows):
        return None
    return "\n".join("".join(row).rstrip("\r\n") for row in rows).encode()


def _free_cells(grid: GridLike, free: Free) -> Mask:
    try:
        array = np.asarray(grid)
    except ValueError:
        raise ValueError("the grid's rows differ in length") from None
    if array.ndim != 2 or not array.size:
        raise ValueError(f"a grid needs rows and columns, and this has the shape {array.shape}")
    if array.dtype.kind == "b":
        # NumPy takes any byte but 0 as true, and Pillow's one-bit pictures hold 0xFF.
        if array.view(np.uint8).max() > 1:
            array = array.view(np.uint8) != 0
        return array if free is None else np.asarray(array == _number(free))
    if array.dtype.kind not in "iuf":
        raise ValueError("a grid's cells must be all booleans, all numbers or all characters")
    if free is None:
        raise ValueError("say which number marks a free cell, as in free=0 or free=1")
    return np.asarray(array == _number(free))


def _number(free: str | int) -> int:
    if isinstance(free, str) and not free.isdecimal():
        raise ValueError(f"free must be a number for a grid of numbers, not {free!r}")
    return int(free)
