"""Boards from photographs and screenshots."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import SizeLike, as_size, content_of
from .._cell import Cell, cells_of
from .._service import call
from ._board import Board
from ._results import board_of

PictureLike: TypeAlias = str | bytes | os.PathLike[str] | ArrayLike
"""A file's path, its bytes, or pixels."""

CornersLike: TypeAlias = Sequence[Sequence[float]] | NDArray[Any] | str


@dataclass(frozen=True)
class PictureReading:
    """The board that a picture most likely shows."""

    board: Board
    goal: str
    """To pass to `solve`: `"last"`, unless the blank belongs elsewhere."""
    solvable: bool
    doubtful: tuple[Cell, ...]
    """The cells whose tiles may belong elsewhere."""
    likeliest_swap: tuple[Cell, ...]
    """The cells of the two tiles that are most easily taken for each other."""
    corners: tuple[tuple[float, float], ...]
    """The board's corners, moved to fit the seams between its tiles."""


def read_picture(
    picture: PictureLike,
    *,
    size: SizeLike,
    finished: PictureLike | None = None,
    corners: CornersLike | None = None,
    finished_corners: CornersLike | None = None,
) -> PictureReading:
    """Numbers the tiles in `picture` by their places in the `finished` one, or else by a guess.

    A picture is the path or the bytes of a PNG, JPEG or PNM file, or an array of rows of grey, RGB
    or RGBA pixels: whole numbers to 255, or floats to 1. Corners are four `(x, y)` in pixels,
    clockwise from the board's top left; without them, the board fills its picture.
    """
    record = call(
        "tiles/read_picture",
        None,
        picture=_file("picture", picture),
        size=as_size(size),
        finished=None if finished is None else _file("finished", finished),
        corners=_corners(corners),
        finished_corners=_corners(finished_corners),
    )
    return PictureReading(
        board_of(record),
        record["goal"],
        record["solvable"],
        cells_of(record["doubtful"]),
        cells_of(record["likeliest_swap"]),
        tuple((x, y) for x, y in record["corners"]),
    )


def _corners(corners: CornersLike | None) -> object:
    if corners is None or isinstance(corners, str):
        return corners
    return np.asarray(corners, float).tolist()


def _file(name: str, picture: PictureLike) -> bytes:
    """The picture as a file's bytes. Pixels become a PPM."""
    if isinstance(picture, str):
        with open(picture, "rb") as file:
            return file.read()
    if isinstance(picture, os.PathLike):
        return content_of(picture)
    if isinstance(picture, bytes | bytearray):
        return bytes(picture)
    # As an array, a Pillow image with a palette would give indices, not colours.
    convert = getattr(picture, "convert", None)
    pixels = np.asarray(convert("RGB") if convert else picture)
    if pixels.ndim == 2:
        pixels = np.stack([pixels] * 3, axis=-1)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or pixels.dtype.kind not in "uif":
        found = f"an array of {pixels.dtype} with the shape {pixels.shape}"
        raise ValueError(f"{name}: expected rows of grey, RGB or RGBA pixels, not {found}")
    white = 1 if pixels.dtype.kind == "f" else 255
    if not (pixels.size and pixels.min() >= 0 and pixels.max() <= white):
        raise ValueError(f"{name}: expected pixels of {pixels.dtype} from 0 to {white}")
    rgb = pixels[..., :3] if white == 255 else np.rint(pixels[..., :3] * 255)
    return b"P6 %d %d 255\n" % (rgb.shape[1], rgb.shape[0]) + bytes(rgb.astype(np.uint8).tobytes())
