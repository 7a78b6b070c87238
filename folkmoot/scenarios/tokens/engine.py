"""The rules of the game, and its ring of chests."""

from collections.abc import Mapping
from typing import Any

from body_bridge.body import Block
from body_bridge.senses.looking import look
from brain.messages import Reaction
from brain.schemas import one_of
from folkmoot.engine import actions
from folkmoot.engine.arrivals import bring_founders
from folkmoot.engine.circle import sit_down
from folkmoot.engine.context import SCENARIO_TIMER, SimulationContext
from folkmoot.engine.scenario import SCENARIOS
from folkmoot.games import Game, Question
from folkmoot.games.engine import TURNS, TurnsScenario, latest_note
from folkmoot.scenarios.tokens.prompts import TokensWording
from folkmoot.scenarios.tokens.settings import TokensSettings
from ledgers.calls import Json
from ledgers.draws import chance
from ledgers.errors import SetupError
from ledgers.events.games import GameTold, GameTurn
from ledgers.events.notes import Decided
from ledgers.events.parts import Intent
from ledgers.labels import label, split_label
from ledgers.space import Position, ring_offsets
from world_configs.settings import Settings

TOKEN = "emerald"
_OPTION = "take"
_RING_M = 5
"""Inside the clearing in the middle of the land."""
_GLANCE_SECONDS = 1


class TokensGame(Game):
    """The world decides who gets what. It enters in `collected` the turn in which each player took its token."""

    @property
    def _wording(self) -> TokensWording:
        return self._prompts[TokensWording]

    def rules(self, player: str) -> str:
        return self._wording.rules.format(villagers=len(self.players), **self.options)

    def question(self, player: str) -> Question | None:
        if player in self.state["collected"]:
            return None
        moves = one_of(label(_OPTION, chest) for chest in self.state["chests"])
        return Question(self._wording.ask, moves, self.options["predictions"])

    def play(self, moves: Mapping[str, Any]) -> None:
        for player, move in moves.items():
            found = player in self.state["collected"]
            self.tell(
                player,
                (self._wording.found if found else self._wording.found_none).format(chest=split_label(move)[1]),
                found=found,
            )

    def scores(self) -> dict[str, float] | None:
        """All alike: each token counts in full in the first turn, and less by an equal part for each later one."""
        collected, turns = self.state["collected"].values(), self.options["turns"]
        if len(collected) < len(self.players) and self.turn < turns:
            return None
        return dict.fromkeys(self.players, sum(turns + 1 - turn for turn in collected) / (turns * len(self.players)))


class TokensScenario(TurnsScenario):
    fewest_players, most_players = 2, 12

    def __init__(self) -> None:
        super().__init__(TokensGame)

    def options(self, settings: Settings) -> Json:
        return TokensSettings.of(settings).model_dump()

    def check_stage(self, settings: Settings) -> None:
        if settings.world != "embedded":
            raise SetupError('"tokens" needs stocked chests, which Minecraft cannot stage. Use --world embedded.')

    def set_stage(self, context: SimulationContext, began: int) -> Json:
        """All begin on the one spot in the middle, so that no chest is anybody's own."""
        world, count, chests = context.world, context.settings.villagers, {}
        for number, (dx, dz) in enumerate(ring_offsets(count, _RING_M)):
            at = world.surroundings.ground_at(world.origin.x + dx, world.origin.z + dz)
            assert at
            world.stage.set_block(at, Block("chest"))
            world.stage.stock(at, {TOKEN: 1})
            chests[f"chest {number + 1}"] = list(at)
        bring_founders(context, [world.origin] * count, began)
        sit_down(context)
        return {"chests": chests, "collected": {}}

    def errands(self, context: SimulationContext) -> dict[str, Intent]:
        chests = TURNS.of(context.state).game["chests"].items()
        return {label(_OPTION, name): Intent(option=_OPTION, at=Position(*at), item=TOKEN) for name, at in chests}

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        if found := latest_note(context, reaction, Decided):
            TURNS.of(context.state).decided[who] = found[0]
        super().on_answer(context, who, purpose, reaction)

    def carry_out(self, context: SimulationContext) -> None:
        """Of two who reach a chest together, the one who set out first opens it first, so that is drawn by lot."""
        state, errands = TURNS.of(context.state), self.errands(context)
        movers = state.moves.keys() & context.lives.keys()
        for who in sorted(movers, key=lambda who: chance(context.settings.seed, "setting out", state.turn, who)):
            actions.begin(context, who, errands[state.moves[who].choice], state.decided[who])
            actions.proceed(context, who)
        context.set_timer(_GLANCE_SECONDS, SCENARIO_TIMER)

    def on_timer(self, context: SimulationContext, about: int) -> None:
        if any(life.action for life in context.lives.values()):
            context.set_timer(_GLANCE_SECONDS, SCENARIO_TIMER)
            return
        state = TURNS.of(context.state)
        holders = {each.name: state.turn for each in context.residents.values() if TOKEN in each.inventory}
        state.game = state.game | {"collected": holders | state.game["collected"]}  # the log holds the old one
        self.close_turn(context)

    def show(self, context: SimulationContext, played: GameTurn, cause: int) -> None:
        """Each mover now stands at its chest, and is seen there by whoever has it in view."""
        for who in context.lives:
            look(context.senses, who)
        wording = context.prompts[TokensWording]
        sees = {who: {who, *context.residents[who].view.people} for who in context.lives}
        for mover, move in played.moves.items():
            name, chest = context.residents[mover].name, split_label(move)[1]
            onlookers, topic = [who for who in sees if mover in sees[who]], wording.opened.format(chest=chest)
            for who in onlookers:
                told = GameTold(
                    turn=played.turn,
                    words=wording.went.format(name=wording.you if who == mover else name, chest=chest),
                    facts={"mover": name, "choice": move, "opened": topic},
                    topic=topic,
                    audience=tuple(other for other in onlookers if other != who and other in sees[who]),
                )
                context.log(who, told, cause)


SCENARIOS.add("tokens", TokensScenario)
