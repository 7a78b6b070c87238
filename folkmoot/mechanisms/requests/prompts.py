from world_configs.wording import Wording


class RequestWording(Wording, table="requests"):
    """Asking someone to do something."""

    ask = "request: you ask someone to do something."
    ask_in = "To ask for visit_house lets them into your own house for two days."
    asks = "asks {name} to {option}"
    asked = "{name} asked you to {option}, {ago} ago"
