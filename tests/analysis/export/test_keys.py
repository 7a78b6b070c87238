"""No command writes an API key from a run's text into a file."""

from pathlib import Path

import pytest

import folkmoot
from analysis.keys import VARIABLES, key_in
from folkmoot.experiments.workers.jobs import JobOutcome
from tests.analysis.export.shelf import CREATOR
from tests.folkmoot.experiments.bench import FREE
from tests.folkmoot.experiments.conftest import design, threads  # noqa: F401

KEY = "sk-made-up-0123456789abcdefGHIJKLMNOP"


@pytest.fixture
def leaky(chronicle):
    story = chronicle("Ada", "Bo")
    story.says("Ada", "Bo", words=f"The key is {KEY}")
    return story.ends()


@pytest.mark.parametrize("variable", ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY"])
@pytest.mark.parametrize(
    "words", [["report", "--out=o.html"], ["stats", "--table=speech", "--out=o.csv"], ["export", "--out=o"]]
)
def test_a_key_in_an_answer_is_refused(cli, leaky, monkeypatch, variable, words):
    monkeypatch.setenv(variable, KEY)
    status, _, err = cli(words[0], leaky, *words[1:], *[f"--creator={CREATOR}"] * (words[0] == "export"))
    assert (status, variable in err, KEY in err, list(Path().glob("o*"))) == (2, True, False, [])


@pytest.mark.parametrize(
    ("key", "written"),
    [(KEY, f"{KEY[:24]}…"), (KEY, KEY.lower()), ("pass&word<'long'>x", "pass&amp;word&lt;&#39;long&#39;&gt;x")],
)
def test_a_key_is_found_shortened_lowered_or_escaped(monkeypatch, key, written):
    for variable in VARIABLES:
        monkeypatch.setenv(variable, "ollama")
    assert key_in(f"ollama says {written}".encode()) is None
    monkeypatch.setenv("OPENAI_API_KEY", key)
    assert key_in(f"ollama says {written}".encode()) == "OPENAI_API_KEY"


@pytest.mark.parametrize("kind", ["experiment", "arena"])
def test_an_experiments_files_name_the_variable_instead(design, threads, monkeypatch, kind):  # noqa: F811
    def leak(_, errand):
        if errand.settings["seed"] == 1:
            return JobOutcome("failed", f"The server said: bad key {KEY}.")
        return JobOutcome("finished", figures={"score": 1, "names": {KEY: 1}})

    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setattr(threads, "carry_out", leak)
    with pytest.warns(RuntimeWarning, match="failed"):
        if kind == "arena":
            folkmoot.arena("baseline", scenarios="tokens", seeds=2, out="x")
        else:
            folkmoot.experiment(design(FREE), out="x")
    assert not [path for path in Path("x").rglob("*.*") if KEY.encode() in path.read_bytes()]
    assert "bad key [ANTHROPIC_API_KEY]." in next(Path("x").glob("*.html")).read_text(encoding="utf-8")
