"""The village: strangers on an island, with no roles, rules or authority."""
