"""The tutorial and the notebook run as they are written."""

import json
import re
import shlex
import sys

import pytest

from folkmoot.cli import main
from tests.docs.pages import DOCS
from tests.docs.test_manual import blocks

CELLS = json.loads((DOCS / "analysis.ipynb").read_text(encoding="utf-8"))["cells"]
CODE = [cell for cell in CELLS if cell["cell_type"] == "code"]


def test_the_tutorial_ends_with_a_dataset_that_verifies(tmp_path, monkeypatch):
    """Its runs are made fewer and shorter. Commands that name a real model, or wait for a person, are left out."""
    monkeypatch.chdir(tmp_path)
    for text in blocks(DOCS / "tutorial.md", "toml"):
        shortened = text.replace("seeds = 8", "seeds = 1").replace('duration = "30m"', 'duration = "3m"')
        (tmp_path / text.split()[1]).write_text(shortened, encoding="utf-8")
    lines = re.findall(r"^folkmoot (?!watch|doctor)(.*)", "".join(blocks(DOCS / "tutorial.md", "sh")), re.MULTILINE)
    free = [line for line in lines if "--model" not in line and "paid" not in line]

    for line in free:
        monkeypatch.setattr(sys, "argv", ["folkmoot", *shlex.split(line, comments=True)])
        with pytest.raises(SystemExit) as ending:
            main()
        assert not ending.value.code, line
    assert free[-1] == "verify dataset"


def test_the_notebook_draws_its_plot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    for cell in CODE:
        exec("".join(cell["source"]), names)
    names["plt"].close("all")

    assert names["people"]["partners"].notna().all()
    assert (names["run"].folder / "overview.png").stat().st_size > 0


def test_the_notebook_is_stored_without_outputs():
    assert [cell["id"] for cell in CODE if cell["outputs"] or cell["execution_count"]] == []
