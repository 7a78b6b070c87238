"""Packing each request against the one before it of the same villager and purpose."""

from typing import NamedTuple

from ledgers.calls import CallKey
from ledgers.runfile import packing


class _Link(NamedTuple):
    """The end of a chain."""

    call: int | None
    spelt: bytes
    length: int


_NO_LINK = _Link(None, b"", 0)


class RequestChains:
    def __init__(self) -> None:
        self._links: dict[tuple[str, str], _Link] = {}

    def pack(self, call: int, key: CallKey, spelt: bytes) -> tuple[int | None, bytes]:
        """The call that this request rests on, and the request packed."""
        series = key[:2]
        last = self._links.get(series, _NO_LINK)
        last = last if last.length < packing.LONGEST_CHAIN else _NO_LINK
        self._links[series] = _Link(call, spelt, last.length + 1)
        return last.call, packing.pack(spelt, last.spelt)
