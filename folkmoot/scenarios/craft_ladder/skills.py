from body_bridge.skills.base import skill
from body_bridge.skills.household import make

skill("craft")(make)
