"""Letting an outside agent play one seat, over the Model Context Protocol."""
