import numpy as np
import pytest
from gridwit import tiles

BOARD = [[4, 1, 2], [5, 0, 3]]


def draw(board):
    """Each tile is a plain colour with a white bar, and the blank is black."""
    colours = np.array([[0, 0, 0], [9, 1, 1], [1, 9, 1], [1, 1, 9], [9, 9, 1], [1, 9, 9]]) * 25
    bar = np.zeros((20, 20), bool)
    bar[8:12, 5:15] = True
    pixels = colours[np.kron(board, np.ones((20, 20), int))]
    pixels[np.kron(np.array(board) > 0, bar)] = 255
    return pixels.astype(np.uint8)


FINISHED = draw([[1, 2, 3], [4, 5, 0]])


def test_files_bytes_and_arrays_read_alike(tmp_path):
    pixels, path = draw(BOARD), tmp_path / "now.ppm"
    path.write_bytes(b"P6 60 40 255\n" + pixels.tobytes())
    rgba = np.dstack([pixels, np.full((40, 60), 255)])
    for picture in [pixels, pixels / 255, rgba, path, str(path), path.read_bytes()]:
        reading = tiles.read_picture(picture, size="2x3", finished=FINISHED)
        assert (reading.board.tolist(), reading.goal, reading.solvable) == (BOARD, "last", True)
    assert tiles.solve(reading.board, goal=reading.goal).moves == "RDLLU"


def test_corners_find_a_board_that_lies_on_its_side():
    picture = np.pad(np.rot90(draw(BOARD)), [(10, 10), (10, 10), (0, 0)])
    for corners in [[(10, 70), (10, 10), (50, 10), (50, 70)], "10,70 10,10 50,10 50,70"]:
        reading = tiles.read_picture(picture, size=(2, 3), finished=FINISHED, corners=corners)
        assert reading.board.tolist() == BOARD


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (b"4 1 2/5 0 3", "picture: this picture cannot be read"),
        (np.zeros((3, 40, 60)), r"shape \(3, 40, 60\)"),
        (np.full((40, 60), 200.0), "from 0 to 1"),
        (np.zeros((5, 5)), "too small"),
    ],
)
def test_a_bad_picture_is_refused_by_its_cause(picture, words):
    with pytest.raises(ValueError, match=words):
        tiles.read_picture(picture, size="2x3")
