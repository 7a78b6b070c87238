"""News about anything, in free words. Each retelling is tied to what the teller heard."""
