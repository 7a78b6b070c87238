"""The figures that `folkmoot stats` prints. Each is a method of a `MetricGroup`, and carries its own rule."""
