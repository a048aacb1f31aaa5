"""PDDL against pyperplan, which is under the GPL and so is only ever run as a separate program."""

import random
import subprocess
import sys

import pytest
from gridwit import tiles
from support import command

DOMAIN = """(define (domain n-puzzle) (:requirements :strips :typing) (:types position tile)
  (:predicates (at ?t - tile ?p - position) (neighbor ?p ?q - position) (empty ?p - position))
  (:action move :parameters (?t - tile ?from ?to - position)
    :precondition (and (at ?t ?from) (empty ?to) (neighbor ?from ?to) NOW)
    :effect (and (at ?t ?to) (empty ?from) (not (at ?t ?from)) (not (empty ?to)))))"""


def problem_of(board, seed, placed):
    """With positions and facts in a random order, and a goal for the first `placed` tiles."""
    generator, cells = random.Random(seed), range(len(board.tiles))
    names = [f"p{number}" for number in generator.sample(cells, len(cells))]
    spots = [divmod(cell, board.columns) for cell in cells]
    facts = [
        f"(at t{t} {p})" if t else f"(empty {p})" for t, p in zip(board.tiles, names, strict=True)
    ]
    facts += [
        f"(neighbor {names[a]} {names[b]})"
        for a in cells
        for b in cells
        if abs(spots[a][0] - spots[b][0]) + abs(spots[a][1] - spots[b][1]) == 1
    ]
    generator.shuffle(facts)
    objects = f"{' '.join(names)} - position {' '.join(f't{t}' for t in cells[1:])} - tile"
    goal = " ".join(f"(at t{cell + 1} {names[cell]})" for cell in range(placed))
    return f"""(define (problem p) (:domain n-puzzle) (:objects {objects})
        (:init {" ".join(facts)}) (:goal (and {goal})))"""


def pyperplan(folder, domain, problem):
    """A shortest plan, or None."""
    folder.mkdir()
    (folder / "domain.pddl").write_text(domain)
    (folder / "problem.pddl").write_text(problem)
    arguments = ["-m", "pyperplan", "--search", "bfs", "domain.pddl", "problem.pddl"]
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    plan = folder / "problem.pddl.soln"
    return plan.read_text() if plan.exists() else None


def is_valid(folder, problem, plan):
    """Whether pyperplan reaches the goal when it may take only the plan's actions, in order."""
    actions = [line.strip("()").split()[1:] for line in plan.splitlines() if line[0] == "("]
    step = "(script ?now ?next - step ?t - tile ?from ?to - position) (now ?s - step)"
    domain = (
        DOMAIN.replace("position tile)", "position tile step)")
        .replace("(:predicates", f"(:predicates {step}")
        .replace(":parameters (", ":parameters (?now ?next - step ")
        .replace("NOW", "(now ?now) (script ?now ?next ?t ?from ?to)")
        .replace(":effect (and", ":effect (and (now ?next) (not (now ?now))")
    )
    script = " ".join(f"(script s{n} s{n + 1} {' '.join(it)})" for n, it in enumerate(actions))
    steps = " ".join(f"s{n}" for n in range(len(actions) + 1))
    problem = (
        problem.replace("(:objects", f"(:objects {steps} - step")
        .replace("(:init", f"(:init (now s0) {script}")
        .replace("(:goal (and", f"(:goal (and (now s{len(actions)})")
    )
    return pyperplan(folder, domain, problem) is not None


@pytest.mark.parametrize(
    ("size", "distance", "placed"), [("2x3", 14, 5), ("3x2", 9, 5), ("3x3", 10, 8), ("3x3", 12, 3)]
)
def test_each_accepts_the_others_plan(tmp_path, size, distance, placed):
    problem = problem_of(tiles.scramble(size, distance=distance, seed=1), distance, placed)
    theirs = pyperplan(tmp_path / "plan", DOMAIN.replace("NOW", ""), problem)
    check = tiles.check_plan(problem, theirs, optimal=True)
    assert (check.solves, check.optimal, check.length) == (True, True, len(theirs.splitlines()))

    ours = command("tiles", "solve", "--plan", stdin=problem).stdout
    assert ours == f"{tiles.plan(problem).plan}; cost = {check.length} (unit cost)\n"
    assert is_valid(tmp_path / "ours", problem, ours)


def test_both_refuse_a_broken_plan_and_an_unsolvable_problem(tmp_path):
    problem = problem_of(tiles.Board("4 1 2/5 0 3"), 1, 5)
    first, second, third, *rest = tiles.plan(problem).plan.splitlines(keepends=True)
    broken = "".join([first, third, second, *rest])
    check = tiles.check_plan(problem, broken)
    assert (check.solves, check.illegal_move, check.remaining) == (False, 2, 4)
    assert not is_valid(tmp_path / "broken", problem, broken)

    stuck = problem_of(tiles.Board("2 1 3/4 5 0"), 1, 5)
    assert tiles.plan(stuck).plan is None
    assert pyperplan(tmp_path / "stuck", DOMAIN.replace("NOW", ""), stuck) is None
    with pytest.raises(ValueError, match=r"line 1, column 1: .*never closed"):
        tiles.plan(problem[:-1])
