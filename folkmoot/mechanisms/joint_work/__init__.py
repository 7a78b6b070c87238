"""Working together: asking others along, raising one house, and work that an agreement promises."""
