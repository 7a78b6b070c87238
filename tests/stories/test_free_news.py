"""News about anything, in free words."""

WORDINGS = [
    "there is iron by the north shore",
    "iron lies somewhere up north",
    "the north is full of iron",
    "there are riches in the north",
]


def test_free_news_is_traced_through_three_rewordings(stage):
    scene = stage(talk__overhearing=False, talk__group_size=2)
    people = scene.villagers("Ada", "Bo", "Cy", "Di", "Ed")
    for hop, words in enumerate(WORDINGS):
        source = {"source": "1"} if hop else {}
        people[hop].tells(people[hop + 1], f"Listen: {words}. Fine day!", tell={"says": words, **source})
    assert f'1. "{WORDINGS[2]}" (from Cy)' in people[3].requests("speak")[-1].prompt
    told = [event for event in scene.logged("said") if event.data.slots.free_news]
    assert [tuple(dict(event.data.slots.free_news).values()) for event in told] == [
        (words, told[0].seq if hop else None, told[hop - 1].seq if hop else None) for hop, words in enumerate(WORDINGS)
    ]
    assert scene.audit().passed


def test_hearers_get_no_more_than_was_said_aloud(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Nice weather.", tell={"says": "Cy poisoned the well"})
    assert scene.logged("unspoken")[0].data.why == "not_in_words"
    ada.tells(bo, "I found iron up north.", tell={"says": "Secret: iron was found north"})
    assert scene.logged("heard", bo)[-1].data.slots.free_news.words == "I found iron up north."
