"""Requests: asking someone to do something, which compels nothing."""
