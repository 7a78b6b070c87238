"""The README of a set of trajectories. Its header tells Hugging Face `datasets` the splits and the columns."""

import yaml

from analysis.export.documents import escaped, markdown_table
from ledgers.calls import Json

COLUMNS = {
    "image": ("string", "The file of the map that went with the user's turn, or nothing."),
    "schema": ("string", "The JSON Schema that the answer had to fit. The model was held to it, outside the messages."),
    "model": ("string", "The model that wrote the answer."),
    "module": ("string", "What was asked for: a strategy's module, such as `planning`, or an act, such as `decide`."),
    "scenario": ("string", "What was played."),
    "seed": ("int64", "The run's seed. No seed is in both splits."),
    "episode": ("string", "The run, then `#` and the villager."),
    "score": ("float64", "The episode's last score, from 0 to 1. Null where the scenario has none."),
    "t": ("float64", "Simulated seconds."),
    "paraphrased_by": ("string", "The model that reworded the system text, or nothing."),
}


def dataset_card(summary: Json) -> str:
    turn = [{"name": name, "dtype": "string"} for name in ("role", "content")]
    features = [
        {"name": "messages", "list": turn},
        *({"name": name, "dtype": each[0]} for name, each in COLUMNS.items()),
    ]
    files = [{"split": split, "path": f"{split}.jsonl"} for split, count in summary["samples"].items() if count]
    header = {"configs": [{"config_name": "default", "data_files": files}], "dataset_info": {"features": features}}
    columns = [("`messages`", "The system text, the user's turn and the answer.")]
    parts = (
        f"---\n{yaml.safe_dump(header, sort_keys=False)}---",
        "# Folkmoot trajectories",
        "Chat samples for supervised fine-tuning, one for each call to a model. `trajectories.json` says how they "
        "were chosen. Whether a model's answers may be used for training depends on its provider's terms.",
        markdown_table(("Model", "Samples"), ((escaped(model), f"{n:,}") for model, n in summary["models"].items())),
        markdown_table(("Column", "Holds"), columns + [(f"`{name}`", each[1]) for name, each in COLUMNS.items()]),
    )
    return "\n\n".join(parts) + "\n"
