"""Rules and leaders that villagers propose, take a stand on, pass on and put on signs. Nothing enforces them."""
