"""`python -m tests.analysis.export.keep` keeps a dataset in the current format, for later versions to verify."""

import json
import sys
import tempfile
import zipfile
from pathlib import Path

import folkmoot
from ledgers.runfile.archive import FORMAT
from tests.analysis.export.shelf import CREATOR, KEPT, contents, lines


def what_it_says(dataset, scratch):
    """Its trajectories, in their own format."""
    summary = folkmoot.trajectories(dataset, out=scratch / "trajectories")
    del summary["exported_by"]
    sample = lines(scratch / "trajectories" / "train.jsonl")[-1]
    return {"trajectories": summary, "last_sample": sample}


def main():
    target = KEPT / f"format-{FORMAT}.zip"
    if target.exists() and sys.argv[1:] != ["--again"]:
        sys.exit(f"{target} exists. Only until its format is released may it be made --again.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run = folkmoot.run(out=scratch / "run", villagers=4, duration="3m", settings={"people": [{"name": "さくら"}]})
        folder = folkmoot.export(run, out=scratch / "dataset", creators=CREATOR, prompts=True)
        KEPT.mkdir(exist_ok=True)
        with zipfile.ZipFile(target, "w") as archive:
            for file, content in contents(folder).items():
                archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED, 9)
        said = json.dumps(what_it_says(target, scratch), indent=1, ensure_ascii=False)
        target.with_suffix(".json").write_text(said + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
