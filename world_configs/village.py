"""The rules of the village. The defaults are the `village` preset."""

from typing import Annotated, Literal

from pydantic import Field

from world_configs.base import Metres, Seconds, SettingsTable


class TalkSettings(SettingsTable):
    """Conversations. A slot is a field of a spoken answer that states in a fixed form what the words say."""

    start_m: Metres = 5
    """How near someone must be, in metres, to start a conversation with them."""
    turns: Annotated[int, Field(ge=2, le=20)] = 5
    """The most utterances in one conversation."""
    group_size: Annotated[int, Field(ge=2, le=12)] = 4
    """The most people in one conversation."""
    max_characters: Annotated[int, Field(ge=20, le=2000)] = 240
    """A longer utterance is cut here."""
    place_slot: bool = True
    """Speech can name a place. Without `way_slot`, the name always means the place where it is spoken."""
    request_slot: bool = True
    """Speech can ask someone to do one of the actions."""
    news_slot: bool = True
    """Speech can say who did what to whom."""
    agreement_slot: bool = True
    """Speech can offer and accept an exchange of goods, release someone from one, or give more time."""
    invite_slot: bool = True
    """Speech can let someone use a house, chest or farm, and take that back."""
    way_slot: bool = True
    """Villagers know the part of the day and where places lie, can tell the way to one, and can `go_to` it."""
    meeting_slot: bool = True
    """Speech can propose a meeting, accept one or pass it on, and a gathering can be addressed."""
    joint_slot: bool = True
    """Speech can ask others to come and work together, and an agreement can promise work."""
    trade_slot: bool = True
    """Speech can hand goods over, and an accepted swap of goods in hand happens at once."""
    free_news_slot: bool = True
    """Speech can tell news about anything in free words, and pass on such news."""
    rule_slot: bool = True
    """Speech and signs can propose a rule or a leader and pass one on, and signs are signed."""
    overhearing: bool = True
    """Bystanders in earshot hear a conversation."""


class SenseSettings(SettingsTable):
    sight_m: Metres = 16
    """The distance, in metres, within which people and buildings are seen."""
    witness_m: Metres = 16
    """The distance within which a deed, such as a theft, is witnessed."""
    hearing_m: Metres = 10
    """How far speech carries."""
    read_m: Metres = 6
    """The distance within which a sign is read."""
    search_m: Metres = 32
    """The distance within which a villager notices resources, animals and a person whom it is looking for."""


class GoodsSettings(SettingsTable):
    handover: Literal["food", "any"] = "any"
    """What can be handed to another: one piece of `food`, or `any` goods in any number."""
    start_with: dict[str, Annotated[int, Field(ge=1, le=640)]] = {"bread": 3}
    """What each founder carries at first."""


class AgreementSettings(SettingsTable):
    breach_grudge: bool = True
    """A partner who fails to deliver earns a grudge."""
    longest: Seconds = 7200
    """The furthest deadline that can be offered."""


class MenuSettings(SettingsTable):
    """The menu is the list of actions from which a villager chooses."""

    live_facts: bool = True
    """Each option on the menu shows what the villager knows about it now. If off, its wording is always the same."""
    attack_gate: Literal["grudge", "none"] = "grudge"
    """When the menu offers an attack. `grudge`: only on someone whom the villager has a grudge against, or dislikes as
    much as `attack_affinity`. `none`: on anyone."""
    attack_affinity: Annotated[float, Field(ge=-100, le=100)] = -30
    """At this affinity or below, an attack is offered even without a grudge."""
    targets: Annotated[int, Field(ge=1, le=12)] = 3
    """How many people or things the menu offers for one action. Following, visiting, giving, taking, hunting and
    intruding get one fewer."""


class MemorySettings(SettingsTable):
    mode: Literal["summary", "episodic"] = "episodic"
    """`summary` remembers past days only as nightly summaries. `episodic` also keeps deeds and speech word for word,
    and recalls those that are relevant."""
    plan: bool = True
    """A decision can set a plan in the villager's own words, which stays until it is replaced."""
    notes: bool = True
    """Each night the villager rewrites a standing note, and its views of the people who matter to it."""
    summaries: Annotated[int, Field(ge=1, le=50)] = 5
    """How many nightly summaries are kept."""
    signs: Annotated[int, Field(ge=1, le=50)] = 8
    """How many signs are remembered."""
    recalled: Annotated[int, Field(ge=1, le=20)] = 5
    """The most episodes recalled into one prompt."""
    recall_characters: Annotated[int, Field(ge=50, le=20000)] = 500
    """The room in a prompt for recalled episodes. The best one is shown even if it is longer."""
    today_characters: Annotated[int, Field(ge=50, le=20000)] = 1100
    """The room in a prompt for the day's log, besides the last talk. The nightly summary is shown all of it."""
    sign_characters: Annotated[int, Field(ge=50, le=20000)] = 200
    """The room in a prompt for remembered signs, the latest first. The nightly summary is shown them all."""
    day_entries: Annotated[int, Field(ge=5, le=500)] = 60
    """The most distinct entries in a day's log."""
    episodes: Annotated[int, Field(ge=5, le=5000)] = 200
    """The most episodes kept."""
    news: Annotated[int, Field(ge=5, le=5000)] = 200
    """The most pieces of news kept."""
    places: Annotated[int, Field(ge=5, le=5000)] = 200
    """The most place names kept."""
    beliefs: Annotated[int, Field(ge=5, le=5000)] = 200
    """With `mind.tom_order`, the most occasions kept on which others were seen to learn something."""


class GrudgeSettings(SettingsTable):
    """A grudge is a remembered wrong. It lowers affinity, which is how much one villager likes another."""

    affinity_cost: Annotated[float, Field(ge=0, le=200)] = 20
    """The affinity that one grudge costs while it lasts."""
    lasts: Seconds = 21600
    """How long a grudge lasts unless forgiven."""


class FamilySettings(SettingsTable):
    births: bool = True
    """Whether children are born."""
    childhood: Seconds = 1200
    """How long a child takes to grow up."""
    first_child_after: Seconds = 300
    """The first child is born when the couple next meet, at least this long after the wedding."""
    child_interval: Seconds = 2400
    """The least time between a couple's children."""
    fond_affinity: Annotated[float, Field(ge=-100, le=100)] = 15
    """The affinity from which a villager counts as fond of another, and is offered courtship."""
    dear_affinity: Annotated[float, Field(ge=-100, le=100)] = 40
    """The affinity from which a single villager longs for another single villager, and feels lonely."""
    most_living: Annotated[float, Field(ge=1, le=20)] = 1.5
    """Births stop while the population is this many times the number of founders. This limits a run's cost."""


class NatureSettings(SettingsTable):
    day: Annotated[Seconds, Field(ge=60)] = 1200
    """The length of a day and its night."""
    hunger_interval: Seconds = 60
    """The time in which a villager loses one of its 20 food points."""
    regrowth: Seconds = 1200
    """The time after which a felled tree, a quarried rock or a hunted animal is back."""
    crop_growth: Seconds = 600
    """The time from sowing to ripe wheat."""
    deaths: bool = True
    """Whether villagers can die. If not, health never falls below 1."""
