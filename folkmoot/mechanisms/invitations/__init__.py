"""Invitations: an owner lets someone use a house, chest or farm, and can take that back."""
