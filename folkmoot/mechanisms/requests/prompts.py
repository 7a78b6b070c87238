from world_configs.wording import Wording


class RequestWording(Wording, table="requests"):
    """Asking someone to do something."""

    ask = "request: you ask someone to do something."
    asks = "asks {name} to {option}"
