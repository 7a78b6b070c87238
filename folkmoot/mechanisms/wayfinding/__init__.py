"""Where and when: the part of the day, the way to known places, and going there."""
