"""Breaking the product's own code, to see that the audit notices."""


def mutate(monkeypatch, function, replacement):
    """Swap the function's code, so that everything that imported it changes too, as would an audit that shared it.

    The replacement runs with the globals of the function's module, and cannot be a closure.
    """
    monkeypatch.setattr(function, "__code__", replacement.__code__)


def unshuffled(labels, seed, call):
    return sorted(labels)


def breaches(audit, number):
    """The reasons given for the breaches of one rule, as one text."""
    return " ".join(breach.why for breach in audit.rules[number - 1].examples)
