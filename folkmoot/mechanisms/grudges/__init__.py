"""Grudges: recalling one on meeting, confronting, and forgiving. `ledgers/grudges.py` says what forms one."""
