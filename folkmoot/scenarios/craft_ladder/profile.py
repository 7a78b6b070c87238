"""How the analysis and the arena treat the crafting ladder."""

from analysis.profiles import ScenarioProfile, add_profile


class CraftLadderProfile(ScenarioProfile):
    order = 20
    has_menus = True
    demands = (3, 2, 2, 1, 3, 3, 1)


add_profile("craft-ladder", CraftLadderProfile())
