import functools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledgers.errors import SetupError
from ledgers.text import decode
from world_configs.loading import load_settings, parse_override
from world_configs.settings import Settings
from world_configs.stored import read_back, with_changes

DEEP = {
    "lists": "a = " + "[" * 300 + "]" * 300,
    "more lists": "a = " + "[" * 3000 + "]" * 3000,
    "tables": "a = " + "{a = " * 300 + "1" + "}" * 300,
    "dotted": "a" + ".a" * 60_000 + " = 1",
    "quoted": "a" + ".'#,'" * 60_000 + " = 1",
    "inline": "a = {a" + ' . "\\""' * 60_000 + " = 1}",
}


def load(folder, text):
    (folder / "my.toml").write_text(text, encoding="utf-8")
    return load_settings(folder / "my.toml")


@pytest.mark.parametrize("line", DEEP.values(), ids=DEEP)
def test_deep_options_are_refused_in_a_file_and_with_set(tmp_path, line):
    with pytest.raises(SetupError, match=r"my\.toml: .* more than 100 levels deep"):
        load(tmp_path, f"[options]\n{line}")
    with pytest.raises(SetupError, match=r"^--set .*(100 levels deep|over 1,000 characters)"):
        load_settings("village", [parse_override(f"options.{line}")])


def test_many_long_keys_are_refused(tmp_path):
    with pytest.raises(SetupError, match="over 100,000 dots"):
        load(tmp_path, "[options]\n" + "".join(f"k{n}{'.a' * 90} = 1\n" for n in range(1200)))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_comments_and_numbers_are_not_keys(tmp_path, quote):
    dots = "a." * 500
    settings = load(tmp_path, f"# it's {dots}\n[options]\ntext = {quote}{dots}{quote}\nnumbers = {[0.5] * 500}")
    assert settings.options == {"text": dots, "numbers": [0.5] * 500}


def test_values_from_python_that_cannot_be_stored_are_refused():
    loop = []
    loop.append(loop)
    for value, why in (
        (loop, "levels deep"),
        ("\udcff", "not UTF-8"),
        ({"\udcff": 1}, "not UTF-8"),
        (9**9999, "digits"),
    ):
        with pytest.raises(SetupError, match=why):
            load_settings("village", {"options.a": value})


@pytest.mark.parametrize("key", ["nature.hunger_interval", "nature.regrowth", "family.childhood", "duration"])
def test_a_time_shorter_than_the_clocks_step_is_refused(key):
    with pytest.raises(SetupError, match=f'"{key}" must be at least 0.001 seconds'):
        load_settings("village", [parse_override(f"{key}=0.0000001")])


def test_a_stored_run_past_these_limits_still_opens():
    options = {"a": functools.reduce(lambda inner, _: [inner], range(150), 1)}
    stored = Settings().model_dump(mode="json") | {"nature": {"hunger_interval": 1e-7}, "options": options}
    changed = with_changes(read_back(stored), {"duration": "7h"})
    assert (changed.nature.hunger_interval, changed.options, changed.duration) == (1e-7, options, 25200)


@given(
    st.text(st.characters(codec="utf-8", min_codepoint=1)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
)
def test_any_text_is_read_as_it_was_saved(text, encoding):
    assert decode(f"#{text}".encode(encoding), "my.toml") == f"#{text}"
