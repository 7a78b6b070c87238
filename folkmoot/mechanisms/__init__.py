"""The social mechanisms, one folder each. Their events and private ledgers are stored, and so are in `ledgers`."""
