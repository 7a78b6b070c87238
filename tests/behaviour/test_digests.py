import json

import pytest

from ledgers import behaviour
from ledgers.events.percepts import ActionEnded
from ledgers.upgrades import Upgrade
from tests.behaviour.digests import COMMAND, DEFAULTS, DIGESTS, MODELS, digest_of, stored_defaults, unaccounted
from world_configs.loading import presets


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("preset", presets())
def test_a_preset_leads_to_what_this_behaviour_recorded(preset, model):
    recorded = json.loads(DIGESTS.read_text())
    assert recorded["behaviour"] == behaviour.BEHAVIOUR, f"Run `{COMMAND}`."
    fix = f"If the change is meant, raise BEHAVIOUR in ledgers/behaviour.py and run `{COMMAND}`."
    assert digest_of(preset, model) == recorded["runs"].get(f"{preset} {model}"), fix


def test_the_defaults_of_stored_events_and_settings_are_as_recorded():
    recorded, now = json.loads(DEFAULTS.read_text()), stored_defaults()
    assert now == {name: recorded.get(name) for name in now}, f"Run `{COMMAND}`, which says if an upgrade is needed."


def test_a_changed_default_is_not_recorded_until_an_upgrade_names_it(monkeypatch):
    recorded, now = stored_defaults(), stored_defaults()
    recorded["action_ended"]["reason"] = "tired"
    assert list(unaccounted(recorded, now)) == ['action_ended: reason had the default "tired"']
    monkeypatch.setattr(ActionEnded, "upgrades", (Upgrade(behaviour.BEHAVIOUR, filled={"reason": "tired"}),))
    assert not list(unaccounted(recorded, now))
