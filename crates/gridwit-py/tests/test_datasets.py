"""Tables of boards, labelled goals, and pictures as grids."""

import gridwit
import pytest
from gridwit import stones, tiles

TABLE = "id,start,target,try\na,12/03,last,L\nb,12/33,last,\nc,10/23,first,R\n"
PAIR = "start = [1,2,3,0]\ngoal = [0,1,3,2]"


def test_each_row_keeps_its_goal_its_columns_and_its_place(tmp_path):
    path = tmp_path / "boards.csv"
    path.write_text(TABLE, encoding="utf-16")
    rows = tiles.solve_many(path, column="start", goal_column=3)
    assert [row.answer and row.answer.length for row in rows] == [1, None, 1]
    assert [row.goal for row in rows] == ["last", None, "first"]
    assert rows[1].extra == {"id": "b", "try": ""}
    assert rows[1].error.startswith("line 3, column 7: 3 appears twice")
    first, _, _ = tiles.read_many(path, column=2, goal_column="target", moves_column="try")
    assert first == tiles.Row(2, {"id": "a"}, tiles.Board("12/03"), "last", "L")


def test_a_table_gives_its_boards_wherever_many_are_read():
    assert tiles.distances("id,board\n7,103725846\n8,152740863").tolist() == [7, 9]
    assert tiles.read("7 1 2 0 3", column="2-5") == [tiles.Board("12/03")]
    assert tiles.read("0,1,2,3\n1,2,0,3", header=True) == [tiles.Board("12/03")]
    with pytest.warns(gridwit.Note, match="`header`"):
        tiles.read("0,1,2,3\n1,2,0,3")


@pytest.mark.filterwarnings("ignore:line 2 is taken as the goal")
def test_a_labelled_goal_is_used_or_refused_and_never_dropped():
    assert tiles.solve(PAIR).length == 2
    assert tiles.check(PAIR, "DR").solves
    assert tiles.solve_many("12/30\n01/32", pairs=True)[0].answer.length == 2
    for drops_it in (tiles.Board, tiles.read, tiles.distances):
        with pytest.raises(ValueError, match="its own goal"):
            drops_it(PAIR)
    assert tiles.Board(PAIR, goal="01/32") == tiles.Board("12/30")


def test_a_note_names_the_argument():
    with pytest.warns(gridwit.Note, match='size="2x2"'):
        tiles.Board("1\n0\n2\n3")
    with pytest.warns(gridwit.Note, match='free=" "'):
        stones.Grid("## \n ##")


def test_a_grid_may_be_a_picture_or_have_a_header():
    grid = stones.Grid("..#/#..")
    assert stones.Grid(b"P4 3 2\n\x20\x80") == grid
    assert stones.Grid("0,1,2\n0,0,1\n1,0,0", free=0, header=True) == grid
