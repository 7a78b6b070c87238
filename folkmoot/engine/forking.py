"""How a fork comes by its parent's past: by living it again, or from a checkpoint where that cannot be done."""

from dataclasses import dataclass

from folkmoot.engine import checkpoint, history
from ledgers import behaviour
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import Stretch, stretches_in


@dataclass(frozen=True)
class ForkPoint:
    seq: int
    """The last event that is shared."""
    stretches: list[Stretch]
    """The parent's, up to that event."""
    past: checkpoint.Snapshot | None = None
    """The checkpoint up to which the log is copied, if any."""
    past_t: float = 0.0
    is_relived: bool = True
    """Whether the rest of the past is lived again. If not, the fork leaves at the checkpoint."""

    @property
    def behaviour_changed(self) -> bool:
        return self.stretches[-1].behaviour != behaviour.BEHAVIOUR


def fork_point(parent: RunReader, at: float) -> ForkPoint:
    last = parent.last_event(until=at)
    seq, stretches = last.seq if last else 0, stretches_in(parent.meta)
    shared = [each for each in stretches if each.seq <= seq]
    why = history.why_not_relived(parent, 0, seq)
    if why is None:
        return ForkPoint(seq, shared)
    times = parent.checkpoint_times()
    if kept := parent.checkpoint(until=at):
        past = checkpoint.unpack(kept.state)
        # From the event before it, so that the checkpoint itself is of this behaviour.
        if not past.engine.misfits() and history.why_not_relived(parent, kept.seq - 1, seq) is None:
            return ForkPoint(seq, shared, past, kept.t)
        if kept.t == round(at, 3):
            shared = [each for each in stretches if each.seq <= kept.seq]
            return ForkPoint(kept.seq, shared, past, kept.t, is_relived=False)
    choices = ", ".join(f"--at {t:.3f}".rstrip("0").rstrip(".") for t in times)
    fix = f"It can be forked where it kept a checkpoint: {choices}." if times else "It has no checkpoint to fork from."
    raise SetupError(f"The run's past up to {at:g} s cannot be lived again. {why} {fix}")
