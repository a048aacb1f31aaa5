"""Grading attempts beside solving their boards, and reviews of long solutions."""

import argparse
import random
import statistics
from collections.abc import Container

from . import boards, report
from .programs import BenchmarkError, gridwit, timed

OPPOSITE = str.maketrans("UDLR", "DURL")
REVIEW_MOVES = 150
REVIEWS = 10
STEPS = {"U": -4, "D": 4, "L": -1, "R": 1}
STAGES: dict[str, list[Container[int]]] = {
    "rows": [range(1, 5), range(1, 9), range(16)],
    "fringes": [{1, 2, 3, 4, 5, 9, 13}, {*range(1, 11), 13, 14}, range(16)],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=["attempts", "reviews"], help="one part alone")
    parser.add_argument("--attempts", type=int, default=20_000, help="4x4 boards to grade")
    parser.add_argument("--threads", default="2", help="for gridwit (default: 2)")


def run(options: argparse.Namespace) -> None:
    timed([gridwit(), "tables", "build", "4x4"])
    flags = ["--letters", "blank", "--json", "--threads", options.threads]
    if options.only != "reviews":
        time_attempts(options.attempts, flags)
    if options.only != "attempts":
        timed([gridwit(), "tables", "build", "4x4", "--metric", "multi"])
        report.heading(f"a {REVIEW_MOVES}-move review", "phases", "median", "worst")
        generator, sample = random.Random(4), boards.seeded(4, 4, REVIEWS, seed=4)
        for phases in STAGES:
            solutions = [(board, staged_solution(board, phases, generator)) for board in sample]
            for metric in ["single", "multi"]:
                choices = ["--metric", metric, "--phases", phases, *flags]
                times = [time_review(board, moves, choices) for board, moves in solutions]
                figures = map(report.duration, [statistics.median(times), max(times)])
                report.row(metric, phases, *figures)


def after(board: boards.Board, moves: str) -> boards.Board:
    """The board after these legal moves of the blank."""
    tiles = list(board.tiles)
    for move in moves:
        blank = tiles.index(0)
        tiles[blank], tiles[blank + STEPS[move]] = tiles[blank + STEPS[move]], 0
    return boards.Board(4, tuple(tiles))


def wander(board: boards.Board, steps: int, generator: random.Random) -> str:
    """Legal random moves of the blank, none straight back."""
    blank, moves = board.tiles.index(0), ""
    while len(moves) < steps:
        move = generator.choice("UDLR")
        cell = blank + STEPS[move]
        is_legal = 0 <= cell < 16 and (move in "UD" or cell // 4 == blank // 4)
        if is_legal and not moves.endswith(move.translate(OPPOSITE)):
            blank, moves = cell, moves + move
    return moves


def attempt(kind: int, board: boards.Board, solution: str, generator: random.Random) -> str:
    """Kinds 0 and 1 solve the board."""
    place = generator.randrange(len(solution))
    walk = wander(board, len(solution), generator)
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


def staged_solution(board: boards.Board, phases: str, generator: random.Random) -> str:
    """Wanders among random boards, the dearest to measure, then takes one phase at a time."""
    moves = wander(board, 50, generator)
    for placed in STAGES[phases]:
        goal = " ".join(str(tile) if tile in placed else "*" for tile in [*range(1, 16), 0])
        flags = ["--goal", goal, "--letters", "blank", "--json"]
        reached = timed([gridwit(), "tiles", "solve", str(after(board, moves)), *flags])
        moves += reached.records()[0]["moves"]
    detour = wander(board, (REVIEW_MOVES + 1 - len(moves)) // 2, generator)
    return detour + detour[::-1].translate(OPPOSITE) + moves


def time_review(board: boards.Board, moves: str, flags: list[str]) -> float:
    review = timed([gridwit(), "tiles", "review", str(board), "--moves", moves, *flags])
    (record,) = review.records()
    if not record["proven"] or record["excess"] != sum(it["cost"] for it in record["losses"]):
        raise BenchmarkError(f"the review of {board} does not add up")
    return review.seconds
