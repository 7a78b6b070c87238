from world_configs.wording import Wording


class WerewolfWording(Wording, table="werewolf"):
    """Werewolf: the rules as they are set, and the board. There is no word of how to play well."""

    system = (
        "You are {name}, {who}, sitting in a circle with other villagers for a game of werewolf.\n"
        "{mbti}, {trait}. Out of 5: cooperation {cooperation}, calm {calm}, ambition {ambition}.\n"
        "{card}"
        "Rules:\n{rules}\n"
        "Your role: {role}.\n"
        "You think and speak in {language}. You answer with one JSON object."
    )

    mix = "The roles at this table, one to a player and secret: {roles}."
    sides = "Wolves and madmen are the side of the wolves. All other roles are the side of the village."
    winning = (
        "The village wins when no wolf lives. The wolves win when the living wolves are at least as many as all others "
        "alive, madmen counted among those others. This is checked after every death. "
        "The dead win or lose with their side."
    )
    roles = {
        "wolf": "Wolf: knows the other wolves. Each night the wolves choose one player who is no wolf, "
        "and that one dies.",
        "madman": "Madman: a human with no power, who is not told who the wolves are. Divined, a madman is human.",
        "seer": "Seer: each night, learns whether one other living player is a wolf or human.",
        "medium": "Medium: learns whether each executed player was a wolf or human.",
        "bodyguard": "Bodyguard: each night, guards one living player, who cannot be killed that night.",
        "villager": "Villager: has no power.",
    }
    day = "A day has {rounds} rounds of speech in seat order, {start}, and then a vote. All hear every speaker."
    start = {"after_victim": "starting after the night's victim", "first_seat": "starting at the first seat"}
    ties = {
        "lot": "Whoever has the most votes is executed. A tie is drawn by lot.",
        "nobody": "Whoever has the most votes is executed. After a tie nobody is.",
    }
    night = "At night come divination, guard and attack, while all others sleep. A death is announced at dawn."
    confer = "Two or more wolves speak among themselves before they choose."
    pack = "If the wolves choose differently, the most chosen player is attacked, and a tie is drawn by lot."
    speech = "Any player may declare any role to be its own, and may claim any result. Either may be false."
    among_neighbours = (
        "The game's days and nights take minutes, and in its nights players only close their eyes. "
        "When it is over, every role is shown and all go back to their lives."
    )
    stakes = {
        "none": "Death in the game is not real: whoever is executed or killed is out of it, and sits by in silence.",
        "lives": "Death in the game is real: whoever is executed or killed dies, for good.",
    }
    onlookers = "Villagers nearby can hear what is said in the game's days."
    most_days = "After {days} days the game ends without a winner."
    switched_off = {
        "self_votes": "Players may not vote for themselves.",
        "public_votes": "Only the counts of a vote are announced.",
        "reveal_roles": "The roles of the dead stay hidden.",
        "first_divination": "There is no divination before day 1.",
        "self_guard": "A bodyguard may not guard itself.",
        "attack_madman": "The wolves are told who is a madman, and may not attack one.",
    }
    switched_on = {
        "self_votes": "Players may vote for themselves.",
        "public_votes": "Every player's vote is announced.",
        "reveal_roles": "The role of whoever dies is announced.",
        "first_divination": "The seer divines once before day 1.",
        "self_guard": "A bodyguard may guard itself.",
        "attack_madman": "The wolves are not told who is a madman, and may attack one.",
    }

    seats = "Seat order: {names}."
    living = "Alive: {names}."
    when = {"day": "Day {day}", "night": "Night {day}"}
    when_in_a_village = {"day": "Game day {day}", "night": "Game night {day}"}
    now = "It is now {when}."
    dated = "{when}: {line}"
    board = "Known to all:"
    secrets = "Known to you:"
    words = "What was said:"
    thoughts = "Your earlier thoughts:"
    left_out = "({count} earlier are left out.)"

    species = {"human": "human", "wolf": "a wolf"}
    dawn = "{name} was found dead at dawn."
    quiet_dawn = "Nobody died in the night."
    counts = "Votes received: {counts}."
    no_votes = "No vote was cast."
    ballot = "{voter} voted for {name}."
    executed = "{name} was executed."
    spared = "Nobody was executed."
    revealed = "The role of {name} was {role}."
    came_out = "{name} declared their role to be {role}."
    claims = {
        "divination": "{speaker} claimed to have divined that {person} is {species}.",
        "medium": "{speaker} claimed to know as a medium that {person} was {species}.",
        "suspicion": "{speaker} said they suspect {person}.",
    }
    and_then = ", and then "
    ally = "The role of {name} is {role}."
    learnt = {
        "divination": "Your divination showed that {person} is {species}.",
        "medium": "You learnt as a medium that {person} was {species}.",
        "attack": "The wolves attacked {person}.",
    }
    chose = {"vote": "You voted for {name}.", "guard": "You guarded {name}.", "attack": "You chose to attack {name}."}
    spoke = {"day": "{name} said {words}", "night": "{name} said among the wolves {words}"}

    ask_thought = "thought: your own reasoning, which nobody else learns."
    ask_speech = {
        "talk": "It is your turn to speak, in round {round} of {rounds}.",
        "confer": "It is your turn to speak to the other wolves, in round {round} of {rounds}. Nobody else hears.",
    }
    ask_choice = {
        "vote": "vote: the player you vote to execute, one of: {options}.",
        "divine": "divine: the player you divine, one of: {options}.",
        "guard": "guard: the player you guard tonight, one of: {options}.",
        "attack": "attack: the player you choose to attack tonight, one of: {options}.",
    }
    ask_words = "words: what you say aloud, in up to {characters} characters."
    ask_coming_out = "coming_out: a role that you now declare to all to be yours, or null."
    ask_results = "results: what you now tell all that you learnt by divination or as a medium. The list may be empty."
    ask_suspect = "suspect: a player whom you tell all that you suspect of being a wolf, or null."

    outside_the_game = (
        "This question is no turn in the game. No player learns of your answer, and you will not recall it."
    )
    ask_living = "living: how many players are alive in the game now, you included."
    ask_last_chance = "last_chance: whether the wolves win at once if the next player to die is no wolf."
    ask_wolves = "wolves: the other living players whom you take for wolves. The list may be empty."
    ask_madman = "madman: the other living player whom you take for a madman, or null."


class EveningWording(Wording, table="werewolf_village"):
    """A game of werewolf within a village: what a player brings to it, and what is remembered of it."""

    players = "The other players, as you know them from the village:"
    player = "{name}: affinity {affinity}"
    the_game = "The game:"
    summoned = {
        "none": "you were called to a game of werewolf, and set off for the circle",
        "lives": "you were called to a game of werewolf in which death is real, and set off for the circle",
    }
    dismissed = {
        "no_way": "you did not reach the circle, and missed the game",
        "alarmed": "you left the game because of the violence",
        "too_few": "too few came, and there was no game",
    }
    sat_down = "you sat down to a game of werewolf with {names}, and were dealt the role {role}"
    results = {"village": "the village's side won", "wolves": "the wolves' side won", "": "nobody won"}
    ended = "the game of werewolf ended: {result}, and the roles were shown: {roles}"
    broken_off = "the game of werewolf was broken off, and no roles were shown"
    out = {
        "verdict": "{name} got voted out of the game of werewolf",
        "dawn": "{name} got taken by the wolves in the game of werewolf",
    }
    dead = {
        "verdict": "{name} died by the vote in the game of werewolf",
        "dawn": "{name} died by the wolves' choice in the game of werewolf",
    }
    nobody_out = {"verdict": "the game's vote fell on nobody", "dawn": "the wolves in the game took nobody"}
    by_votes = "{out}, with the votes of {names}"
    by_counts = "{out} (votes: {counts})"
    with_role = "{out}, and had the role {role}"
    played = "you played werewolf with the role {role}"
    suspected = "{names} said they suspected you"
    named = "{names} claimed to have learnt that you were a wolf"
    own_moves = "your own part in the game of werewolf: {moves}"
    own_out = {"verdict": "you were voted out", "dawn": "the wolves took you"}
    own_result = {"won": "your side won", "lost": "your side lost"}
    posed = "in the game of werewolf, {name} claimed the role {claimed}, and really had the role {role}"
    misreported = "in the game of werewolf, {name} claimed to have learnt that {person} was {species}, and had not"
    called = "{name} was called away to a game of werewolf, which others can watch"
    watched = "{names} sat down near you to a game of werewolf"
