"""The false-belief test, acted out by two stooges before subjects who stand by and are then asked."""
