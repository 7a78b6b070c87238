"""The public interface for adding an action, an axis of discontent or a measure. See docs/extending.md."""

from folkmoot.plugins.interface import Body, Plugin, Step, Villager

__all__ = ["Body", "Plugin", "Step", "Villager"]
