"""Agreements: an offer of goods for goods, its acceptance, delivery, and the deadline."""
