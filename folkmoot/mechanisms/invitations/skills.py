from body_bridge.skills.base import skill
from body_bridge.skills.farming import harvest_from
from body_bridge.skills.household import enter, sleep, take

skill("visit_house")(enter)
skill("sleep_as_guest")(sleep)
skill("use_chest_of")(take)
skill("use_farm_of")(harvest_from)
