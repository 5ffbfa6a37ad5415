"""Times `crms batch` from each kind of file to each kind of output, and prints a Markdown table.

The invoice of compare.py, with twelve items that differ in every row, is rendered on all cores. Time runs from start to
exit. Memory is the peak of the largest process. The peer gets finished HTML, and runs warm in a process on each core.
"""

import argparse
import contextlib
import csv
import json
import multiprocessing
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import psutil
import xlsxwriter

import peers
from compare import write_folder
from meters import family, peak_bytes
from product import BINARY, environment, need
from report import print_table
from workloads import invoice, source

PEER_DOCUMENTS = 500
RUNS = ["jsonl:folder", "csv:zip", "xlsx:pdf"]


def payloads(count: int) -> Iterator[dict[str, Any]]:
    rng = Random(count)
    return (invoice(rng)["payload"] for _ in range(count))


def cells(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value with the name of its column, such as items.2.price."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from cells(inner, f"{path}.{step}" if path else str(step))
    else:
        yield path, value


def table(count: int) -> Iterator[list[Any]]:
    yield [name for name, _ in cells(next(payloads(1)))]
    yield from ([value for _, value in cells(payload)] for payload in payloads(count))


def write_rows(path: Path, count: int) -> None:
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(table(count)):
                sheet.write_row(number, 0, row)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows(table(count))
        else:
            file.writelines(json.dumps(payload) + "\n" for payload in payloads(count))


def batch(template: Path, rows: Path, output: Path, count: int, *options: str) -> tuple[float, float, int]:
    """The seconds that pass, the CPU seconds, and the most bytes that any of its processes holds."""
    command = [str(BINARY), "batch", str(template), "--payloads", str(rows), "-o", str(output), *options]
    started, cpu, memory = time.perf_counter(), sum(os.times()[2:4]), 0
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stderr=log, env=environment({}))
        # The peak that the system reports at the end would include this process's own, which a child inherits.
        while process.poll() is None:
            with contextlib.suppress(OSError, ValueError, psutil.Error):
                memory = max(memory, peak_bytes(family(process.pid)))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - started
        log.seek(0)
        message = log.read()
    need(process.returncode == 0 and f"Wrote {count} documents" in message, message[-500:])
    return seconds, sum(os.times()[2:4]) - cpu, memory


@cache
def warm_peer() -> peers.Render:
    return peers.plutoprint()


def peer_document(page: Path) -> None:
    page.with_suffix(".pdf").write_bytes(warm_peer()(page.read_text("utf-8")))


def peer_rate(template: Path, scratch: Path) -> float:
    write_rows(scratch / "peer.jsonl", PEER_DOCUMENTS)
    batch(template, scratch / "peer.jsonl", scratch / "peer", PEER_DOCUMENTS, "--format", "html")
    pages = sorted((scratch / "peer").iterdir())
    with multiprocessing.Pool(len(os.sched_getaffinity(0)), peer_document, pages[:1]) as pool:
        pool.map(peer_document, pages[:50])
        started = time.perf_counter()
        pool.map(peer_document, pages)
        return len(pages) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs="*", default=RUNS, help="jsonl, csv or xlsx, a colon, and folder, zip or pdf")
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    arguments = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        template = write_folder(scratch / "invoice", source("invoice"), {"payload": next(payloads(1))})
        theirs = peer_rate(template, scratch)
        for run in arguments.runs:
            kind, output = run.split(":")
            for count in arguments.rows:
                rows, folder = scratch / f"rows.{kind}", scratch / "out"
                write_rows(rows, count)
                folder.mkdir()
                seconds, cpu, memory = batch(template, rows, folder / f"all.{output}", count)
                shutil.rmtree(folder)
                rate = count / seconds
                figures = [f"{seconds:.1f} s", f"{rate:.0f}", f"{cpu / count * 1000:.2f} ms", f"{memory >> 20} MiB"]
                results.append([f"{kind} to {output}", str(count), *figures, f"{rate / theirs:.1f}x"])
    head = ["Run", "Rows", "Time", "Documents a second", "CPU each", "Largest process", f"PlutoPrint ({theirs:.0f}/s)"]
    print_table(head, results)


if __name__ == "__main__":
    main()
