from world_configs.wording import Wording


class InterviewWording(Wording, table="interviews"):
    """A researcher's question to a villager."""

    people = "People you have met or heard of: {names}."
    named = "{name}: affinity {affinity}"
    also_recalled = "You also recall:"
    last_look = "Who is in view is as of your last look around."
    yourself = "The {name} of the question is you."
    opening = "A question comes to you from outside your world. Nobody in it learns of the question or your answer."
    question = "Question: {question}"
    ask_reason = "reason: what your answer rests on, in a sentence or two."
    ask_text = "answer: your answer, in your own words."
    ask_choice = "answer: one of {choices}."
    ask_scale = "answer: a whole number from {least} to {most}."
