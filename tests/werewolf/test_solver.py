"""The solver, on told positions and against trying every deal."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from brain.models.providers.rules import draw
from folkmoot.scenarios.werewolf.reading.game import KINDS, GameReading
from folkmoot.scenarios.werewolf.rules import side_of
from ledgers.draws import stream
from tests.werewolf.table import NINE, Table, votes

SEVEN = ["wolf", "wolf", "madman", "seer", "medium", "villager", "villager"]


def read(table):
    reading = GameReading(table.settings.werewolf, has_slots=True)
    for event in table.events:
        if event.kind in KINDS:
            reading.see(event)
    return reading


def position(table, who, day, phase):
    return next(turn.solution for turn in read(table).turns if (turn.who, turn.day, turn.phase) == (who, day, phase))


def test_the_seer_knows_the_wolf_is_one_of_two_and_one_divination_settles_it():
    table = Table({("P3", "divine", 0): "P1", ("P3", "divine", 1): "P5", ("P4", "attack", 1): "P1"} | votes(1, "P2"))
    assert position(table, "v003", 1, "vote").settling() == []
    night = position(table, "v003", 1, "divine")
    assert (night.wolves, night.suspects, night.humans) == ([], ["v004", "v005"], ["v001", "v003"])
    assert night.settling() == ["v004", "v005"]
    assert len(list(night.assignments())) == 2 * 6
    assert position(table, "v003", 2, "vote").wolves == ["v004"]


def test_what_others_claim_proves_nothing():
    result = {"learnt_by": "divination", "player": "P4", "is_wolf": True}
    table = Table({("P3", "talk", 1): {"coming_out": "seer", "results": [result]}}, deal=NINE)
    assert len(position(table, "v001", 1, "vote").packs) == 8 * 7 // 2


def fits(deal, me, truth, table, before):
    """Whether the game would have looked the same to this player under another deal."""
    rules, living = table.settings.werewolf, set(deal)
    known = ("wolf",) if rules.attack_madman else ("wolf", "madman")
    if any(deal[who] != role for who, role in truth.items() if who == me or (truth[me] == "wolf" and role in known)):
        return False
    for event in before:
        data = event.data
        if event.kind == "pointed" and (event.actor, data.phase) == (me, "divine"):
            same = (deal[data.target] == "wolf") == (truth[data.target] == "wolf")
        elif event.kind == "death":
            living.remove(who := event.actor)
            same = 0 < 2 * sum(deal[each] == "wolf" for each in living) < len(living)
            same &= deal[who] == truth[who] or not rules.reveal_roles
            same &= data.how == "executed" or deal[who] not in known
            same &= truth[me] != "medium" or (deal[who] == "wolf") == (truth[who] == "wolf")
        else:
            continue
        if not same:
            return False
    return True


@settings(max_examples=12)
@given(st.permutations(SEVEN), st.integers(0, 999), st.booleans(), st.booleans())
def test_it_lists_exactly_the_deals_that_fit(deal, seed, reveal_roles, attack_madman):
    def at_random(request):
        return draw(request.schema, stream(seed, *request.key))

    table = Table(at_random, deal, rounds=0, reveal_roles=reveal_roles, attack_madman=attack_madman)
    reading = read(table)
    deals = [dict(zip(reading.roles, each, strict=True)) for each in set(permutations(SEVEN))]
    for turn in [turn for turn in reading.turns if turn.phase == "vote"][-5:]:
        before = [event for event in table.events[: turn.seq] if event.kind in ("pointed", "death")]
        fitting = [each for each in deals if fits(each, turn.who, reading.roles, table, before)]
        listed = list(turn.solution.assignments())
        assert reading.roles in listed
        assert sorted(tuple(each.values()) for each in listed) == sorted(tuple(each.values()) for each in fitting)
        for who in reading.roles:
            sides = {side_of(each[who]) for each in fitting}
            assert turn.solution.side_of(who) == (sides.pop() if len(sides) == 1 else None)
