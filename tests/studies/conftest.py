import shutil

import pytest

import folkmoot
from tests.folkmoot.cli.conftest import cli  # noqa: F401
from tests.stories.conftest import stage  # noqa: F401
from tests.stubs.fixtures import stub  # noqa: F401
from tests.studies.study import EVERYTHING


@pytest.fixture(scope="session")
def studied(tmp_path_factory):
    """A finished run with every kind of intervention, which no test changes."""
    return folkmoot.run(out=tmp_path_factory.mktemp("studied") / "run", settings=EVERYTHING)


@pytest.fixture
def copy(studied, tmp_path):
    return folkmoot.open_run(shutil.copytree(studied.folder, tmp_path / "copy"))
