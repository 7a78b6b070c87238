"""Coding: labelling what villagers said, wrote and thought, by a pattern or by a model. It only reads the log."""
