"""Place names, rumours and rules for the page: the shared trees, with where each villager first met the item."""

from collections.abc import Mapping, Sequence
from typing import get_args

from sqlalchemy import or_

from analysis.event_search import folded
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, holding, of_kind
from folkmoot.viewer.whereabouts import place_in
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Slots
from ledgers.news import NewsKey
from ledgers.tracing import Kind, Spread, Tree, claim_told

_MOST_LISTED = 100
_SPEECH = ("said", "heard")
_WITH_AN_ITEM = or_(*(holding(f'"{slot}"') for slot in ("place_name", "news", "free_news", "rule")))
_CARRIES = of_kind(*set(Spread.kinds) - set(_SPEECH)) | of_kind(*_SPEECH) & _WITH_AN_ITEM


class HearsayView:
    def __init__(self, log: LogQuery, coded: Mapping[int, Sequence[str]]) -> None:
        self._log, self._spread = log, Spread(coded)
        self._reader = IncrementalReader(log, of_kind(*Spread.kinds) if coded else _CARRIES, self._spread.see)

    async def items(self, search: str, upto: int) -> Json:
        """The items that hold every word, by kind. Those that someone passed on come first, the widest first.

        As in `folkmoot hearsay`, a death that villagers know of only as a killing is no item of its own.
        """
        words = folded(search).split()
        trees = [tree for tree in await self._trees(upto) if not all(each.implied for each in tree.contacts.values())]
        trees = [tree for tree in trees if all(word in folded(tree.item) for word in words)]
        trees.sort(key=lambda tree: (not tree.depth, -tree.reach, -tree.depth))
        kinds = {kind: [tree for tree in trees if tree.kind == kind] for kind in get_args(Kind)}
        return {kind: {"items": list(map(_item, of[:_MOST_LISTED])), "found": len(of)} for kind, of in kinds.items()}

    async def spread(self, key: str, upto: int) -> Json | None:
        tree = next((tree for tree in await self._trees(upto) if _key_of_tree(tree) == key), None)
        if tree is None:
            return None
        contacts = tree.contacts.values()
        places = {event.seq: place_in(event) for event in self._log.among([each.seq for each in contacts])}
        return {**_item(tree), "contacts": [{**each._asdict(), "at": places.get(each.seq)} for each in contacts]}

    async def _trees(self, upto: int) -> list[Tree]:
        await self._reader.read_on(upto)
        return [tree for tree in self._spread.trees.values() if tree.contacts]


def key_of(item: str | NewsKey) -> str:
    """What a link calls a place name or a piece of news."""
    return f"place:{item.casefold()}" if isinstance(item, str) else f"news:{' '.join(item)}"


def _key_of_tree(tree: Tree) -> str:
    if tree.kind == "labelled":
        return f"labelled:{tree.item}"
    return f"{tree.kind}:{tree.first.seq}" if tree.versions else key_of(tree.claim or tree.item)


def keys_in(event: Event, slots: Slots) -> dict[str, str]:
    """The items that an utterance spreads, by what the page calls each."""
    items = {"name": slots.place_name, "news": slots.news and claim_told(slots.news)}
    keys = {what: key_of(item) for what, item in items.items() if item}
    said = event.cause[0] if event.kind == "heard" else event.seq
    if slots.free_news:
        keys["story"] = f"free_news:{slots.free_news.origin or said}"
    if slots.rule:
        keys["rule"] = f"rule:{slots.rule.id or said}"
    return keys


def _item(tree: Tree) -> Json:
    return {
        "key": _key_of_tree(tree),
        "kind": tree.kind,
        "item": tree.item,
        "true": tree.true,
        "reach": tree.reach,
        "depth": tree.depth,
    }
