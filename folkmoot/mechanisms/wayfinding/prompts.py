from world_configs.wording import Wording


class WayWording(Wording, table="wayfinding"):
    """The part of the day, where places lie, and telling the way."""

    part = "It is {part}."
    parts = {name: name for name in ("morning", "midday", "afternoon", "dusk", "night", "dawn")}
    places = "Places you know: {places}."
    named = '"{name}" {way}'
    told = '"{name}" {way}, says {teller}'
    unnamed = "{what} {way}"
    own = "your {what}"
    ask = (
        "place: your words name a place, and you point the way to it. lies: here, known (where you know it to be), "
        "or a heading from here, with metres. Hearers can then go there."
    )
    pointed = '"{name}": {way}'
    sign = "{name}'s sign"
