"""Whether some words speak of a kind of goods or of work. It holds offers and requests to what was said.

The rule is lenient, since a real offer that does not count is a fault too. It knows English, Japanese and Korean, and
lets anything pass in another language.
"""

import functools
import re

from brain.memory.episodes import telling_terms

_KNOWN = re.compile(r"(en|ja|ko)([-_].*)?|english.*|japanese|korean|日本語|한국어", re.IGNORECASE)
_FOOD = "food|eat|meal|ration|suppl|食|飯|糧|음식|먹|식량"
_MEAT = f"meat|steak|chop|pork|ham|bacon|lamb|roast|肉|고기|{_FOOD}"
_WOOD = "wood|log|timber|lumber|tree|oak|plank|木|丸太|材|薪|板|나무|목재|장작|판자"
_STONE = "stone|rock|cobble|quarr|石|岩|돌|석"
_WHEAT = "wheat|grain|crop|harvest|seed|麦|種|밀|씨"
_TOOL = "tool|pick|axe|sword|hoe|道具|斧|剣|ツルハシ|つるはし|クワ|도구|도끼|곡괭이|검"
_HOUSE = "home|hut|hall|shelter|roof|cabin|家|小屋|建|집|짓"
_GUARD = "watch|protect|defend|patrol|sentry|見張|守|番|警|지키|지켜|망|경비"
_STEMS = {
    "bread": f"loaf|loaves|パン|빵|{_FOOD}",
    "melon_slice": f"fruit|スイカ|西瓜|メロン|果|수박|과일|{_FOOD}",
    "wheat": f"{_WHEAT}|{_FOOD}",
    "wheat_seeds": _WHEAT,
    "oak_log": _WOOD,
    "oak_planks": f"board|{_WOOD}",
    "cobblestone": _STONE,
    "coal": "fuel|炭|燃料|석탄|연료",
    "iron_ore": "鉄|鉱|철",
    "iron_ingot": "metal|鉄|철",
    "white_wool": "fleece|羊毛|ウール|양털",
    **dict.fromkeys(("beef", "porkchop", "mutton", "cooked_beef", "cooked_porkchop", "cooked_mutton"), _MEAT),
    "gather_wood": f"chop|fell|伐|{_WOOD}",
    "gather_stone": f"mine|dig|掘|캐|{_STONE}",
    "gather_food": f"melon|berr|forag|fruit|hungr|スイカ|メロン|果|수박|{_FOOD}",
    "hunt": f"animal|cow|pig|sheep|wool|game|狩|獲|牛|豚|羊|사냥|{_MEAT}",
    "build_house": _HOUSE,
    "build_farm": f"field|plant|sow|plot|畑|農|耕|밭|농|{_WHEAT}",
    "scout": "explor|look|search|see|find|check|survey|探|見|調|偵察|정찰|살펴|찾|둘러",
    "give": "spare|share|bring|hand|have|lend|need|trade|"
    "くれ|ください|下さい|分け|譲|ちょうだい|もら|欲し|ほし|交換|"
    "줘|주세|나눠|주겠|줄",
    "follow": "come|with me|join|along|together|let's|ついて|付いて|一緒|来|行こ|行き|따라|같이|함께",
    "guard": _GUARD,
    "guard_work": _GUARD,
    "house_work": f"build|rais|wall|help|手伝|도와|돕|{_HOUSE}",
    "confront": "face|answer|word with|talk|speak|tell|ask|demand|account|explain|問|話|言|抗議|따지|말|물어",
    "rule": "law|custom|lead|chief|決まり|きまり|掟|規則|ルール|長|リーダー|규칙|법|지도자|촌장",
    "meeting": "meet|gather|assembl|come|see you|join|be there|be at|moot|morning|noon|dusk|sunset|sundown|evening|"
    "night|tomorrow|集|会|来|朝|昼|夕|夜|明日|만나|모이|모여|모임|아침|점심|저녁|밤|내일",
    "visit_house": "home|place|stay|sleep|roof|inside|come in|hut|家|うち|泊|寝|入|집|들어|자고",
}
_TOO_GENERAL = ("gather", "build", "white", "cooked", "wooden", "oak", "work")


@functools.cache
def _pattern(name: str) -> re.Pattern[str]:
    own = [part for part in name.split("_") if part not in _TOO_GENERAL]
    stems = _STEMS.get(name) or (_TOOL if re.search(_TOOL, name) else None)
    # A Latin stem must begin a word, so that "eat" is not found in "weather".
    parts = [*own, *(stems.split("|") if stems else ())]
    return re.compile("|".join(f"(?<![a-z]){part}" if part.isascii() else part for part in parts), re.IGNORECASE)


def speaks_of(words: str, name: str, language: str) -> bool:
    """`name` is an item's or an action's. One with no words in Japanese or Korean passes there."""
    is_checked = _KNOWN.fullmatch(language) and (name in _STEMS or language.lower().startswith("en"))
    return not is_checked or bool(_pattern(name).search(words))


def as_spoken(quotation: str, words: str) -> str | None:
    """What hearers get of something that the speaker says its words tell: never more than was said aloud.

    That is the quotation if it is one, or all the words if they hold at least half of its terms.
    """
    quotation = " ".join(quotation.split()).rstrip(".。!")
    if quotation and (found := re.search(re.escape(quotation), words, re.IGNORECASE)):
        return found[0]
    terms = telling_terms(quotation)
    return words if terms and 2 * len(terms & telling_terms(words)) >= len(terms) else None
