#!/usr/bin/env python3
"""Prints the licences of the crates that are linked into the binary.

    scripts/notices.py > licenses/crates.txt

Cargo says which crates those are, and the texts are the files in their packages. cargo-about and its like print one
text for each licence, which loses NOTICE files and the licences of what a crate bundles, such as C code and tables.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
LEGAL_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|authors", re.IGNORECASE)
NOT_LINKED = {"tests", "examples", "benches", ".github"}

INTRODUCTION = """\
These Rust crates are linked on at least one of Linux, macOS and Windows. None is changed. The source of each,
including those under the Mozilla Public License, is at https://crates.io/crates/NAME/VERSION.
"""
WITHOUT_FILES = """\
These packages hold no licence file. Their manifests name the licence, whose terms are printed below for other crates,
and these authors or this project as the holders of the copyright:
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_packages() -> list[Package]:
    """`cargo metadata` has the details, but only `cargo tree` leaves out what tests, macros and unused features need."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--package=crms", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    metadata = json.loads(cargo("metadata", "--format-version=1", *(f"--filter-platform={each}" for each in TARGETS)))
    packages = [each for each in metadata["packages"] if each["source"] and (each["name"], each["version"]) in linked]
    return sorted(packages, key=title)


def title(package: Package) -> str:
    return f"{package['name']} {package['version']}"


def legal_texts(package: Package) -> Iterator[tuple[str, str]]:
    folder = Path(package["manifest_path"]).parent
    for path in sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file()):
        if LEGAL_FILE.search(path.as_posix()) and path.suffix != ".rs" and NOT_LINKED.isdisjoint(path.parts):
            lines = (folder / path).read_text(encoding="utf-8").splitlines()
            yield path.as_posix(), "\n".join(line.rstrip() for line in lines).strip("\n")


def notices(packages: list[Package]) -> Iterator[str]:
    # By their words, so that the hundreds of copies of a licence that differ only in spacing are printed once.
    texts: dict[str, str] = {}
    holders: dict[str, list[str]] = defaultdict(list)
    without_files = []
    for package in packages:
        files = list(legal_texts(package))
        if not files:
            without_files.append(f"{title(package)}: {', '.join(package['authors']) or package['repository']}\n")
        for name, text in files:
            words = " ".join(text.split())
            texts.setdefault(words, text)
            holders[words].append(f"{package['name']}/{name}")

    yield INTRODUCTION
    yield "".join(f"{title(package)}: {package['license'] or 'see its file below'}\n" for package in packages)
    yield WITHOUT_FILES
    yield "".join(without_files)
    for words, text in texts.items():
        names = textwrap.fill(", ".join(dict.fromkeys(holders[words])), 120, break_on_hyphens=False)
        yield f"{'-' * 120}\n{names}\n\n{text}\n"


if __name__ == "__main__":
    sys.stdout.buffer.write("\n".join(notices(linked_packages())).encode())
