"""Statistics that know nothing of villages: tests, intervals, ratings and measures of information."""
