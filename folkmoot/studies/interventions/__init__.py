"""Interventions: what a researcher does to a village. Each is an event, and the cause of all that it does."""
