from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brain.mind import Mind
from brain.theory.reasoning import TheoryOfMind
from folkmoot.engine.arrivals import draw_persona
from ledgers.events import Event
from ledgers.events.percepts import Acquainted, Arrived, Woke
from ledgers.space import Position
from world_configs.people import Person
from world_configs.settings import Settings

ME, BO, CY, DI = "v001", "v002", "v003", "v004"
OTHERS = {BO: "Bo", CY: "Cy", DI: "Di"}


class Ada:
    def __init__(self, order, flip_rate=0, room=200):
        mind = {"tom_order": order, "tom_flip_rate": flip_rate}
        self.settings = Settings.model_validate({"mind": mind, "memory": {"beliefs": room}})
        self.mind, self._seqs = Mind(self.settings, (), Person()), count(1)
        arrived = Arrived(persona=draw_persona(1, 1, Person(name="Ada"), ()), at=Position(0, 0, 0))
        met = [Acquainted(who=who, name=name, sex="male") for who, name in OTHERS.items()]
        self.mind.react(0, [self._percept(data) for data in (arrived, *met)])
        self.insight = TheoryOfMind(self.mind.context)

    def _percept(self, data):
        return Event(next(self._seqs), 0, ME, (), data)

    def sees(self, topic, value, *audience, **more):
        return self.insight.note(self._percept(Woke()), topic, value, f"the {topic} is {value}", audience, **more)


def ball_moved(order, **settings):
    ada = Ada(order, **settings)
    ada.sees("ball", "north", BO, CY)
    ada.sees("ball", "east", CY)
    ada.sees("ball", "east", BO)
    return ada


def test_order_0_keeps_and_says_nothing():
    ada = ball_moved(0)
    assert ada.mind.state.theory.topics == {}
    assert (ada.insight.belief("ball"), ada.insight.lines([BO]), ada.insight.facts([BO])) == (None, [], {})


@pytest.mark.parametrize(("order", "cy_thinks_of_bo"), [(1, "east"), (2, "north")])
def test_only_order_2_tells_what_two_learnt_together_from_what_each_learnt(order, cy_thinks_of_bo):
    belief = ball_moved(order).insight.belief
    assert [belief("ball", *chain) for chain in ((), (BO,), (CY,), (DI,))] == ["east", "east", "east", None]
    assert belief("ball", CY, BO) == cy_thinks_of_bo


def test_one_who_could_not_see_another_does_not_know_that_they_know():
    ada = Ada(2)
    ada.sees("ball", "north", BO, CY, apart=[(BO, CY), (BO, ME)])
    belief = ada.insight.belief
    assert [belief("ball", *chain) for chain in ((BO, CY), (BO, ME), (CY, BO))] == [None, None, "north"]


def test_the_lines_and_the_facts_say_who_believes_what():
    first, second = ball_moved(1).insight, ball_moved(2).insight
    assert first.lines([BO, DI])[1:] == ["the ball is east: believed by Bo; not believed by Di."]
    assert second.lines([BO, CY])[1:] == [
        "the ball is north: not believed by Bo, Cy; in the mind of Bo, believed by Cy; "
        "in the mind of Cy, believed by Bo.",
        "the ball is east: believed by Bo, Cy; in the mind of Bo, believed by you, Bo; "
        "in the mind of Cy, believed by you, Cy.",
    ]
    assert first.facts([BO, DI]) == {"ball": {"Bo": {"believes": "east"}, "Di": {"believes": None}}}
    assert second.facts([BO, CY])["ball"]["Bo"] == {"believes": "east", "thinks": {"Ada": "east", "Cy": "north"}}


def test_a_prompt_gets_the_gravest_of_what_these_people_know_and_of_what_they_do_not():
    ada = Ada(1)
    ada.sees("killing", "so", CY, weight=3)
    ada.sees("theft", "so", BO, weight=2)
    for number in range(20):
        ada.sees(f"chat {number}", "so", *([BO] if number < 10 else []))
    assert list(ada.insight.facts([BO])) == ["theft", "killing", "chat 9", "chat 19"]


def test_nothing_is_said_of_whether_a_doer_believes_in_its_own_deed():
    ada = Ada(1)
    ada.sees("theft", "so", CY, parties=[BO])
    assert ada.insight.lines([BO]) == []


def test_a_full_store_logs_the_loss_of_the_slightest_and_repeats_take_no_room():
    ada = Ada(1, room=5)
    assert not any([ada.sees("killing", "so", BO, weight=3), *(ada.sees("blow", "so", BO) for _ in range(50))])
    noted = [note for number in range(4) for note, _ in ada.sees(f"chat {number}", "so")]
    assert [(note.store, note.why, note.sources) for note in noted] == [("theory", "full", (55, 56))]
    assert list(ada.mind.state.theory.topics) == ["killing", "chat 1", "chat 2", "chat 3"]


@pytest.mark.parametrize("rate", [0, 0.25, 1])
def test_beliefs_about_others_are_flipped_at_the_rate_given_and_its_own_never(rate):
    ada = Ada(1, flip_rate=rate, room=1000)
    topics = [f"deed {number}" for number in range(400)]
    for topic in topics * 2:
        ada.sees(topic, "so", BO)
    belief = ada.insight.belief
    assert {belief(topic) for topic in topics} == {"so"}
    assert sum(belief(topic, BO) is None for topic in topics) / 400 == pytest.approx(rate, abs=0.06 * (0 < rate < 1))
    assert sum(belief(topic, CY) == "so" for topic in topics) / 400 == pytest.approx(rate, abs=0.06 * (0 < rate < 1))


SHOWINGS = st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from("xyz"), st.sets(st.sampled_from([*OTHERS]))))


@given(SHOWINGS)
def test_each_believes_the_last_that_it_was_seen_to_learn_also_after_a_checkpoint(showings):
    ada = Ada(2)
    for topic, value, audience in showings:
        ada.sees(topic, value, *sorted(audience))
    belief = TheoryOfMind(Mind(ada.settings, (), Person(), ada.mind.save()).context).belief
    for asked, one, other in product("ab", OTHERS, OTHERS):
        together = [value for topic, value, audience in showings if topic == asked and {one, other} <= audience]
        assert belief(asked, one, other) == (together[-1] if together else None)
