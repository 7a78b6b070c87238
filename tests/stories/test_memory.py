import re

import pytest


def test_the_days_log_gives_way_to_its_summary_and_five_summaries_are_kept(stage):
    scene = stage(memory__mode="summary")
    ada, bo = scene.villagers("Ada", "Bo")
    bo.tells(ada, "The well is poisoned.")
    ada.sums_up = "Bo warned me."
    scene.passes("20m")
    assert "poisoned" in ada.requests("summary")[0].prompt
    assert 'Day 1: "Bo warned me."' in (prompt := ada.ponders().prompt)
    assert "poisoned" not in prompt
    scene.passes("100m")
    assert [day for day, _ in ada.mind.memory.summaries] == [2, 3, 4, 5, 6]
    assert [event.data.sources for event in scene.logged("forgot", ada) if event.data.store == "summaries"] == [(1,)]


@pytest.mark.parametrize(
    ("told", "chatter", "cue"),
    [
        ("The key is under the willow.", "Idle chat number {}.", "Which willow was it?"),
        ("鍵は柳の木の下に埋めた。", "今日は晴れ、その{}。", "あの柳の木を覚えている？"),
        ("กุญแจอยู่ใต้ต้นหลิว", "วันนี้อากาศดี {}", "จำต้นหลิวได้ไหม"),
    ],
)
def test_an_episode_is_recalled_word_for_word_days_later_when_it_is_relevant(scene, told, chatter, cue):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.tells(ada, told)
    for number in range(12):
        bo.tells(ada, chatter.format(number))
    scene.passes("45m")
    assert told not in ada.ponders().prompt
    bo.tells(ada, cue)
    assert told in ada.requests("speak")[-1].prompt


def test_meeting_someone_recalls_episodes_with_them(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.tells(ada, "I hate turnips.")
    bo.appears_at(-35)
    (cy,) = scene.villagers("Cy")
    cy.tells(ada, "Good day.")
    scene.passes("45m")
    assert "turnips" not in ada.ponders().prompt
    bo.appears_at(2)
    assert "turnips" in ada.ponders().prompt


def test_a_sign_is_read_by_a_passer_by_and_only_the_last_are_remembered(stage):
    scene = stage(memory__signs=2, memory__mode="summary")
    ada, bo = scene.villagers("Ada", "Bo")
    bo.appears_at(0, -35)
    ada.has(oak_log=8)
    for east_m, ada.writes in ((-20, "First."), (0, "Second."), (20, "Third.")):
        ada.appears_at(east_m)
        assert ada.does("write_sign").result == "done"
        bo.appears_at(east_m, 1)
    scene.passes("20m")
    assert re.findall(r'a sign by Ada: "(\w+)." \(', bo.ponders().prompt) == ["Second", "Third"]
    assert len([event for event in scene.logged("forgot", bo) if event.data.store == "signs"]) == 1
