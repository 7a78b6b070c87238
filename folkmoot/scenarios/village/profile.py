"""How the analysis treats a village."""

from analysis.profiles import ScenarioProfile, add_profile


class VillageProfile(ScenarioProfile):
    has_menus = True


add_profile("village", VillageProfile())
