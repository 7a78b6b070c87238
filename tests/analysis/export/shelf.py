"""Datasets for the tests, and ways to tamper with one."""

import hashlib
import json
import lzma
import re
from pathlib import Path

KEPT = Path(__file__).with_name("kept")
CREATOR = "Family, Given; 0000-0002-1825-0097; Some Institute"
WORDS = [
    "=1+1",
    "<script>alert(1)</script>",
    'こんにちは、"みんな"',
    "안녕하세요",
    "'tis",
    "-5",
    "a\u2028b\r\nc",
    "",
    " @x",
]


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def lines(path):
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [json.loads(line) for line in content.decode().splitlines()]


def forge(folder, name, change):
    """Change a file as a forger would, who mends every checksum afterwards."""
    before = (folder / name).read_bytes()
    after = lzma.compress(change(lzma.decompress(before))) if name.endswith(".xz") else change(before)
    assert after != before
    (folder / name).write_bytes(after)
    for changed, keeper in ((name, "datapackage.json"), (name, "SHA256SUMS"), ("datapackage.json", "SHA256SUMS")):
        new = hashlib.sha256((folder / changed).read_bytes()).hexdigest()
        if keeper == "SHA256SUMS":
            text = re.sub(rf"\w+(?=  {re.escape(changed)}\n)", new, (folder / keeper).read_text(encoding="utf-8"))
        else:
            package = json.loads((folder / keeper).read_bytes())
            for resource in package["resources"]:
                resource["hash"] = f"sha256:{new}" if resource["path"] == changed else resource["hash"]
            text = json.dumps(package)
        (folder / keeper).write_bytes(text.encode())


def edit_json(change):
    def edit(content):
        value = json.loads(content)
        change(value)
        return json.dumps(value).encode()

    return edit
