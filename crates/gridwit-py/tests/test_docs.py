"""The examples in the docs and docstrings."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import gridwit
import pytest
from gridwit import duel, stones, tiles

DOCS = Path(__file__).resolve().parents[3] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "module", [gridwit.blocks, duel, stones, tiles], ids=lambda module: module.__name__
)
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_the_readme():
    for script in blocks("../README.md", "python"):
        subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("page", ["python.md", "datasets.md"])
def test_a_page_of_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


def test_the_cluster_page(loopback, tmp_path):
    for script, output in zip(
        blocks("cluster.md", "python"), blocks("cluster.md", "text"), strict=True
    ):
        (tmp_path / "example.py").write_text(script, encoding="utf-8")
        run = subprocess.run(
            [sys.executable, "example.py"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert (run.returncode, run.stdout) == (0, output), run.stderr
