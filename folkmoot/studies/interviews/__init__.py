"""Interviews: any question to any villager, answered from what it knows and leaving its mind untouched."""
