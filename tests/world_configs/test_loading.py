import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledgers.errors import SetupError
from world_configs.durations import format_duration, parse_duration
from world_configs.loading import load_settings, parse_override
from world_configs.settings import settings_model

HAMLET = """# A hamlet
extends = "will-1"
villagers = 3
duration = "1h30m"

[talk]
news_slot = true

[[people]]
name = "さくら"

[[people]]
name = "민준"
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, *sets):
        (tmp_path / "my.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings("my.toml", [parse_override(each) for each in sets])

    return load


def test_the_village_preset_is_the_defaults():
    assert load_settings("village").model_dump() == settings_model()().model_dump()


def test_will_1_has_the_switches_of_the_original():
    will = load_settings("will-1")
    assert (will.talk.place_slot, will.talk.request_slot, will.menu.live_facts) == (True, True, True)
    assert not (will.talk.news_slot or will.talk.agreement_slot or will.talk.overhearing)
    assert (will.goods.handover, will.memory.mode, will.language) == ("food", "summary", "ja")
    assert not will.agreements.breach_grudge


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding, newline):
    settings = load(HAMLET.replace("\n", newline).encode(encoding))
    assert [person.name for person in settings.people] == ["さくら", "민준"]
    assert (settings.duration, settings.talk.news_slot, settings.talk.overhearing) == (5400, True, False)


def test_an_old_code_page_is_refused_rather_than_guessed(load):
    with pytest.raises(SetupError, match=r"my.toml, line 2: .* Save the file as UTF-8"):
        load('[[people]]\nname = "Zoë"'.encode("cp1252"))


def test_overrides_beat_the_file_and_later_ones_win(load):
    settings = load(HAMLET, "villagers=9", "talk.news_slot=off", "villagers = 5", "menu.attack_gate=none")
    assert (settings.villagers, settings.talk.news_slot, settings.menu.attack_gate) == (5, False, "none")


def test_a_file_replaces_the_starting_goods_and_set_adds_to_them(load):
    assert load("[goods.start_with]\ncoal = 2").goods.start_with == {"coal": 2}
    assert load("seed = 1", "goods.start_with.coal=2").goods.start_with == {"bread": 3, "coal": 2}
    assert load("seed = 1", "goods.start_with={}").goods.start_with == {}


def test_a_quoted_key_may_hold_dots(load):
    assert load("seed = 1", 'models."ollama/a-3.1".temperature=0.5').models["ollama/a-3.1"].temperature == 0.5


def test_a_file_extends_another_beside_it(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "will-1"\nseed = 7\nvillagers = 4')
    (tmp_path / "top.toml").write_text('extends = "base.toml"\nseed = 8')
    settings = load_settings(tmp_path / "top.toml", {"talk": {"turns": 3}})
    assert (settings.seed, settings.villagers, settings.language, settings.talk.turns) == (8, 4, "ja", 3)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("seed = 2\n\n[talk]\nnew_slot = true", 4, 'unknown setting "talk.new_slot". Did you mean "talk.news_slot"?'),
        ("news_slot = true", 1, 'Did you mean "talk.news_slot"?'),
        ("[talk]\nturns = 3\nseed = 2\n", 3, "belongs at the top"),
        ("seed = 2\n[tlak]\n", 2, 'Did you mean "talk"?'),
        ('extend = "will-1"', 1, 'Did you mean "extends"?'),
        ('extends = "wil-1"', 1, 'Did you mean "will-1"?'),
        ('extends = "my.toml"', 1, "extending itself"),
        ('\nvillagers = "many"', 2, 'must be a whole number, not "many"'),
        ("villagers = true", 1, "must be a number, not true"),
        ("villagers = 0", 1, "at least 1, not 0"),
        ("duration = nan", 1, "duration"),
        ('duration = "6 hours"', 1, "Write it like 6h"),
        ("seed = 1\nduration = 6h", 2, "in quotes"),
        ("language = “ja”", 1, "straight quotes"),
        ("starvation_kills = True", 1, "lower case"),
        ("seed = 1\nseed = 2", 2, "given twice"),
        ('[memory]\nmode = "episodc"', 2, 'Did you mean "episodic"?'),
        ('[[people]]\nname = "A"\n[[people]]\nname = "B"\nmbti = "intj"', 5, 'Did you mean "INTJ"?'),
        ('people = [\n{name = "A"},\n{nmae = "B"},\n{name = "C"},\n]', 3, 'Did you mean "people.name"?'),
        ("[[people]]\nweights = {hungr = 1}", 2, 'Did you mean "hunger"?'),
        ('[[people]]\nname = "Ada"\n[[people]]\nname = "ADA"', 4, "used twice"),
        ('[[people]]\nname = "A\\u001b[2J"', 2, "control character"),
        ('[[people]]\nname = "Dr: No"', 2, "Remove the colon"),
        ('[[people]]\nname = "v002"', 2, "id"),
        ("villagers = 1\n[[people]]\n[[people]]", 3, "Set villagers to 2 or more"),
        ("[goods.start_with]\nbread = 1\nstone = 16", 3, 'Did you mean "cobblestone"?'),
        ('server = "localhost:25565"', 1, "--world minecraft"),
        ('world = "minecraft"\nserver = "localhost:99999"', 2, "HOST:PORT"),
        ("[senses]\nhearing_m = 2", 2, "could not hear each other"),
        ("[models.chep]\ntemperature = 1", 1, 'Did you mean "cheap"?'),
    ],
)
def test_a_fault_in_a_file_gets_its_line_and_a_fix(load, text, line, words):
    with pytest.raises(SetupError) as refusal:
        load(text)
    assert str(refusal.value).startswith(f"my.toml, line {line}: ")
    assert words in str(refusal.value)


@pytest.mark.parametrize("text", ["villagers=1", "talk.turns=99", "talk=3", "seed", "a..b=1", "people=[", "seed.x=1"])
def test_a_fault_in_a_flag_names_the_flag(load, text):
    with pytest.raises(SetupError) as refusal:
        load(HAMLET, text)
    assert str(refusal.value).startswith(f"--set {text}: ")


def test_a_huge_file_and_an_empty_one_are_refused(load):
    with pytest.raises(SetupError, match="too large"):
        load("#" * 2_000_001)
    with pytest.raises(SetupError, match="is empty"):
        load("\n")


KEYS = st.sampled_from(["seed", "duration", "talk", "talk.turns", "people", "goods.start_with", "models.cheap", "x"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_overrides_give_settings_that_can_be_stored_or_a_setup_error(overrides):
    try:
        settings = load_settings("village", overrides)
    except SetupError as refusal:
        assert str(refusal).startswith("settings: ")
    else:
        assert settings_model().model_validate_json(settings.model_dump_json()).model_dump() == settings.model_dump()


@given(st.integers(0, 10**7))
def test_a_printed_duration_reads_back(seconds):
    assert parse_duration(format_duration(seconds)) == seconds
