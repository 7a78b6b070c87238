"""The fixed words that a model is shown, and the sections that prompts are built from.

The wording states facts, and holds no advice, no example and no id. A feature keeps its own in its `prompts.py`.
"""
