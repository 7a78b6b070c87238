"""Which work a self-declared role promises."""

import re
import unicodedata

WORK = {
    "wood": ("gather_wood",),
    "mining": ("gather_stone", "mine_ore"),
    "farming": ("build_farm", "tend_farm", "gather_seeds"),
    "foraging": ("gather_food", "gather_seeds", "gather_wood", "gather_stone"),
    "hunting": ("hunt",),
    "cooking": ("bake_bread", "smelt"),
    "crafting": ("make_tool", "smelt"),
    "building": ("build_house", "build_chest", "build_furnace", "build_bed"),
    "exploring": ("scout", "expedition", "build_boat", "sail_away"),
    "guarding": ("light_area", "confront", "strike", "fight", "guard"),
    "storing": ("store", "take", "build_chest"),
    "trading": ("give", "deliver"),
    "burying": ("raise_grave",),
}
# An English stem must begin a word, so that "examiner" is no miner.
_WORDS = {
    "wood": r"\b(wood(?!work)|lumber|logg|forester)|伐採|木こり|樵|벌목|나무꾼",
    "mining": r"\b(miner|mining|quarr|stone|prospector)|採掘|採石|鉱|坑夫|광부|채굴|채석",
    "farming": r"\b(farm|garden|agricultur|grower)|農|畑|농부|농사|농업",
    "foraging": r"\b(forag|gather|collector)|採集|収集|調達|채집|수집",
    "hunting": r"\bhunt|狩|猟|사냥",
    "cooking": r"\b(cook|bak(er|ing)|chef)|料理|パン|요리|제빵",
    "crafting": r"\b(craft|tool|smith|blacksmith|artisan)|職人|鍛冶|道具|대장장이|장인",
    "building": r"\b(build|architect|carpenter|construct|mason)|建築|建設|大工|건축|건설|목수",
    "exploring": r"\b(scout|explor|pioneer|surveyor|sailor)|探索|探検|偵察|調査|開拓|탐험|정찰|개척",
    "guarding": r"\b(guard|protect|defend|watchm|sentinel|warrior)|警備|警戒|防衛|守護|見張|경비|수호|파수",
    "storing": r"\b(storekeep|storage|quartermaster)|倉庫|備蓄|資材管理|창고",
    "trading": r"\b(trade|trading|merchant)|商人|交易|상인",
    "burying": r"\b(grave|undertaker)|墓|묘지",
}


def trades_in(role: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", role).casefold()
    return [trade for trade, words in _WORDS.items() if re.search(words, folded)]
