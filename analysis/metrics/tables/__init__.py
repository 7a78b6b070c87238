"""The tables that a run gives. Each is a method of a `MetricGroup`, and carries its own rule."""
