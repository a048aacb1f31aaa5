"""Every form of one board as text or as lists, which the library's reader then judges."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from .. import _native
from .._arguments import TEXT_TYPES, SizeLike, TextLike, as_size, content_of

_NAMED_GOALS = ("last", "first", "snail")


class HasToList(Protocol):
    """A `Board`, an array of NumPy's, or one like it."""

    def tolist(self) -> Any: ...


BoardLike: TypeAlias = TextLike | Sequence[Any] | HasToList
"""Text, a path, a flat or nested list, an array, or a `Board`."""

Blank: TypeAlias = str | int | None

Spec: TypeAlias = str | int | None
"""A column: its name, its position from 1, or a range such as `"2-17"`."""


def reading(size: SizeLike | None, blank: Blank) -> dict[str, object]:
    """The fields of a request that say how to read its boards."""
    shape = None if size is None else as_size(size)
    return {"size": shape, "blank": None if blank is None else str(blank)}


def as_field(source: BoardLike) -> bytes | list[object]:
    if isinstance(source, TEXT_TYPES):
        return content_of(source)
    items = _as_list(source)
    if items is None:
        raise TypeError(f"a board is text, a path, a list or an array, not {type(source).__name__}")
    return [
        _tile(item) if (row := _as_list(item)) is None else [_tile(tile) for tile in row]
        for item in items
    ]


def as_goal(goal: BoardLike, size: SizeLike | None = None, blank: Blank = None) -> str:
    """The goal as the command prints it."""
    if isinstance(goal, str) and goal in _NAMED_GOALS:
        return goal
    try:
        return _native.read_goal(reading(size, blank) | {"goal": as_field(goal)})
    except ValueError as error:
        raise ValueError(f"goal: {error}") from None


def _as_list(value: object) -> Sequence[object] | None:
    if hasattr(value, "tolist"):
        value = value.tolist()
    return value if isinstance(value, Sequence) and not isinstance(value, str | bytes) else None


def _tile(value: object) -> int | str | None:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, int | str | None) and not isinstance(value, bool):
        return value
    raise ValueError(f"a tile is a whole number, not {value!r:.60}")
