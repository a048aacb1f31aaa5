"""Compares the package's public names and signatures with api/python.txt."""

import dataclasses
import functools
import inspect
import os
from pathlib import Path

import gridwit
from gridwit import blocks, cluster, duel, stones, tables, tiles

SNAPSHOT = Path(__file__).resolve().parents[3] / "api" / "python.txt"


def signature(function):
    """Without annotations, whose text changes with the versions of Python and NumPy."""
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return found.replace(parameters=parameters, return_annotation=found.empty)


def members(kind):
    is_record = dataclasses.is_dataclass(kind)
    if "__init__" in vars(kind) and not (is_record and kind.__dataclass_params__.init):
        yield str(signature(kind))
    fields = [field.name for field in dataclasses.fields(kind)] if is_record else []
    yield from (f".{name}" for name in getattr(kind, "_fields", fields) if name[0] != "_")
    for name, member in vars(kind).items():
        if name[0] != "_" and inspect.isfunction(member):
            yield f".{name}{signature(member)}"
        elif name[0] != "_" and isinstance(member, property | functools.cached_property):
            yield f".{name}"


def describe(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isfunction(value):
            yield f"{path}{signature(value)}"
        elif isinstance(value, int):
            yield f"{path} = {value}"
        else:
            yield path
            if inspect.isclass(value):
                yield from (path + member for member in members(value))


def test_the_package_is_as_released():
    modules = [gridwit, blocks, cluster, duel, stones, tables, tiles]
    lines = sorted(line for module in modules for line in describe(module))
    if os.environ.get("UPDATE_EXPECT"):
        SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == SNAPSHOT.read_text(encoding="utf-8").splitlines()
