"""Tokens: villagers who cannot talk each need a token from a ring of chests, and see only where the others go."""
