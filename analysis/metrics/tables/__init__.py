"""The tables that a run gives. Each is a method of a tally, here or among the figures, and carries its own rule."""
