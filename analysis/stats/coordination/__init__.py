"""Measures of coordination, each beside what shuffles of the same run give."""
