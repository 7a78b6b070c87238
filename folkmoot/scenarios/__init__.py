"""The scenarios, one folder each. `folkmoot.registry` says which modules a folder may have."""
