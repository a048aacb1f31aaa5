"""Grades, reviews, and what datasets are made of."""

import gridwit
import numpy as np
import pytest
from gridwit import tiles
from support import records, repickled, true_distances

BOARD = "4 1 2/5 0 3"


def test_each_attempt_is_graded_in_its_place():
    attempts = ["LRRDLLU", [5, 4, 1], "LURRD", "no idea", None, float("nan")]
    checks = tiles.grade(np.array([[[4, 1, 2], [5, 0, 3]]] * 6), attempts)
    assert [(check.solves, check.shortest, check.remaining) for check in checks] == [
        (True, 5, 0),
        *[(False, 5, remaining) for remaining in (2, 6, 5, 5, 5)],
    ]
    assert checks[2].solves_with_other_letters
    assert [bool(check.unreadable) for check in checks] == [False] * 3 + [True, False, False]
    assert tiles.check(BOARD, "RDL").remaining == 2
    assert tiles.grade([], []) == []
    with pytest.raises(ValueError, match=r"boards\[1\]: .*appears twice"):
        tiles.grade([BOARD, "1 1/2 0"], ["R", "R"])
    with pytest.raises(ValueError, match="2 boards, but moves for 1"):
        tiles.grade([BOARD, BOARD], ["R"])


def test_a_table_of_attempts_keeps_its_other_columns(tmp_path):
    path = tmp_path / "attempts.csv"
    path.write_text("id,board,aim,answer\na,1 0/2 3,first,R\nb,1 2/0 3,last,D\n", encoding="utf-16")
    checks = tiles.grade(path, goal_column="aim", moves_column="answer")
    assert [(check.extra["id"], check.goal, check.remaining) for check in checks] == [
        ("a", "first", 0),
        ("b", "last", 2),
    ]
    assert repickled(checks) == checks


def test_a_review_is_the_commands():
    review = tiles.review(BOARD, "LRRDLLU", phases="fringes")
    (record,) = records("tiles", "review", BOARD, "--moves", "LRRDLLU", "--phases", "fringes")
    assert review.distances == (5, 6, 5, 4, 3, 2, 1, 0)
    assert [vars(loss) for loss in review.losses] == record["losses"]
    assert [vars(phase) for phase in review.phases] == record["phases"]
    assert repickled(review) == review
    assert "<td>column 1</td>" in review._repr_html_()


@pytest.mark.parametrize("letters", ["tile", "blank"])
@pytest.mark.parametrize("metric", ["single", "multi"])
def test_steps_and_tile_numbers_are_the_commands(metric, letters):
    answer = tiles.solve("8 6 7/2 5 4/3 0 1", metric=metric, letters=letters)
    flags = ["--metric", metric, "--steps", "--tile-numbers"]
    (record,) = records("tiles", "solve", str(answer.board), *flags)
    assert [list(board.tiles) for board in answer.steps] == record["steps"]
    assert list(answer.tile_numbers) == record["tile_numbers"]
    assert tiles.solve("2 1/3 0").steps is None


def after(board, letter):
    """The board after the blank's move, or None."""
    row, column = np.argwhere(board == 0)[0]
    to = (row + "U.D".find(letter) - 1, column) if letter in "UD" else None
    to = to or (row, column + "L.R".find(letter) - 1)
    if not (0 <= to[0] < board.shape[0] and 0 <= to[1] < board.shape[1]):
        return None
    board = board.copy()
    board[row, column], board[to] = board[to], 0
    return board


@pytest.mark.parametrize("size", ["2x3", "3x5"])
def test_the_mask_marks_the_moves_that_get_nearer(size):
    boards = tiles.scrambles(size, 4, distance=range(22), seed=1)
    mask = tiles.optimal_moves(boards, letters="blank")
    for board, distance, row in zip(boards, tiles.distances(boards), mask, strict=True):
        nexts = [after(board, letter) for letter in "UDLR"]
        assert row.tolist() == [
            it is not None and tiles.solve(it).length < distance for it in nexts
        ]
    assert (tiles.optimal_moves(boards) == mask[:, [1, 0, 3, 2]]).all()
    assert not tiles.optimal_moves(tiles.scrambles(size, 5, unsolvable=True)).any()
    assert tiles.optimal_moves([]).shape == (0, 4)


def test_a_range_is_the_commands_and_may_run_out():
    boards = tiles.scrambles("3x3", 3, distance=range(5, 8), seed=2)
    flags = ["--size", "3x3", "--count", "3", "--distance", "5..7", "--seed", "2"]
    assert boards.reshape(9, 9).tolist() == [
        it["tiles"] for it in records("tiles", "scramble", *flags)
    ]
    with pytest.warns(gridwit.Note, match="only 12 different"):
        assert len(tiles.scrambles("2x2", 10**12, unique=True)) == 12
    with pytest.raises(ValueError, match="steps of 1"):
        tiles.scrambles("3x3", 1, distance=range(0, 9, 2))


def test_a_census_lists_every_board():
    boards, distances = tiles.census_list("2x3", goal="first")
    listed = dict(zip(map(tuple, boards.reshape(-1, 6).tolist()), distances.tolist(), strict=True))
    assert listed == true_distances(tuple(range(6)), 3)
