"""No prompt depends on anything that its player may not know.

Two games are played that differ in what is hidden from P1: the others' roles, thoughts and choices in the night, and
who cast which vote. For as long as P1's view of the two is the same, so must its prompts be. The view is worked out
here from the records alone, with no help from the percepts that feed the prompts.
"""

from unittest import mock

from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from brain.models.providers.rules import draw
from folkmoot.scenarios.werewolf.referee import WerewolfGame
from ledgers.draws import chance, stream
from tests.werewolf.table import FIVE, NINE, PHASES, Table

ME = "v001"
_SWITCHES = ("public_votes", "reveal_roles", "attack_madman", "first_divination", "self_votes")
_FIRST_FOUND = settings(phases=[Phase.generate], max_examples=100)


def script_for(deal, shared, secret):
    def answer(request):
        who, phase = request.key.villager, PHASES.get(request.key.purpose)
        is_hidden = who != ME and phase in ("divine", "guard", "confer")
        if phase == "confer" and deal[0] == "wolf":
            is_hidden = False
        value = draw(request.schema, stream(secret if is_hidden else shared, *request.key))
        if phase in ("vote", "attack"):
            # Most follow one order of dislike, so that the two games stay together. Which of them do not is hidden.
            facts, options = request.facts, request.schema["properties"][phase]["enum"]
            ranked = sorted(options, key=lambda name: chance(shared, phase, facts["day"], name))
            others = [name for name in facts["living"] if name != "P1"]
            strays = phase == "vote" and facts["name"] == others[secret % len(others)]
            value[phase] = ranked[strays]
        if phase and who != ME:
            value["thought"] = f"secret {secret}"
        return value

    return answer


def views_and_prompts(table):
    """Each of P1's requests, with all that it was entitled to know by then."""
    roles, rules = table.logged("roles_dealt")[0].data.roles, table.settings.werewolf
    mine, requests = roles[ME], {request.key: request for request in table.requests}
    known = ("wolf",) if rules.attack_madman else ("wolf", "madman")
    view, phase = [mine, {who: role for who, role in roles.items() if mine == "wolf" and role in known}], None
    for event in table.events:
        data, kind = event.data, event.kind
        if kind == "phase_began":
            phase = data.phase
        elif kind == "said" and (phase == "talk" or mine == "wolf"):
            view.append((event.actor, phase, data.words, data.slots))
        elif kind == "pointed" and (event.actor == ME or (phase == "vote" and rules.public_votes)):
            view.append((event.actor, phase, data.target, phase == "divine" and roles[data.target] == "wolf"))
        elif kind == "tallied":
            view.append(data.counts if phase == "vote" else mine == "wolf" and data.chosen)
        elif kind == "death":
            is_shown = mine == "medium" and data.how == "executed"
            view.append(
                (event.actor, rules.reveal_roles and roles[event.actor], is_shown and roles[event.actor] == "wolf")
            )
        elif kind == "deliberated" and event.actor == ME:
            yield list(view), requests[data.call]


@st.composite
def twin_games(draw_from):
    deal = draw_from(st.permutations(draw_from(st.sampled_from([FIVE, NINE]))))
    rules = {switch: draw_from(st.booleans()) for switch in _SWITCHES}
    rules |= {"rounds": 1, "mind.tom_order": draw_from(st.integers(0, 2))}
    rules |= {"mind.input": draw_from(st.sampled_from(["text", "both"]))}
    # A wolf knows its fellows, so they keep their seats.
    kept = ("wolf",) if rules["attack_madman"] else ("wolf", "madman")
    hidden = [seat for seat in range(1, len(deal)) if deal[0] != "wolf" or deal[seat] not in kept]
    moved = dict(zip(hidden, draw_from(st.permutations(hidden)), strict=True))
    twin, shared = [deal[moved.get(seat, seat)] for seat in range(len(deal))], draw_from(st.integers(0, 99))
    return [(each, shared, secret, rules) for secret, each in enumerate((deal, twin), 100)]


def comparable(twins):
    first, second = (Table(script_for(deal, *seeds), deal, **rules) for deal, *seeds, rules in twins)
    pairs = zip(views_and_prompts(first), views_and_prompts(second), strict=False)
    return [(one, other) for (view, one), (same, other) in pairs if view == same]


def test_games_that_look_the_same_to_a_player_give_it_the_same_prompts():
    days_compared = set()

    @settings(max_examples=30)
    @given(twin_games())
    def holds(twins):
        for one, other in comparable(twins):
            assert one == other
            days_compared.add(one.facts["day"])

    holds()
    assert {1, 2} <= days_compared


def test_a_planted_leak_is_found():
    with mock.patch.object(WerewolfGame, "allies_of", lambda game, who: dict.fromkeys(game.living_as("seer"), "seer")):
        twins = find(
            twin_games(), lambda twins: any(one != other for one, other in comparable(twins)), settings=_FIRST_FOUND
        )
    assert all(one == other for one, other in comparable(twins))
