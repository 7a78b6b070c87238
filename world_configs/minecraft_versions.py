"""The versions of Minecraft Java Edition that Folkmoot speaks."""

PROTOCOLS = {
    "1.20.4": 765, "1.20.5": 766, "1.20.6": 766, "1.21": 767, "1.21.1": 767, "1.21.2": 768, "1.21.3": 768,
    "1.21.4": 769, "1.21.5": 770, "1.21.6": 771, "1.21.7": 772, "1.21.8": 772, "1.21.9": 773, "1.21.10": 773,
    "1.21.11": 774, "26.1": 775,
}  # fmt: skip
OLDEST, *_, NEWEST = PROTOCOLS


def known_version(given: object) -> str:
    """In a settings file, 26.1 without quotes is a number."""
    if str(given) not in PROTOCOLS:
        raise ValueError(f"choose one of {', '.join(PROTOCOLS)}")
    return str(given)
