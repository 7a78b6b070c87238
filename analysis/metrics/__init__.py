"""The figures that `folkmoot stats` prints. Each is a method of a tally, and carries its own rule."""
