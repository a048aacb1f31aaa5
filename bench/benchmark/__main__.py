"""The benchmark's command line. Each suite is a module with `add_arguments` and `run`."""

import argparse
import importlib
import sys

from .programs import BenchmarkError

SUITES = [
    "tiles",
    "proofs",
    "pushes",
    "census",
    "grading",
    "datasets",
    "blocks",
    "stones",
    "large",
    "python",
    "web",
]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bench/run", description="Times gridwit beside its peers."
    )
    suites = parser.add_subparsers(required=True, metavar="SUITE")
    for name in SUITES:
        suite = importlib.import_module(f".{name}", __package__)
        arguments = suites.add_parser(name, help=suite.__doc__, description=suite.__doc__)
        suite.add_arguments(arguments)
        arguments.set_defaults(run=suite.run)
    options = parser.parse_args()
    try:
        options.run(options)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


main()
