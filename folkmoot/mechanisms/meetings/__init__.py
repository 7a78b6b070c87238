"""Meetings: a place and a time that are proposed in talk and passed on, and a gathering that one speaker addresses."""
