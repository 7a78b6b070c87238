"""The simulation model, in the order of the ODD protocol (Overview, Design concepts, Details)."""

import json
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from analysis.experiments.plan import ExperimentPlan
from analysis.export.documents import escaped, markdown_table
from analysis.export.metadata import DatasetMetadata
from analysis.report.wording import clock, counted
from world_configs.settings import Settings

_VILLAGE_TABLES = ("senses", "talk", "memory", "menu", "goods", "agreements", "grudges", "family", "nature", "mind")
_NO_STARVING = "Nobody can starve to death."


def description(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> Iterator[str]:
    """An experiment is described by the first of its conditions in each scenario."""
    all_settings = [each.settings_for(plan.seeds[0]) for each in plan.conditions] if plan else []
    firsts: dict[str, Settings] = {}
    for settings in all_settings or metadata.descriptions[0].history[:1]:
        firsts.setdefault(settings.scenario, settings)
    for scenario, settings in firsts.items():
        is_village = scenario == "village"
        yield f"## The model: {escaped(scenario)}"
        yield "This follows the ODD protocol." + " The values are those of the first condition." * bool(plan)
        yield from ("### 1. Purpose and patterns", _purpose(is_village, plan))
        yield from _village(settings) if is_village else _game(settings)
        yield from ("### 6. Input data", "There are none besides the settings and the models' answers.")
        yield from ("### 7. Submodels", "These settings give the rules their values.")
        yield _values(settings, _VILLAGE_TABLES if is_village else (scenario.replace("-", "_"), "mind"))


def _purpose(is_village: bool, plan: ExperimentPlan | None) -> str:
    general = (
        "The model shows what agents driven by language models do when they live together and are given no task."
        if is_village
        else "The model shows how agents driven by language models act in a scenario with fixed rules."
    )
    question = f" The question was: {escaped(plan.question)}" if plan and plan.question else ""
    return f"{general} It was fitted to no data.{question}"


def _village(settings: Settings) -> Iterator[str]:
    is_embedded, senses = settings.world == "embedded", settings.senses
    land = "a saved world" if settings.minecraft.land else "an island made from the seed"
    world = f"Folkmoot's embedded world, on {land}" if is_embedded else f"Minecraft Java Edition, on {land}"
    yield "### 2. Entities, state variables and scales"
    yield (
        "The agents are villagers. Each has a body (position, health, food and goods), a persona, nine levels of "
        "discontent, a private memory, and private ledgers such as its grudges and its names for places. "
        f"They live in {'Minecraft Java Edition, on a separate server' if settings.server else world}. "
        f"A block is one metre wide, and a day lasts {clock(settings.nature.day)} of simulated time. "
        f"A run was set to last {clock(settings.duration)}. "
        + ("A villager can starve to death." if settings.starvation_kills and settings.nature.deaths else _NO_STARVING)
    )
    yield "### 3. Process overview and scheduling"
    yield (
        "A villager with nothing to do looks around and is offered a menu of what it can do, as far as it knows. "
        "Its model chooses one option, and a fixed routine carries that out until it ends or is interrupted. "
        f"An answer takes effect {clock(settings.think_time)} after it was asked for"
        + (", however long the model took. " if is_embedded else ", or when it comes if that is later. ")
        + f"In a talk, up to {settings.talk.group_size} villagers speak in turn. "
        "Each night a villager's model summarises its day."
    )
    yield "### 4. Design concepts"
    concepts = {
        "Emergence": "Settlement, ties, conflict and the spread of news follow from single choices.",
        "Objectives": "A villager is shown its discontent, which forces nothing. It may set itself goals.",
        "Adaptation and learning": "The language models do not change. A villager learns only through its memory.",
        "Sensing": f"A villager who is awake sees people within {senses.sight_m:g} m, unless a wall or a hill is "
        "between. Its knowledge changes only through logged percepts.",
        "Interaction": f"Villagers talk in the language {settings.language}, give, take and strike. "
        + (f"Bystanders within {senses.hearing_m:g} m overhear." if settings.talk.overhearing else "Nobody overhears."),
        "Stochasticity": "The seed fixes the personas and each menu's order. A language model adds its own chance.",
        "Collectives": "Families and any groups are in the villagers' own ledgers. No collective acts as one.",
        "Observation": "Every decision, utterance, percept and model call is logged, and figures come from the log.",
    }
    yield "\n".join(f"- {name}: {escaped(words)}" for name, words in concepts.items())
    goods = ", ".join(f"{count} {item}" for item, count in settings.goods.start_with.items()) or "nothing"
    fixed = ", but for what the settings fix (see Founders)" * bool(settings.people)
    yield "### 5. Initialisation"
    yield escaped(
        f"A run begins with {counted(settings.villagers, 'founder')}, who by default carry {goods}. Their temperaments "
        f"are drawn from the seed{fixed}. Each one's model then writes the rest of its persona."
    )


def _game(settings: Settings) -> Iterator[str]:
    yield "### 2. Entities, state variables and scales"
    yield (
        f"There are {counted(settings.villagers, 'agent')}, each with a private memory of what it was told and "
        "perceived. The scenario keeps the rest of the state."
    )
    yield "### 3. Process overview and scheduling"
    yield (
        "The scenario puts questions to the agents in the order of its rules, and applies their answers. "
        "The rules as the agents read them are under Prompt wording. Describe them here in your own words."
    )
    yield "### 4. Design concepts"
    yield (
        "The language models do not change during a run. An agent knows only what its prompts hold. "
        "Every question and answer is logged, and all figures come from the log."
    )
    yield from ("### 5. Initialisation", "Whatever the settings leave open is drawn from the seed.")


def _values(settings: Settings, tables: Sequence[str]) -> str:
    rows = []
    for name in tables:
        if isinstance(table := getattr(settings, name, None), BaseModel):
            for key, value in table.model_dump(mode="json").items():
                meaning = type(table).model_fields[key].description or ""
                rows.append((f"`{name}.{key}`", escaped(json.dumps(value, ensure_ascii=False)), meaning))
    return markdown_table(("Setting", "Value (times in seconds)", "Meaning"), rows)
