"""News: telling who did what to whom, truly or not."""
