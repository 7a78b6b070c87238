"""Who the villager is: the stable first part of every prompt, and the question that fills in its card."""

from world_configs.wording import Wording

LANGUAGES = {
    "ar": "Arabic", "bn": "Bengali", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek", "en": "English",
    "es": "Spanish", "fa": "Persian", "fi": "Finnish", "fr": "French", "he": "Hebrew", "hi": "Hindi",
    "hu": "Hungarian", "id": "Indonesian", "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch",
    "no": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sv": "Swedish",
    "sw": "Swahili", "th": "Thai", "tr": "Turkish", "uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip


class PersonaWording(Wording, table="persona"):
    """Who the villager is. `system` opens every prompt of village life, and the `ask` texts ask for its card."""

    system = (
        "You are {name}, {who}, living in a Minecraft world with no set roles, laws or authorities.\n"
        "{mbti}, {trait}. Out of 5: cooperation {cooperation}, calm {calm}, ambition {ambition}.\n"
        "{card}"
        "You think, speak and write in {language}. You answer with one JSON object."
    )
    days = "A day and its night last {span} here."
    only_food = "Nothing but food can be handed to another here, one piece at a time."
    discontents = "Discontents force nothing. Each follows from:"
    who = {"woman": "a woman", "man": "a man", "girl": "a girl", "boy": "a boy"}
    card = "Values: {values}\nTaboo: {taboo}\nSpeech: {manner}\nFlaw: {flaw}\nVirtue: {virtue}\n"
    story = "Your past: {story}"
    group = "Your group: {group}"
    fellows = "The others of your group: {names}"
    other_language = "the language {code}"

    ask_card = "Describe yourself, in a few words under each key."
    ask_phrases = {
        "values": "what matters most to you",
        "taboo": "what you would never do",
        "manner": "how you speak",
        "flaw": "your flaw",
        "virtue": "your virtue",
    }
    ask_weights = "weights: how strongly you feel each kind of discontent, from 0.5 to 2.0, where 1.0 is ordinary."
    settled = "Already settled, {key}: {words}"


def kind_of_person(sex: str | None, is_child: bool) -> str:
    """The key in `PersonaWording.who` and `SituationWording.kinds`."""
    return (("man", "boy"), ("woman", "girl"))[sex == "female"][is_child]
