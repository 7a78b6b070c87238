"""The processes that make an experiment's runs, on this machine or through Ray."""
