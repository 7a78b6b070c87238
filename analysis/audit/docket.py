"""What `bills` imports from here."""

from analysis.audit.indexes import describe

__all__ = ["describe"]
