"""Small logs written by hand, so that the right figures are known."""

from folkmoot.engine.provenance import new_stretch
from ledgers.events import Event, percepts, records
from ledgers.events.parts import Intent, Persona, Slots
from ledgers.runfile.writer import RunWriter
from ledgers.space import Position
from world_configs.loading import load_settings

HERE = Position(0, 64, 0)


class Chronicle:
    """Villagers go by their names, which serve as ids too."""

    def __init__(self, folder, *founders, preset="village", lacks=(), **settings):
        self.settings = load_settings(preset, settings)
        self.writer = RunWriter.create(folder, self.settings.model_dump(mode="json"))
        self.writer.set_stretches([new_stretch(self.settings, "start", 1, 0)])
        self.t = 0.0
        self.log(None, records.RunBegan(scenario="village", world="embedded", seed=1, lacks=list(lacks)))
        for who in founders:
            self.arrives(who)

    def log(self, actor, data, *cause):
        self.writer.append(Event(self.writer.last_seq + 1, self.t, actor, cause, data))
        return self.writer.last_seq

    def arrives(self, who, name=None):
        persona = Persona(name=name or who, sex="female", mbti="INTJ", trait="calm", cooperation=3, calm=3, ambition=3)
        self.log(who, percepts.Arrived(persona=persona, at=HERE))

    def deed(self, sort, who, victim=None, **more):
        self.log(who, sort(victim=victim, at=HERE, **more))

    def dies(self, who, by=None):
        self.deed(records.Death, who, who, by=by, how="killed" if by else "starved", lost={})

    def sees(self, who, doer, verb, victim):
        self.log(who, percepts.Witnessed(verb=verb, doer=doer, victim=victim, at=HERE, seen_from=HERE))

    def begins(self, who, option, person=None):
        self.log(who, percepts.ActionBegan(intent=Intent(option=option, person=person), at=HERE))

    def says(self, who, *hearers, words="Hello", at=HERE, **slots):
        self.log(
            who, percepts.Said(talk=1, words=words, call=(who, "talk", 1), at=at, to=hearers, slots=Slots(**slots))
        )
        for hearer in hearers:
            self.hears(hearer, who, words=words, at=at, **slots)

    def hears(self, who, speaker, words="Hello", at=HERE, **slots):
        self.log(who, percepts.Heard(speaker=speaker, words=words, at=at, heard_from=at, slots=Slots(**slots)))

    def ends(self, t=None, status="finished"):
        self.writer.set_meta("t", self.t if t is None else t)
        self.writer.set_meta("status", status)
        self.writer.close()
        return self.writer.folder
