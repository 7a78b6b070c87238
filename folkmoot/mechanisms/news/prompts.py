from world_configs.wording import Wording


class NewsWording(Wording, table="news"):
    """Telling news, and the news that a villager knows."""

    ask = "news: you tell who did what to whom."
    told = "news: {deed}"
    known = "News you know:"
    seen = "{deed} (you saw it)"
    heard = "{deed} (from {teller})"
    rumour = "{teller} said {deed}"
