"""Checks that bots can join a server. It sends the status and login packets itself, so it works without Node."""

import json
import socket
import struct
from typing import BinaryIO, NamedTuple

from ledgers.errors import SetupError
from world_configs.minecraft_versions import NEWEST, OLDEST, PROTOCOLS

_STATUS, _LOGIN = 1, 2
_ENCRYPTION_REQUEST = 1
_TIMEOUT_SECONDS = 10
_LONGEST_PACKET = 2**21


class ServerAddress(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "ServerAddress":
        host, _, port = text.rpartition(":")
        return cls(host.strip("[]"), int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def check_server(address: ServerAddress, players: int) -> tuple[str, int]:
    """Return the server's version name and protocol. Raises `SetupError` unless this many more bots could join it."""
    try:
        version, protocol, room = _status(address)
        is_spoken, name_and_id = protocol in PROTOCOLS.values(), _text("FolkmootProbe") + bytes(16)
        is_online = is_spoken and _request(address, protocol, _LOGIN, name_and_id)[0] == _ENCRYPTION_REQUEST
    except ConnectionRefusedError:
        raise SetupError(
            f"The connection to {address} was refused. Start your Minecraft server and check its port, "
            "or drop --server to use the bundled one."
        ) from None
    except (socket.gaierror, UnicodeError):
        raise SetupError(f'No host is called "{address.host}". Check the spelling of --server.') from None
    except (EOFError, ConnectionResetError, LookupError, TypeError, ValueError):
        raise SetupError(
            f"{address} did not answer like a Minecraft Java Edition server. "
            "Check the port, that the server has finished starting, and that it has enable-status=true."
        ) from None
    except OSError as error:
        raise SetupError(
            f"{address} could not be reached ({error.strerror or error}). Check the address and any firewall."
        ) from None
    if not is_spoken:
        why = "newer than the bots know"
        if protocol < PROTOCOLS[OLDEST]:
            why = "too old: its packets differ, and before 1.18.1 a line of chat can make a server run code"
        raise SetupError(
            f'The server at {address} runs "{version}", which is {why}. Use Minecraft {OLDEST} to {NEWEST}.'
        )
    if is_online:
        raise SetupError(
            f"The server at {address} is in online mode, and bots have no accounts. "
            "Set online-mode=false in its server.properties, and keep it off the public internet."
        )
    if room < players:
        raise SetupError(
            f"The server at {address} has room for {room} more players, and this run needs {players}. "
            "Raise max-players in its server.properties."
        )
    return version, protocol


def _status(address: ServerAddress) -> tuple[str, int, int]:
    packet = _request(address, PROTOCOLS[NEWEST], _STATUS, b"")
    length_ends = next((at for at in range(1, 4) if packet[at] < 0x80), 0)
    status = json.loads(packet[length_ends + 1 :].decode("utf-8", "replace"))
    name = "".join(filter(str.isprintable, str(status["version"]["name"])))[:60]
    return name, int(status["version"]["protocol"]), int(status["players"]["max"]) - int(status["players"]["online"])


def _request(address: ServerAddress, protocol: int, purpose: int, question: bytes) -> bytes:
    """The first packet of the answer, beginning with its packet id."""
    handshake = _varint(protocol) + _text(address.host) + struct.pack(">H", address.port) + _varint(purpose)
    with socket.create_connection(address, _TIMEOUT_SECONDS) as line, line.makefile("rb") as answer:
        line.sendall(b"".join(_varint(len(body) + 1) + b"\0" + body for body in (handshake, question)))
        return answer.read(_read_length(answer))


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def _text(text: str) -> bytes:
    return _varint(len(text.encode())) + text.encode()


def _read_length(stream: BinaryIO) -> int:
    length = shift = 0
    while 1 << shift < _LONGEST_PACKET and (byte := stream.read(1)):
        length |= (byte[0] & 0x7F) << shift
        shift += 7
        if byte[0] < 0x80:
            return length
    raise EOFError
