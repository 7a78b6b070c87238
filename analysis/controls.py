"""The rule-based controls, which answer in place of a language model."""

CONTROLS = {"baseline": "follows fixed rules", "random": "answers by chance"}
