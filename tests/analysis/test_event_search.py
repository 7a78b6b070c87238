import pytest

import folkmoot
from ledgers.events import percepts


@pytest.fixture
def run(chronicle):
    log = chronicle()
    log.arrives("v001", "Zoë")
    log.arrives("v002", "さくら")
    log.says("v001", "v002", words='The "STRASSE" is 100% mine')
    log.t = 60
    log.says("v002", "v001", words="西の森へ", place_name="西の森")
    log.t = 120
    log.log("v002", percepts.Items(change={"oak_log": 2}, why="dug"), 7)
    return folkmoot.open_run(log.ends())


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({}, [1, 2, 3, 4, 5, 6, 7, 8]),
        ({"villager": "v002"}, [3, 5, 6, 8]),
        ({"villager": "ZOE\u0308"}, [2, 4, 7]),
        ({"villager": ["さくら", "V001"], "kind": "said"}, [4, 6]),
        ({"kind": ["said", "items"]}, [4, 6, 8]),
        ({"since": "1m", "until": "2m"}, [6, 7, 8]),
        ({"since": 0, "until": "1m", "kind": "said"}, [4]),
        ({"since": "1h"}, []),
        ({"text": '"straße" is 100%'}, [4, 5]),
        ({"text": "西の森", "kind": "heard"}, [7]),
        ({"text": "oak_log"}, [8]),
        ({"text": "words"}, []),
    ],
)
def test_filters_narrow_the_log(run, filters, found):
    assert [event["seq"] for event in run.events(**filters)] == found


def test_an_event_is_plain_data(run):
    data = {"change": {"oak_log": 2}, "why": "dug"}
    assert [*run.events(kind="items")] == [
        {"seq": 8, "t": 120, "kind": "items", "actor": "v002", "cause": [7], "data": data}
    ]


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"kind": "siad"}, 'Did you mean "said"?'),
        ({"kind": "xyz"}, "The kinds are"),
        ({"villager": "v009"}, 'no villager "v009"'),
        ({"since": "soon"}, "Write it like 6h"),
    ],
)
def test_a_slip_in_a_filter_is_refused_at_once_rather_than_finding_nothing(run, filters, words):
    with pytest.raises(folkmoot.SetupError) as refusal:
        run.events(**filters)
    assert words in str(refusal.value)
