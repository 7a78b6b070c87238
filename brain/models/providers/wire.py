"""What the providers that speak HTTP share: addresses, keys, connections and counts of tokens."""

import difflib
import functools
import ipaddress
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

import httpx2

from brain.models.provider import Outage, Usage
from brain.models.providers.failures import HttpError
from ledgers.errors import SetupError

CHECK_SECONDS = 15
_SHORTEST_KEY = 12


def key_from(variable: str) -> str:
    """Empty if unset. Quotes and line ends come along easily when a key is pasted."""
    key = os.environ.get(variable, "").strip().strip("\"'")
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise SetupError(f"{variable} holds characters that no key has. Copy the key again.")
    return key


def header_values(variable: str) -> list[str]:
    """The SDKs send the `Name: value` lines of such a variable as headers, and a value's last word may be a key."""
    values = [line.partition(":")[2].split() for line in os.environ.get(variable, "").splitlines()]
    return [words[-1] for words in values if words and len(words[-1]) >= _SHORTEST_KEY]


def address_from(variable: str, default: str, port: int | None = None) -> httpx2.URL:
    """A bare host means plain HTTP, on `port` if it names none."""
    given = os.environ.get(variable, "").strip().strip("\"'") or default
    bare = "://" not in given
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(f"http://{'127.0.0.1' if given.startswith(':') else ''}{given}" if bare else given)
        if url.scheme in ("http", "https") and url.host and " " not in given and 0 < (url.port or 80) < 65536:
            if url.host in ("0.0.0.0", "::"):  # where a server listens, which Windows cannot connect to
                url = url.copy_with(host="127.0.0.1")
            return url.copy_with(port=port) if bare and url.port is None and not given.endswith(":80") else url
    raise SetupError(f"{variable} is not an address. Write it like {default}")


def shown(url: httpx2.URL) -> str:
    """Without the parts that can hold a password."""
    return f"{url.scheme}://{url.netloc.decode()}"


def secret_in(url: httpx2.URL) -> str:
    return url.password or url.username


def client_for(url: httpx2.URL, timeout: float, **options: Any) -> httpx2.Client:
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=64)  # the gateway does the limiting
    return httpx2.Client(
        timeout=timeout, limits=limits, trust_env=not _is_loopback(url.host), verify=trust(), **options
    )


@functools.cache
def trust() -> ssl.SSLContext:
    """Loading the certificates takes 50 ms, and every client would do it."""
    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        raise SetupError(f"The certificates in SSL_CERT_FILE cannot be read ({error}). Mend or unset it.") from error


def _is_loopback(host: str) -> bool:
    """A proxy named in the environment could not reach it."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@contextmanager
def over_the_wire(url: httpx2.URL) -> Iterator[None]:
    """Turns a failed connection, or a reply that is not the API's, into an `Outage`."""
    try:
        yield
    except httpx2.HTTPError as error:
        raise _outage_of(error, url) from error
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise Outage("garbled", f"{shown(url)} did not answer as its API should ({type(error).__name__})") from error


@contextmanager
def through_sdk(sdk: ModuleType, url: httpx2.URL) -> Iterator[None]:
    """The same for OpenAI's and Anthropic's SDKs, whose errors have the same names. A refusal is an `HttpError`."""
    with over_the_wire(url):
        try:
            yield
        except sdk.APIStatusError as error:
            raise HttpError.of(error.response) from error
        except sdk.APIConnectionError as error:
            raise _outage_of(error.__cause__ or error, url) from error


def _outage_of(error: BaseException, url: httpx2.URL) -> Outage:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return Outage("unreachable", f"cannot reach {shown(url)} ({error})")
    if isinstance(error, httpx2.TimeoutException):
        return Outage("timeout", f"{shown(url)} did not answer in time")
    return Outage("dropped", f"the connection to {shown(url)} broke ({error})")


def name_of(served: object) -> str | None:
    return served if served and isinstance(served, str) else None


def text_of(value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise TypeError("not text")
    return value or ""


def usage_of(tokens_in: object, tokens_out: object, cached: object = None, written: object = None) -> Usage | None:
    """Only counts that can be true may release a reservation."""
    if type(tokens_in) is not int or type(tokens_out) is not int or not (0 < tokens_in < 1e9 and 0 <= tokens_out < 1e9):
        return None
    hits = cached if type(cached) is int and 0 <= cached <= tokens_in else 0
    writes = written if type(written) is int and 0 <= written <= tokens_in - hits else 0
    return Usage(tokens_in, tokens_out, hits, writes)


def unknown_model(spec: str, name: str, offered: list[str], otherwise: str = "") -> SetupError:
    close = difflib.get_close_matches(name, offered, n=1)
    prefix = spec.removesuffix(name)
    hint = f' Did you mean "{prefix}{close[0]}"?' if close else f" It has: {', '.join(offered[:8])}." if offered else ""
    return SetupError(f'The server does not have the model "{spec}".{hint} {otherwise or "Name one that it has."}')
