from body_bridge.skills.base import skill
from body_bridge.skills.company import converse

skill("confront", "forgive")(converse)
