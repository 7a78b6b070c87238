"""With the roles hidden, the server sends only what every player is told."""
# ruff: noqa: F811

import json

import folkmoot
from tests.folkmoot.viewer.conftest import game  # noqa: F401
from tests.folkmoot.viewer.onlooking import Client
from tests.werewolf.table import recorded, votes

SECRET_KINDS = {"roles_dealt", "deliberated", "secret_learnt", "came_out", "scored", "pointed"}


def test_unhidden_the_table_has_roles_night_moves_and_thoughts(game):
    client = Client(game.folder)
    table = client.ask("chronicle")["table"]
    assert table["roles"] == next(game.events(kind="roles_dealt"))["data"]["roles"]
    assert {"divine", "guard", "confer", "attack"} <= {move["phase"] for move in table["moves"]}
    assert any(move.get("thought") for move in table["moves"])
    assert {entry["kind"] for entry in client.whole_feed()} >= SECRET_KINDS


def test_hidden_no_answer_holds_a_role_a_night_move_or_a_thought(game):
    client, log = Client(game.folder), list(game.events())
    days = {e["seq"] for e in log if e["kind"] == "phase_began" and e["data"]["phase"] in ("talk", "vote")}
    spoken = {e["seq"] for e in log if e["kind"] == "said" and e["data"]["talk"] in days}
    told = {e["seq"] for e in log if e["kind"] in ("announced", "death", "game_ended")}
    votes = {e["seq"] for e in log if e["kind"] == "tallied" and e["data"]["phase"] == "vote"}
    chronicle = client.ask("chronicle", veiled=True)
    each_sort = {(e["kind"], e["data"].get("phase"), e["data"].get("how"), e["seq"] in spoken): e for e in log}
    entries = [
        *chronicle["table"]["moves"],
        *chronicle["marks"],
        *client.whole_feed(veiled=True),
        *client.whole_feed(veiled=True, search="e"),
        *(step for e in each_sort.values() for step in why(client, e["seq"])),
    ]
    assert spoken <= {entry["seq"] for entry in entries} <= days | spoken | told | votes
    assert {move["phase"] for move in chronicle["table"]["moves"]} == {"talk", "vote", "night"}
    assert not any("thought" in entry or "marks" in entry for entry in entries)
    assert chronicle["table"]["roles"] == {}
    assert not any(person["scores"] for person in chronicle["people"].values())

    pages = [client.ask("villager", who=who, t=1e6, veiled=True) for who in chronicle["people"]]
    assert all([name for name, value in page.items() if value] == ["facts"] for page in pages)
    assert "wolf" not in json.dumps(pages)
    call = {"who": "v001", "purpose": "ww_speak", "ordinal": 1}
    assert client.get("/api/call", params=call).status_code == 200
    assert client.get("/api/call", params=call | {"veiled": True}).status_code == 409
    assert client.get("/api/reel", params={"number": 0, "veiled": True}).status_code == 409


def test_a_game_that_the_vote_decides_ends_by_day(tmp_path):
    moves = Client(recorded(tmp_path / "run", votes(1, "P4")).folder).ask("chronicle", veiled=True)["table"]["moves"]
    assert (moves[-1]["kind"], moves[-1]["day"], moves[-1]["phase"]) == ("game_ended", 1, "vote")


def why(client, seq):
    return client.ask("why", seq=seq, veiled=True)


def test_hidden_it_still_shows_the_votes_and_roles_that_the_rules_make_public(tmp_path):
    folkmoot.run("werewolf", out=tmp_path, settings={"werewolf.public_votes": True, "werewolf.reveal_roles": True})
    chronicle = Client(tmp_path).ask("chronicle", veiled=True)
    moves = chronicle["table"]["moves"]
    assert {move["phase"] for move in moves if "target" in move} == {"vote"}
    assert {who for move in moves for who in move.get("revealed", ())} == {mark["who"] for mark in chronicle["marks"]}
