"""Gemini on Vertex AI. The credentials are a made-up file, and no address but loopback can be reached."""

import json
import socket

import pytest
from google.auth import exceptions
from google.oauth2.credentials import Credentials

from brain.models.preflight import preflight
from brain.models.provider import Trouble
from ledgers.errors import RunPaused, SetupError
from tests.brain.models.office import question, settings_for
from tests.brain.models.services import connect
from tests.stubs import GEMINI, KEY


@pytest.fixture(autouse=True)
def sent(stub, monkeypatch, tmp_path):
    """The requests that came. With a file named, google-auth looks nowhere else, and its token needs no refresh."""
    look_up, strays, seen = socket.getaddrinfo, [], []

    def only_loopback(host, *more, **options):
        if host != "127.0.0.1":
            strays.append(host)
            raise OSError("only loopback")
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    (tmp_path / "user.json").write_text(json.dumps(user | {"token": KEY, "expiry": "2999-01-01T00:00:00Z"}))
    for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_USE_ENTERPRISE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "user.json"))
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "True")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "village")
    monkeypatch.setenv("GOOGLE_CLOUD_LOCATION", "europe-west4")
    stub.intercept = seen.append
    yield seen
    assert strays == []


def test_a_project_is_asked_with_its_credentials_and_billed(stub, office, sent):
    assert f"{GEMINI} is asked through Vertex AI." in preflight(settings_for(GEMINI))
    assert office.ask_one(GEMINI) is not None
    assert "/projects/village/locations/europe-west4/publishers/google/models/" in sent[-1].path
    assert sent[-1].headers["Authorization"] == f"Bearer {KEY}"
    assert office.attempts[0].cost_usd == pytest.approx(stub.account()["spent_usd"])


def test_a_key_without_a_project_is_enough(office, sent, monkeypatch):
    monkeypatch.delenv("GOOGLE_CLOUD_PROJECT")
    monkeypatch.setenv("GOOGLE_API_KEY", KEY)
    assert office.ask_one(GEMINI) is not None
    assert sent[-1].path.startswith("/v1beta1/publishers/google/") and sent[-1].headers["x-goog-api-key"] == KEY


def test_missing_credentials_are_named_with_the_fix(monkeypatch, tmp_path):
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "absent.json"))
    with pytest.raises(SetupError, match=r"needs credentials .*gcloud auth application-default login"):
        preflight(settings_for(GEMINI))


def test_an_unknown_model_is_refused_before_the_start():
    with pytest.raises(SetupError, match=r"does not have the model.*GOOGLE_CLOUD_LOCATION"):
        preflight(settings_for("gemini/gemini-0"))


def test_a_refused_token_pauses_with_the_fix_and_is_not_recorded(stub, office):
    stub.key = "another"
    with pytest.raises(RunPaused, match=r"\[key\].*gcloud auth"):
        office.ask_one(GEMINI)
    assert not office.holds(KEY)


@pytest.mark.parametrize(
    ("failure", "kind"), [(exceptions.RefreshError, "bad_key"), (exceptions.TransportError, "unreachable")]
)
def test_a_token_that_cannot_be_renewed_is_a_refusal_or_an_outage(stub, monkeypatch, failure, kind):
    def refresh(*_):
        raise failure("no token")

    monkeypatch.setattr(Credentials, "refresh", refresh)
    monkeypatch.setattr(Credentials, "expired", True)
    with pytest.raises(Trouble, match="cannot sign in") as caught:
        connect(stub, GEMINI).ask(question(), 7)
    assert (caught.value.kind, caught.value.billed) == (kind, False)
