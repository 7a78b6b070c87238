from world_configs.wording import Wording


class TradeWording(Wording, table="trade"):
    """Handing goods over in a talk."""

    ask = "hand_over: as you speak, you hand over these goods. They count towards anything that you owe."
    failed = "your {goods} did not reach {name}: {reason}"
