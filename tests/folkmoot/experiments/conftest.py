from pathlib import Path

import pytest

from tests.folkmoot.cli.conftest import cli  # noqa: F401
from tests.folkmoot.experiments.bench import ThreadWorker
from tests.stubs.fixtures import stub as plain_stub  # noqa: F401


@pytest.fixture
def threads(monkeypatch, tmp_path):
    """Workers are threads, which spares each test the start of a process. Returns their class."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("folkmoot.experiments.workers.pool.LocalWorker", ThreadWorker)
    return ThreadWorker


@pytest.fixture
def stub(plain_stub):  # noqa: F811
    plain_stub.prices["pebble"] = (100, 100)
    return plain_stub


@pytest.fixture
def design(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def write(text, name="mine.toml"):
        Path(name).write_text(text, encoding="utf-8")
        return name

    return write
