"""A batch's distances so far, and the file that keeps them.

The file is an ordinary `.npy` array with an entry for each board, written in place as results come.
After the array, where NumPy does not look, stands a trailer that says which batch it is for:

    | "gridwit labels" | version: 2 | SHA-256 of boards, goal and metric: 32 | time limit: 8 |

For blocks, the digest covers the rules too.
"""

import hashlib
import io
import math
import os
import struct
from pathlib import Path
from typing import BinaryIO, Final

import numpy as np
from numpy.typing import NDArray

from ..tiles._batch import UNPROVEN, Boards, pack
from ..tiles._options import Options
from ._files import create, write_through

PENDING: Final = -3
"""In a stopped run's file, in place of a distance: the board has not been done yet."""

_ENTRY = np.dtype("<i4")
_TRAILER = struct.Struct("<14sH32sd")
_MAGIC = b"gridwit labels"
_VERSION = 1


class Labels:
    """The distances of a batch. With a path, each one is on disk before it counts as done."""

    def __init__(
        self,
        count: int,
        digest: bytes,
        time_limit: float | None,
        path: str | os.PathLike[str] | None,
    ) -> None:
        self.distances: NDArray[np.int32] = np.full(count, PENDING, _ENTRY)
        self._file: BinaryIO | None = None
        if path is None:
            return
        self._header = _header(count)
        self._digest = digest
        limit = math.inf if time_limit is None else time_limit
        if not os.path.exists(path):
            create(Path(path), b"".join([self._header, self.distances.data, self._trailer(limit)]))
        # `__exit__` closes it.
        self._file = open(path, "r+b")  # noqa: SIM115
        try:
            self._resume(self._file, path, limit)
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> "Labels":
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def record(self, indices: NDArray[np.intp], distances: NDArray[np.int32]) -> None:
        """Notes the distances of the boards at `indices`, which rise."""
        self.distances[indices] = distances
        if len(indices):
            first, last = int(indices[0]), int(indices[-1])
            self._write(first, self.distances[first : last + 1].tobytes())

    def _write(self, entry: int, content: bytes) -> None:
        if self._file:
            self._file.seek(len(self._header) + entry * _ENTRY.itemsize)
            write_through(self._file, content)

    def _trailer(self, limit: float) -> bytes:
        return _TRAILER.pack(_MAGIC, _VERSION, self._digest, limit)

    def _resume(self, file: BinaryIO, path: str | os.PathLike[str], limit: float) -> None:
        length = file.seek(0, os.SEEK_END)
        file.seek(max(length - _TRAILER.size, 0))
        magic, version, digest, earlier_limit = _TRAILER.unpack(file.read().rjust(_TRAILER.size))
        file.seek(0)
        fault = None
        if magic != _MAGIC:
            fault = "is cut short, or is not gridwit's"
        elif version != _VERSION:
            fault = f"is of version {version}, not {_VERSION}"
        elif digest != self._digest:
            fault = "is for other boards, or another goal or metric"
        elif (
            length != len(self._header) + self.distances.nbytes + _TRAILER.size
            or file.read(len(self._header)) != self._header
        ):
            fault = "is damaged"
        if fault:
            raise ValueError(f"{os.fspath(path)} {fault}: remove it, or name another output")
        self.distances[:] = np.frombuffer(file.read(self.distances.nbytes), _ENTRY)
        # The trailer's limit is the least that any unproven board has had.
        if limit > earlier_limit:
            unproven = np.flatnonzero(self.distances == UNPROVEN)
            self.record(unproven, np.full(len(unproven), PENDING, np.int32))
        if limit != earlier_limit:
            self._write(len(self.distances), self._trailer(limit))


def _header(count: int) -> bytes:
    header = io.BytesIO()
    fields = {"descr": _ENTRY.str, "fortran_order": False, "shape": (count,)}
    np.lib.format.write_array_header_1_0(header, fields)
    return header.getvalue()


def tile_digest(boards: Boards, options: Options) -> bytes:
    digest = hashlib.sha256(f"{boards.shape} {options.goal} {options.metric}\n".encode())
    digest.update(pack(boards).content)
    return digest.digest()


def block_digest(puzzles: list[str]) -> bytes:
    return hashlib.sha256("\n".join(puzzles).encode()).digest()
