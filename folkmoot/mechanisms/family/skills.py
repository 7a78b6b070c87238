from body_bridge.skills.base import skill
from body_bridge.skills.company import converse

skill("court", "have_child")(converse)
