from world_configs.wording import Wording


class NewsWording(Wording, table="news"):
    """Telling news, and the news that a villager knows."""

    ask = (
        "news: your words tell who did what to whom, and whether you assert, doubt or deny it. who and whom are names. "
        "It counts only if everyone in it who is absent has been named aloud in this talk."
    )
    told = {"asserts": "news: {deed}", "doubts": "doubts that {deed}", "denies": "denies that {deed}"}
    known = "News you know:"
    seen = "{deed} (you saw it)"
    heard = "{deed} (from {teller})"
    rumour = "{teller} said {deed}"
    disputed = {"doubts": "{news} (doubted by {names})", "denies": "{news} (denied by {names})"}
