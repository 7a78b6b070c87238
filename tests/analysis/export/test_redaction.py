import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import folkmoot
from analysis.export.redaction import redacted
from folkmoot import SetupError
from ledgers.runfile.writer import RunWriter
from tests.analysis.export.shelf import CREATOR, contents
from tests.stubs import KEY
from world_configs.loading import load_settings


def test_a_fork_on_a_local_server_gives_away_no_key_address_or_path(stub, tmp_path):
    model = "/srv/hidden-away/small.gguf"
    stub.prices[model], stub.script = (0, 0), ["rate_limit", "dropped", "server_error"]
    parent = folkmoot.run(out=tmp_path / "parent", villagers=1, duration="10s")
    prices = {"models.cheap.input_price": 0, "models.cheap.output_price": 0, "gateway.first_retry": 0.01}
    changes = {
        "model": f"openai/{model}",
        "minds": "inline",
        "duration": "30s",
        "minecraft.node": "/opt/hidden-away/node",
    }
    fork = folkmoot.fork(parent, at=1, out=tmp_path / "fork", settings=changes | prices)
    with RunWriter.reopen(fork) as writer:
        writer.notice("world", "To watch, join hidden-away.example:25565")
    secrets = [each.encode() for each in (str(tmp_path), f"127.0.0.1:{stub.port}", "hidden-away")]
    assert all(each in (fork.folder / "run.db").read_bytes() for each in secrets)

    folder = folkmoot.export(fork, out=tmp_path / "out", creators=CREATOR, prompts=True)
    assert [
        (name, each) for name, text in contents(folder).items() for each in (*secrets, KEY.encode()) if each in text
    ] == []
    opened = folkmoot.open_run(folder)
    assert opened.stats()["model"].endswith("]/small.gguf") and opened.stats()["faults"] == fork.stats()["faults"] != {}
    assert folkmoot.verify(folder)["passed"] and opened.audit().passed and folkmoot.replay(folder)["identical"]


def test_a_key_in_a_villagers_words_stops_the_export_and_a_path_is_warned_of(chronicle, tmp_path, monkeypatch):
    story = chronicle("Ada")
    story.says("Ada", words=f"Look in {story.writer.folder / 'notes'} for {KEY}")
    run = story.ends()
    with pytest.warns(RuntimeWarning, match="events.jsonl names"):
        folkmoot.export(run, out=tmp_path / "warned", creators=CREATOR)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(SetupError, match="OPENAI_API_KEY") as refusal:
        folkmoot.export(run, out=tmp_path / "out", creators=CREATOR)
    assert KEY not in str(refusal.value) and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "setting",
    [
        {"server": "private.example:25565"},
        {"minecraft": {"land": "saves/private"}},
        {"options": {"map": r"C:\Users\private\My Maps\isle.png"}},
        {"options": {"map": r"\\private\share\isle.png", "more": ["~/private/a", "../private/b", "file:///private/c"]}},
        {"options": {"judge": "https://me:private@private.example/v1", "API_KEY": "private", "hf_token": "private"}},
        {"models": {"openai//private/a": {}}, "note": "read from /home/private/plan.toml, twice"},
    ],
)
def test_what_is_local_is_veiled(setting):
    assert "private" not in json.dumps(redacted(setting))


def test_what_is_not_local_is_left_alone():
    settings = load_settings(overrides={"people": [{"name": "Ada", "values": "/r/farming"}]}).model_dump(mode="json")
    plain = ["gemini/gemini-3.1-flash-lite", "ollama/hf.co/org/small:Q4", "killings/agent_hours", "a / b / c", "1/2"]
    assert redacted([settings, plain]) == [settings, plain]


def test_two_models_in_files_of_one_name_stay_apart():
    assert redacted("openai//runs/a/final") != redacted("openai//runs/b/final")


@given(st.lists(st.sampled_from(["/", "\\", "a", " ", "~", ".", "C:", "http://", "file://", "=", ","])).map("".join))
def test_veiling_twice_changes_nothing_more(text):
    assert redacted(redacted(text)) == redacted(text)


def test_a_host_is_withheld_under_the_dotted_key_of_a_forks_change_too():
    changes = {"models.cheap.options.host": "private.example", "options": {"host": "private.example"}}
    assert "private" not in json.dumps(redacted(changes))
