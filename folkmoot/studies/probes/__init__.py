"""Probes: asking villagers what they know, and what they think that others know, without disturbing the run."""
