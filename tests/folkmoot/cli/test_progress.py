import pytest

from folkmoot.cli.progress import ProgressDisplay
from folkmoot.engine.progress import Progress


def watch(*reports):
    """Each report is a wall-clock time, a simulated time out of 1,000 s, and any notable lines."""
    clock = iter(report[0] for report in reports)
    with ProgressDisplay("Opening.", lambda: next(clock)) as watching:
        for _, t, *notable in reports:
            watching(Progress(t, 1000, 1, 5, 1234, 0.5, tuple(notable)))


@pytest.fixture(autouse=True)
def plain_stream(monkeypatch):
    for variable in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(variable, raising=False)


def test_the_time_left_of_a_resumed_run_goes_by_this_sitting_alone(capsys):
    watch((0, 0), (1, 500), (11, 600))
    assert (
        capsys.readouterr().err.splitlines()[-1]
        == "60% | 10m of 16m40s | day 1 | 5 living | 1,234 calls | $0.50 | 40s left"
    )


def test_a_log_file_gets_a_line_each_tenth_and_at_least_every_half_minute(capsys):
    watch((0, 0), (1, 10), (2, 20), (3, 100), (4, 110), (40, 110), (41, 1000))
    assert [line.split()[0] for line in capsys.readouterr().err.splitlines()] == [
        "Opening.",
        "1%",
        "10%",
        "11%",
        "100%",
    ]


@pytest.mark.parametrize("terminal", ["0", "1"])
def test_a_name_is_never_markup_or_a_control_code(capsys, monkeypatch, terminal):
    monkeypatch.setenv("FORCE_COLOR" if terminal == "1" else "NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    watch((0, 0, "[red]Zoë :skull:\x1b[2J died."))
    assert "[red]Zoë :skull:\\u001b[2J died." in capsys.readouterr().err
