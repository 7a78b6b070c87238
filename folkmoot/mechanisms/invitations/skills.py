from body_bridge.skills.base import skill
from body_bridge.skills.farming import harvest_from
from body_bridge.skills.household import enter, sleep, smelt, take

skill("visit_house", attention="at_leisure")(enter)
skill("use_furnace_of")(smelt)
skill("sleep_as_guest")(sleep)
skill("use_chest_of")(take)
skill("use_farm_of")(harvest_from)
