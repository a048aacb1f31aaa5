"""Sliding blocks: Klotski, Rush Hour, and numbered tiles with walls or several blanks.

>>> from gridwit import blocks
>>> blocks.solve("AA.B/...B/....")
Answer(length=2, optimal=True, moves='B:D A:RR')

A board is text in any form that the command reads, a `pathlib.Path`, a list of rows or an array.
Options have one meaning wherever they appear:

- `goal`: a board in which `.` is anything, or `"last"` for numbered tiles
- `game`: `"klotski"` or `"rush-hour"`, which sets the goal, the rules and the metric. With neither
  game nor goal, a board of either is recognised, and any other is refused.
- `rules`: `"free"`, or `"axis"` if a piece slides only along its length
- `metric`: a move is one `"step"`, any `"slide"` in a line, or any `"path"` of one piece
- `optimal`: go on until the answer is proven shortest, on numbered tiles too
- `time_limit`: seconds for each board
- `threads`: 0 is every core
- `memory`: the most bytes that searches may take
- `progress`: `True` for a status line, or a function to call with each `gridwit.Progress`
"""

from ._batch import UNPROVEN, UNSOLVABLE, distances
from ._options import BoardLike, Game, Metric, Rules
from ._results import Answer, Census, Check, Hint, Hints, Move
from ._solve import census, check, hint, scrambles, solve

__all__ = [
    "UNPROVEN",
    "UNSOLVABLE",
    "Answer",
    "BoardLike",
    "Census",
    "Check",
    "Game",
    "Hint",
    "Hints",
    "Metric",
    "Move",
    "Rules",
    "census",
    "check",
    "distances",
    "hint",
    "scrambles",
    "solve",
]
