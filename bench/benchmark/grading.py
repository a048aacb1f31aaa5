"""Grading attempts beside solving their boards, and reviews of long solutions."""

import argparse
import random
import statistics

from . import boards, report
from .programs import BenchmarkError, gridwit, timed

OPPOSITE = str.maketrans("UDLR", "DURL")
REVIEW_MOVES = 150
REVIEWS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=["attempts", "reviews"], help="one part alone")
    parser.add_argument("--attempts", type=int, default=20_000, help="4x4 boards to grade")
    parser.add_argument("--threads", default="0", help="for gridwit (default: every core)")


def run(options: argparse.Namespace) -> None:
    timed([gridwit(), "tables", "build", "4x4"])
    flags = ["--letters", "blank", "--json", "--threads", options.threads]
    if options.only != "reviews":
        time_attempts(options.attempts, flags)
    if options.only != "attempts":
        timed([gridwit(), "tables", "build", "4x4", "--metric", "multi"])
        report.heading(f"a {REVIEW_MOVES}-move review", "phases", "median", "worst")
        for metric in ["single", "multi"]:
            for phases in ["rows", "fringes"]:
                times = time_reviews(["--metric", metric, "--phases", phases, *flags])
                figures = map(report.duration, [statistics.median(times), max(times)])
                report.row(metric, phases, *figures)


def wander(board: boards.Board, steps: int, generator: random.Random) -> tuple[str, boards.Board]:
    """Legal random moves of the blank, none straight back, and the board after them."""
    tiles, moves = list(board.tiles), ""
    while len(moves) < steps:
        blank, move = tiles.index(0), generator.choice("UDLR")
        cell = blank + {"U": -4, "D": 4, "L": -1, "R": 1}[move]
        is_legal = 0 <= cell < 16 and (move in "UD" or cell // 4 == blank // 4)
        if is_legal and not moves.endswith(move.translate(OPPOSITE)):
            tiles[blank], tiles[cell], moves = tiles[cell], 0, moves + move
    return moves, boards.Board(4, tuple(tiles))


def attempt(kind: int, board: boards.Board, solution: str, generator: random.Random) -> str:
    """Kinds 0 and 1 solve the board."""
    place = generator.randrange(len(solution))
    walk, _ = wander(board, len(solution), generator)
    return [
        solution,
        walk[:3] + walk[2::-1].translate(OPPOSITE) + solution,
        solution[:place],
        solution[:place] + solution[place].translate(OPPOSITE) + solution[place + 1 :],
        solution.translate(OPPOSITE),
        walk,
        walk[:place],
        "I could not solve this one",
    ][kind]


def time_attempts(count: int, flags: list[str]) -> None:
    generator, sample = random.Random(3), boards.seeded(4, 4, count, seed=3)
    solved = timed([gridwit(), "tiles", "solve", *flags], boards.as_text(sample))
    answers = solved.records()
    report.heading(f"{count:,} random 4x4 boards", "whole process", "against solving")
    report.row("solving them", report.duration(solved.seconds), "")
    for label, kinds in [("mixed attempts", range(8)), ("every attempt a random walk", [5])]:
        chosen = generator.choices(kinds, k=count)
        rows = (
            f"{board},{attempt(kind, board, answer['moves'], generator)}\n"
            for kind, board, answer in zip(chosen, sample, answers, strict=True)
        )
        table = "board,moves\n" + "".join(rows)
        graded = timed([gridwit(), "tiles", "check", *flags], table, statuses=[1])
        for kind, answer, grade in zip(chosen, answers, graded.records(), strict=True):
            is_right = (grade["solves"], grade["shortest"]) == (kind < 2, answer["length"])
            if not is_right or grade["remaining"] is None:
                raise BenchmarkError(f"the attempt on line {grade['line']} is graded wrongly")
        ratio = f"{graded.seconds / solved.seconds:.2f}"
        report.row(f"grading, {label}", report.duration(graded.seconds), ratio)


def time_reviews(flags: list[str]) -> list[float]:
    """Each solution wanders among random boards, the dearest to measure, and then goes home."""
    generator, times = random.Random(4), []
    for board in boards.seeded(4, 4, REVIEWS, seed=4):
        moves = ""
        while len(moves) != REVIEW_MOVES + board.manhattan() % 2:
            walk, end = wander(board, generator.randrange(90, 105), generator)
            home = timed([gridwit(), "tiles", "solve", "--letters", "blank", "--json", str(end)])
            moves = walk + home.records()[0]["moves"]
        review = timed([gridwit(), "tiles", "review", str(board), "--moves", moves, *flags])
        (record,) = review.records()
        if not record["proven"] or record["excess"] != sum(it["cost"] for it in record["losses"]):
            raise BenchmarkError(f"the review of {board} does not add up")
        times.append(review.seconds)
    return times
