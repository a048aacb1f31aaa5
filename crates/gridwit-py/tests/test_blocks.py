"""gridwit.blocks, against the command and against answers worked out by hand."""

import gridwit
import numpy as np
import pytest
from gridwit import blocks
from support import is_svg, records, repickled

JAM = "AA.B/...B/..../...."
HARD = "AABBCCDD/EEFFGGHH/IIJJKKLL/MMNNOO../........"
HARD_GOAL = "OONNMMLL/KKJJIIHH/GGFFEEDD/CCBBAA../........"


def test_a_board_may_take_any_form(tmp_path):
    (tmp_path / "jam.txt").write_text(JAM.replace("/", "\r\n"), encoding="utf-16")
    rows = JAM.split("/")
    cells = np.array([list(row) for row in rows])
    for board in [JAM, rows, cells, cells.astype("S1"), list(cells), tmp_path / "jam.txt"]:
        answer = blocks.solve(board)
        assert (answer.board, answer.game, answer.length) == (JAM, "rush-hour", 2)
    for board in [np.array([[0, 1], [0, 2]]), np.array([[0.0, 1], [0, 2]]), [[None, 1], [0, 2]]]:
        assert blocks.solve(board, goal="last").moves == (("1", "L"), ("2", "U"))
    with pytest.raises(TypeError, match="not int"):
        blocks.solve(7)


def test_an_answer_is_the_commands_record():
    (record,) = records("blocks", "solve", JAM, "--metric", "step")
    answer = blocks.solve(JAM, metric="step")
    assert [move._asdict() for move in answer.moves] == record["moves"]
    for name in ["board", "goal", "game", "rules", "metric", "solvable", "length", "stopped"]:
        assert getattr(answer, name) == record[name]
    assert repickled(answer) == answer
    assert is_svg(answer._repr_svg_())


def test_faults_and_notes_name_their_cause():
    with pytest.raises(ValueError, match="the argument `goal`"):
        blocks.solve("A../B..")
    with pytest.raises(ValueError, match="line 1, column 3"):
        blocks.solve("AA?/...")
    with pytest.raises(ValueError, match="metric"):
        blocks.solve(JAM, metric="single")
    with pytest.warns(gridwit.Note, match="do not touch"):
        blocks.solve("A.A.", goal=".A.A")


def test_a_limit_leaves_a_bound():
    answer = blocks.solve(HARD, goal=HARD_GOAL, optimal=True, time_limit=0.05)
    assert (answer.optimal, answer.stopped) == (False, "time")
    assert "stopped='time'" in repr(answer)
    with pytest.raises(MemoryError):
        blocks.census(HARD, goal=HARD_GOAL, memory=1_000_000)


def test_checks_hints_and_censuses():
    assert blocks.check(JAM, blocks.solve(JAM).moves, optimal=True).optimal
    assert blocks.check(JAM, ["A+1", ("B", "DD"), "A right"], optimal=True).excess == 1
    failed = blocks.check(JAM, "B+1 A+3")
    assert (bool(failed), failed.illegal_move, failed.reached) == (False, 2, "AA../...B/...B/....")
    hints = blocks.hint(JAM)
    assert [hint.distance for hint in hints.hints] == [1, 1, 2]
    assert "<table>" in hints._repr_html_()
    census = blocks.census("AA...", metric="step")
    assert (census.total, census.counts) == (4, (1, 1, 1, 1))


def test_levels_are_the_commands():
    levels = blocks.scrambles(game="rush-hour", distance=(3, 6), count=4, seed=2)
    flags = ["--game", "rush-hour", "--distance", "3..6", "--count", "4", "--seed", "2"]
    expected = records("blocks", "scramble", *flags)
    assert [level.board for level in levels] == [record["board"] for record in expected]
    lengths = blocks.distances(level.board for level in levels)
    assert lengths.tolist() == [level.length for level in levels]
    with pytest.raises(ValueError, match="farthest is at 1"):
        blocks.scrambles("AA..", distance=2)


def test_many_boards_are_labelled_in_one_call():
    reports = []
    labels = blocks.distances([JAM, "AABB/....", "..AA"], progress=reports.append)
    assert (labels.tolist(), labels.dtype) == ([2, blocks.UNSOLVABLE, 0], np.int32)
    assert reports[-1] == gridwit.Batch(3, 3)
    labels = blocks.distances(["A..", HARD], goals=["..A", HARD_GOAL], time_limit=0.2)
    assert labels.tolist() == [1, blocks.UNPROVEN]
    table = "board,goal,metric\nA../...,.../..A,step\nA../...,.../..A,slide\n"
    assert blocks.distances(table).tolist() == [3, 2]
    assert blocks.distances([]).tolist() == []


def test_a_bad_board_of_a_batch_is_named():
    with pytest.raises(ValueError, match=r"boards\[1\]: .*give its goal"):
        blocks.distances([JAM, "A../B.."])
    with pytest.raises(ValueError, match=r"line 2: .*give its goal"):
        blocks.distances(f"{JAM}\nA../B..")
    with pytest.raises(ValueError, match="2 boards but 1 goals"):
        blocks.distances([JAM, JAM], goals=[JAM])
