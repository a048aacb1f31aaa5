"""Sliding puzzles: the shortest solution, or why there is none.

>>> from gridwit import tiles
>>> tiles.solve([[4, 1, 2], [5, 0, 3]]).moves
'RDLLU'

A board is text in any form that the command reads, a `pathlib.Path`, nested lists or an array.
Options have one meaning wherever they appear:

- `goal`: `"last"`, `"first"`, `"snail"`, or a board, whose tiles may repeat or be `"*"`
- `size`: the shape of a flat list that is not square, as `(2, 3)` or `"2x3"`
- `blank`: what stands for the blank, where the board does not show it
- `metric`: `"single"`, or `"multi"` to count a push of several tiles in line as one move
- `letters`: whose direction U, D, L and R name: the `"tile"`'s or the `"blank"`'s
- `optimal`: go on, on a board of any size, until the answer is proven shortest
- `time_limit`: seconds for each board
- `threads`: 0 is every core
- `memory`: the most bytes that tables may take
- `progress`: `True` for a status line, or a function to call with each `gridwit.Progress`
"""

from ._batch import UNPROVEN, UNSOLVABLE, distances, optimal_moves
from ._board import Board, read
from ._check import check, grade
from ._many import Row, read_many, solve_many
from ._options import Letters, Metric, Phasing
from ._pddl import Plan, check_plan, plan
from ._picture import PictureReading, read_picture
from ._results import Answer, Census, Check, Hint, Hints, Solutions
from ._review import Loss, Phase, Review, review
from ._scramble import census_list, scramble, scrambles
from ._solve import all, census, hint, solve
from ._text import BoardLike

__all__ = [
    "UNPROVEN",
    "UNSOLVABLE",
    "Answer",
    "Board",
    "BoardLike",
    "Census",
    "Check",
    "Hint",
    "Hints",
    "Letters",
    "Loss",
    "Metric",
    "Phase",
    "Phasing",
    "PictureReading",
    "Plan",
    "Review",
    "Row",
    "Solutions",
    "all",
    "census",
    "census_list",
    "check",
    "check_plan",
    "distances",
    "grade",
    "hint",
    "optimal_moves",
    "plan",
    "read",
    "read_many",
    "read_picture",
    "review",
    "scramble",
    "scrambles",
    "solve",
    "solve_many",
]
