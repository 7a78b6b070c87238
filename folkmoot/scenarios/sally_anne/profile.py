"""How the arena treats the false-belief test."""

from analysis.profiles import ScenarioProfile, add_profile


class SallyAnneProfile(ScenarioProfile):
    order = 50
    demands = (1, 3, 2, 3, 1, 1, 1)


add_profile("sally-anne", SallyAnneProfile())
