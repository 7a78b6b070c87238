"""The map of what a villager sees, and its way to a model."""

import io
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import folkmoot
from brain.models.budget import OverBudget
from brain.models.preflight import preflight
from brain.models.providers.rules import Random
from folkmoot.providers import Provider
from ledgers import pictures
from ledgers.pictures import RIM, Picture
from tests.brain.models.office import Office, each_provider, question, settings_for
from tests.scene import Scene
from tests.stubs import GEMINI, OLLAMA
from tests.stubs.fixtures import stub  # noqa: F401
from world_configs.loading import load_settings

KEPT = Path(__file__).with_name("picture-1.json").read_text().strip()


def people_on(request):
    return {mark.sign: (mark.east, mark.south) for mark in request.picture.marks if mark.sort == "person"}


def test_the_map_has_those_in_view_where_they_stand_and_nobody_else(tmp_path):
    with Scene(tmp_path, mind__input="both") as scene:
        (ada,), (bo,) = scene.villagers("Ada"), scene.villagers("Bo", east_m=4, south_m=-3)
        scene.villagers("Cy", east_m=30)
        seen = ada.ponders()
        assert people_on(seen) == {"1": (4, -3)} and "1 Bo" in seen.prompt and "Cy" not in seen.prompt
        assert people_on(bo.ponders()) == {"1": (-4, 3)}
        bo.appears_at(east_m=-40)
        assert people_on(ada.ponders()) == {}


@pytest.mark.parametrize(("given_as", "in_words", "mapped"), [("text", 1, 0), ("image", 0, 1), ("both", 1, 1)])
def test_distances_are_in_words_or_on_the_map_or_both(tmp_path, given_as, in_words, mapped):
    with Scene(tmp_path, mind__input=given_as, senses__sight_m=32) as scene:
        ada, _ = scene.villagers("Ada", "Bo")
        seen = ada.ponders()
    wood = next(line for line in seen.prompt.splitlines() if line.startswith("gather_wood"))
    assert ("Bo: man, 3 m" in seen.prompt, " m, have" in wood, bool(seen.picture)) == (in_words, in_words, mapped)


def test_a_crowd_on_one_spot_hides_nobody_who_is_named(tmp_path):
    with Scene(tmp_path, mind__input="image", villagers=12) as scene:
        ada, *_ = scene.villagers(*(f"Al{letter}" for letter in "abcdefghijkl"), within_m=0)
        marks = ada.ponders().picture.marks
    assert len({(mark.east, mark.south) for mark in marks}) == len(marks)
    assert [mark.sign for mark in marks if mark.sort == "person"] == [*"123456789??"]


def test_a_kept_picture_is_drawn_with_north_up():
    picture = Picture.from_text(KEPT)
    image = Image.open(io.BytesIO(picture.png())).convert("RGB")
    assert (picture.as_text(), image.size) == (KEPT, (512, 512))
    red, _, blue = image.getpixel((256 + 4 * 14 - 7, 256 - 3 * 14 - 7))
    assert blue > 2 * red


@given(st.lists(st.lists(st.sampled_from(["+", "self", "é", "", 0, 1, -RIM, RIM, 99, 1.5, None, []]), max_size=6)))
def test_a_damaged_picture_is_refused_or_can_be_drawn(marks):
    try:
        picture = Picture.from_text(Picture(marks).as_text())
    except folkmoot.SetupError:
        return
    assert picture.png().startswith(b"\x89PNG")


@each_provider
def test_each_api_is_sent_the_picture_which_is_recorded_and_billed(stub, tmp_path, model):  # noqa: F811
    office, picture = Office(tmp_path / "run"), Picture.from_text(KEPT)
    office.ask([question(1), replace(question(2), picture=picture)], model, concurrency=1)
    assert [asked.image for asked in stub.log] == [None, picture.png()]
    assert [office.reader.picture(question(n).key) for n in (1, 2)] == [None, picture]
    assert office.attempts[1].tokens_in - office.attempts[0].tokens_in == stub.tokens_an_image


def test_the_budget_keeps_room_for_the_dearest_picture(stub, tmp_path):  # noqa: F811
    office, dollar_a_thousand = Office(tmp_path / "run"), {"input_price": 1000, "output_price": 0, "budget": 8}
    office.ask([question(1)], **dollar_a_thousand)
    with pytest.raises(OverBudget):
        office.ask([replace(question(2), picture=Picture.from_text(KEPT))], **dollar_a_thousand)


def test_a_model_that_takes_no_images_is_refused_only_if_it_would_be_shown_one(stub, monkeypatch):  # noqa: F811
    preflight(load_settings("village", {"model": OLLAMA, "seats.1": {"model": GEMINI, "input": "image"}}))
    with pytest.raises(folkmoot.SetupError, match="ollama/pebble does not take images"):
        preflight(load_settings("village", {"model": OLLAMA, "seats.1.input": "image"}))
    stub.ollama_capabilities = ("completion", "vision")
    preflight(load_settings("village", {"model": OLLAMA, "mind.input": "both"}))
    monkeypatch.setattr(Random, "takes_images", Provider.takes_images)  # as one from another package
    preflight(settings_for("random"))
    with pytest.raises(folkmoot.SetupError, match="random does not take images"):
        preflight(load_settings("village", {"model": "random", "mind.input": "both"}))


def test_a_replay_needs_the_same_map_but_not_the_same_png(tmp_path, monkeypatch):
    folkmoot.run(out=tmp_path, villagers=2, duration=30, settings={"mind.input": "both"})
    monkeypatch.setattr(Picture, "png", lambda self: b"another library's")
    assert folkmoot.replay(tmp_path)["identical"]
    monkeypatch.setattr("brain.maps.MapMark", lambda *mark: pictures.MapMark(*mark)._replace(east=0))
    assert "another prompt" in folkmoot.replay(tmp_path)["why"]
