import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.engine import checkpoint
from ledgers.errors import SetupError
from tests.folkmoot.engine.rehearsal import LIVELY, Rehearsal


@settings(max_examples=8)
@given(
    st.integers(0, 1000), st.sampled_from(["baseline", "random"]), st.lists(st.floats(0, 600), min_size=3, max_size=6)
)
def test_a_village_saved_and_restored_at_any_instants_lives_the_same_life(seed, model, instants):
    undisturbed = Rehearsal(seed=seed, model=model, **LIVELY).lives(600)
    disturbed = Rehearsal(seed=seed, model=model, **LIVELY)
    for instant in sorted(instants):
        disturbed.lives(instant).builder.change(disturbed.settings, {})
    assert disturbed.lives(600).events == undisturbed.events
    assert {each.key: each.prompt for each in disturbed.requests} == {
        each.key: each.prompt for each in undisturbed.requests
    }


def test_a_checkpoint_of_a_later_format_is_refused_with_the_fix():
    packed = checkpoint.pack(Rehearsal(villagers=1).builder.engine.snapshot())
    with pytest.raises(SetupError, match="Upgrade Folkmoot"):
        checkpoint.unpack(packed.replace(b"checkpoint %d" % checkpoint.FORMAT, b"checkpoint 99", 1))
    with pytest.raises(SetupError, match="damaged"):
        checkpoint.unpack(packed[:200])
