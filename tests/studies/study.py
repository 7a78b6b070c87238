"""The settings of a small village to which everything is done."""

WORDS = "Bo stole from Cy by the well."
THEFT = {"who": "Bo", "did": "stole_from", "whom": "Cy"}
PEOPLE = [
    {"name": "Ada", "story": "You and Bo were driven out.", "group": "exiles", "affinity": {"Bo": 40, "locals": -35}},
    {"name": "Bo", "group": "exiles", "start_with": {"bread": 9}},
    {"name": "Cy", "group": "locals", "start_at": [0, -12]},
]
INTERVENTIONS = [
    {"at": 30, "do": "tell", "who": "Ada", "label": "well", "words": WORDS, "news": THEFT},
    {"at": 60, "do": "arrive", "person": {"name": "Di", "story": "You came over the sea.", "values": "salt"}},
    {"at": 20, "every": 200, "do": "give", "who": "exiles", "goods": {"coal": 2}},
    {"at": 90, "do": "take", "who": "all", "goods": {"coal": 1}},
    {"at": 100, "do": "remove", "what": "food", "lasts": 200},
    {"at": 150, "do": "stage", "who": "v004", "deed": {"who": "Di", "did": "stole_from", "whom": "Bo"}},
    {"at": 400, "do": "stage", "label": "murder", "who": "Ada", "deed": {"who": "Di", "did": "killed", "whom": "Cy"}},
    {"at": 450, "do": "give", "who": "Cy", "goods": {"bread": 1}},
    {"at": 500, "do": "set", "settings": {"talk": {"turns": 3}, "memory.signs": 2}},
]
TRUST = {"label": "trust", "question": "How far do you trust Bo?", "scale": [1, 5]}
INTERVIEWS = [
    {"at": [10, 333.333, "end"], **TRUST},
    {"at": "end", "label": "knows", "question": "Was anyone killed?", "choices": ["yes", "no"]},
]
PLAIN = {"villagers": 5, "duration": 700, "nature.day": 300, "people": PEOPLE, "minds": "inline"}
EVERYTHING = PLAIN | {"interventions": INTERVENTIONS, "interviews": INTERVIEWS}
