"""Trade on the spot: goods that change hands within a talk."""
