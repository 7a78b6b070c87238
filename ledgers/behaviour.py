"""The number that says what a seed and a set of answers lead to.

After any change to a prompt, menu, skill or rule, raise it and run `python -m tests.behaviour.digests`.
Read it as `behaviour.BEHAVIOUR`, so that a test can change it.
"""

BEHAVIOUR = 2
