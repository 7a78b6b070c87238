"""Skills carry an intent out through a body's primitives. Each has the name of its action."""
