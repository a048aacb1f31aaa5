"""Seeded stone grids: families that are hard for matchers in different ways."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from .programs import ROOT

FOLDER = ROOT / "target" / "bench" / "stones"
FREE, WALL = b".#"

# A square grid's cells in row order, from its side and a source of chance.
Family = Callable[[int, Random], bytearray]


def _filled(side: int, cell: int) -> bytearray:
    return bytearray([cell]) * (side * side)


def _open(side: int, _: Random) -> bytearray:
    return _filled(side, FREE)


def _scattered(percent: int, side: int, rng: Random) -> bytearray:
    """Each cell is a wall with the same chance."""
    chance, draw = percent / 100, rng.random
    return bytearray(WALL if draw() < chance else FREE for _ in range(side * side))


def _maze(side: int, rng: Random) -> bytearray:
    """A perfect maze, dug depth first."""
    cells = _filled(side, WALL)
    cells[0] = FREE
    path = [(0, 0)]
    while path:
        row, column = path[-1]
        rooms = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
        undug = [
            (r, c)
            for r, c in rooms
            if 0 <= r < side and 0 <= c < side and cells[r * side + c] == WALL
        ]
        if undug:
            r, c = rng.choice(undug)
            cells[r * side + c] = cells[(r + row) // 2 * side + (c + column) // 2] = FREE
            path.append((r, c))
        else:
            path.pop()
    return cells


def _corridor(side: int, _: Random) -> bytearray:
    """One lane that winds along every other row."""
    cells = _filled(side, FREE)
    for row in range(1, side, 2):
        cells[row * side : (row + 1) * side] = bytes([WALL]) * side
        cells[row * side + (side - 1 if row % 4 == 1 else 0)] = FREE
    return cells


def _add_walls(
    cells: bytearray, side: int, area: tuple[range, range], colour: int, count: int, rng: Random
) -> None:
    """Blocks `count` free cells of one chequerboard colour within these rows and columns."""
    while count > 0:
        row, column = rng.choice(area[0]), rng.choice(area[1])
        if (row + column) % 2 == colour and cells[row * side + column] == FREE:
            cells[row * side + column] = WALL
            count -= 1


def _balanced(side: int, rng: Random) -> bytearray:
    """5% walls, equally many on each colour."""
    cells = _filled(side, FREE)
    for colour in (0, 1):
        _add_walls(cells, side, (range(side), range(side)), colour, side * side // 40, rng)
    return cells


def _blocks(side: int, rng: Random) -> bytearray:
    """8x8 regions, each with a few walls on one colour, which alternates by region."""
    cells = _filled(side, FREE)
    bands = [range(side * band // 8, side * (band + 1) // 8) for band in range(8)]
    for down, rows in enumerate(bands):
        for across, columns in enumerate(bands):
            _add_walls(cells, side, (rows, columns), (down + across) % 2, side // 32, rng)
    return cells


def _dipole(side: int, rng: Random) -> bytearray:
    """Walls on one colour in the top half, and as many on the other below."""
    cells = _filled(side, FREE)
    for colour, rows in enumerate([range(side // 2), range(side // 2, side)]):
        _add_walls(cells, side, (rows, range(side)), colour, side // 4, rng)
    return cells


def _patterned(period: int, gaps: float, side: int, rng: Random) -> bytearray:
    """2% walls, and every `period`th diagonal but for a share of `gaps`."""
    cells = _scattered(2, side, rng)
    for row in range(side):
        for column in range((row + 1) % period, side, period):
            if rng.random() >= gaps:
                cells[row * side + column] = WALL
    return cells


FAMILIES: dict[str, Family] = {
    "open": _open,
    **{f"walls{percent}": partial(_scattered, percent) for percent in (1, 5, 10, 20, 30, 40)},
    "maze": _maze,
    "corridor": _corridor,
    "balanced": _balanced,
    "blocks": _blocks,
    "dipole": _dipole,
}
PATTERNS: dict[str, tuple[int, Family]] = {
    "chequerboard": (8, partial(_patterned, 2, 0)),
    "honeycomb": (6, partial(_patterned, 3, 0)),
    "leaky-chequerboard": (8, partial(_patterned, 2, 0.0005)),
    "leaky-honeycomb": (6, partial(_patterned, 3, 0.0005)),
}
"""Families with few odd cycles or none, when a cell has so many neighbours."""


def _write(path: Path, lines: list[bytearray]) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(b"\n".join([f"{len(lines)} {len(lines)}".encode(), *lines, b""]))
    draft.replace(path)


def _make(path: Path, family: str, side: int, seed: int, transposed: bool) -> None:
    draw = PATTERNS[family][1] if family in PATTERNS else FAMILIES[family]
    cells = draw(side, Random(f"{family} {seed}"))
    if transposed:
        _write(path, [cells[column::side] for column in range(side)])
    else:
        _write(path, [cells[row * side : (row + 1) * side] for row in range(side)])


def grid_file(family: str, side: int, seed: int, transposed: bool = False) -> Path:
    """A file that holds the grid under its size line. It is made once and kept."""
    path = FOLDER / f"{family}-{side}-{seed}{'-transposed' * transposed}.txt"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        # In another process, since this one's memory counts towards that of each program it times.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as maker:
            maker.submit(_make, path, family, side, seed, transposed).result()
    return path
