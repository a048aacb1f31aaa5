"""Problems and plans in PDDL. Each is text, or the `pathlib.Path` of its file."""

from dataclasses import dataclass

from .._arguments import Seconds, TextLike, content_of
from .._progress import ProgressLike, Watcher
from .._service import Record, call
from ._options import Options
from ._results import Answer, Check, answer_of, board_of, check_of


@dataclass(frozen=True)
class Plan:
    """The answer to a PDDL problem."""

    answer: Answer
    plan: str | None
    """An action a line; `None` if the problem is unsolvable."""


def plan(
    problem: TextLike,
    *,
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Plan:
    """Solves an n-puzzle `problem`, as `solve` would its board."""
    options = Options("last", "single", time_limit, threads, memory, optimal=optimal)
    record = _ask("tiles/plan", options, progress, problem=content_of(problem))
    return Plan(answer_of(record, board_of(record)), record["plan"])


def check_plan(
    problem: TextLike,
    plan: TextLike,
    *,
    optimal: bool = False,
    time_limit: Seconds | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: ProgressLike = False,
) -> Check:
    """Replays a planner's `plan`, as `check` does moves."""
    options = Options("last", "single", time_limit, threads, memory, optimal=optimal)
    texts = {"problem": content_of(problem), "plan": content_of(plan)}
    record = _ask("tiles/check_plan", options, progress, **texts)
    return check_of(record, board_of(record))


def _ask(operation: str, options: Options, progress: ProgressLike, **texts: bytes) -> Record:
    """Leaves out the goal, since a problem has its own."""
    fields = {name: value for name, value in vars(options).items() if name != "goal"}
    with Watcher(progress) as watcher:
        return call(operation, watcher, **fields, **texts)
