import shutil

import pytest

import folkmoot
from tests.analysis.export.shelf import CREATOR
from tests.folkmoot.cli.conftest import cli  # noqa: F401
from tests.stubs.fixtures import stub  # noqa: F401


@pytest.fixture(scope="session")
def village(tmp_path_factory):
    settings = {
        "people": [{"name": "さくら"}, {"name": "=민준"}],
        "seats.2.input": "both",
        "seats.3.strategy": "planning",
    }
    return folkmoot.run(out=tmp_path_factory.mktemp("village"), villagers=3, duration="4m", settings=settings)


@pytest.fixture(scope="session")
def dataset(village, tmp_path_factory):
    """No test changes it."""
    return folkmoot.export(village, out=tmp_path_factory.mktemp("dataset"), creators=CREATOR)


@pytest.fixture(scope="session")
def bare(village, tmp_path_factory):
    """Without prompts."""
    return folkmoot.export(village, out=tmp_path_factory.mktemp("bare"), creators=CREATOR, prompts=False)


@pytest.fixture
def copy(dataset, tmp_path):
    return shutil.copytree(dataset, tmp_path / "copy")
