"""A villager's private memory."""
