"""A model call for the page: what was sent, what was accepted, and each attempt that went wrong."""

import base64

from ledgers.calls import CallKey, Json
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import IN_FLIGHT, INTERRUPTED

_FAULTS = {
    "blocked": "was refused: the service blocked the reply",
    "cut_off": "was refused: the reply was cut off",
    "invalid_json": "was refused: the reply is not valid JSON",
    "wrong_shape": "was refused: the reply does not fit the schema",
    "fenced": "was accepted, once taken out of its code fence",
    "in_thinking": "was accepted from the end of the model’s thinking",
    "adapted": "was sent again in a form that the server takes",
    IN_FLIGHT: "has not ended",
    INTERRUPTED: "had not ended when the run stopped",
}


def call_json(log: RunReader, key: CallKey) -> Json:
    stored = log.calls_under(key)
    if not stored:
        raise SetupError("The run holds no such call.")
    (row, attempts), sent, picture = stored[0], log.prompt(key), log.picture(key)
    return {
        "model": row.model,
        "system": sent and sent.system,
        "prompt": sent and sent.prompt,
        "schema": sent and sent.schema,
        "picture": picture and base64.b64encode(picture.png()).decode(),
        "answer": row.answer,
        "thinking": attempts[-1].thinking if attempts else None,
        "faults": [
            {"text": f"Attempt {number} {_outcome(attempt.fault)}", "detail": attempt.detail, "reply": attempt.raw}
            for number, attempt in enumerate(attempts, 1)
            if attempt.fault
        ],
        "tokens_in": sum(attempt.tokens_in for attempt in attempts),
        "tokens_out": sum(attempt.tokens_out for attempt in attempts),
        "cost_usd": sum(attempt.cost_usd for attempt in attempts),
    }


def _outcome(fault: str) -> str:
    return _FAULTS.get(fault) or f"got no reply: {fault.replace('_', ' ')}"
