"""Times XLSX, ODS, CSV and DOCX beside other writers, from the payload to the file, and prints a Markdown table.

  HTTP          CPU time of the server and its workers
  Library       time in one thread of a Rust program
  Command line  CPU time from start to exit, with the worker's
  Peers         CPU time of XlsxWriter and docxtpl, warm in this process, and of rust_xlsxwriter's loop

Within an interface no payload is used twice. A figure is that of the best round.
"""

import argparse
import base64
import io
import json
import resource
import subprocess
import tempfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import docx
import docxtpl
import xlsxwriter

from meters import cpu_seconds, family, peak_bytes
from product import BINARY, ROOT, TOKEN, environment, exchange, need, serve
from report import milliseconds, print_table

Payload = dict[str, Any]
Peer = Callable[[list[Payload]], float]

SETTINGS = {"PAYLOAD_MAX_BYTES": "200MiB", "RENDER_MAX_OUTPUT": "500MiB", "RENDER_THREADS": "1"}
LIBRARY = BINARY.parent / "examples/time_folders"
BARE_XLSX = ROOT / "bench/bare-xlsx/target/release/bare-xlsx"
COLD_STARTS = 10
WORDS = "Bolt Flange Gasket Valve Bearing Müller Nordlicht Söhne Werft Alpenhof Steel Brass Nylon Zinc".split()


def export(count: int, rng: Random) -> Payload:
    def row(number: int) -> list[Any]:
        day = date(2026, 1, 1) + timedelta(rng.randrange(365))
        customer, item = (f"{' '.join(rng.sample(WORDS, 2))} {rng.randrange(1000)}" for _ in range(2))
        amounts = [rng.randrange(1, 500), rng.randrange(1, 10**6) / 100, rng.random() < 0.8]
        return [number, day.isoformat(), customer, f"{rng.randrange(10**5):05}", item, *amounts]

    return {"rows": [row(number) for number in range(count)]}


def letter(count: int, rng: Random) -> Payload:
    return {"name": " ".join(rng.sample(WORDS, 2)), "number": f"R-{rng.randrange(10**6)}", **export(count, rng)}


@cache
def letter_template(value: str, loop_start: str, loop_end: str) -> bytes:
    """The same letter for either engine, on the styles that python-docx starts a document with."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = value % "number"
    document.add_heading(f"Order {value % 'number'}")
    document.add_paragraph(f"Dear {value % 'name'},")
    document.add_paragraph("Thank you for your order. We will send these items within the week. " * 3)
    table = document.add_table(0, 4, "Table Grid")
    cells = [value % f"row[{index}]" for index in (4, 1, 5, 6)]
    for texts in [["Item", "Date", "Quantity", "Price"], [loop_start], cells, [loop_end]]:
        for cell, text in zip(table.add_row().cells, texts, strict=False):
            cell.text = text
    document.add_paragraph("Yours sincerely")
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def with_xlsxwriter(payload: Payload) -> None:
    book = xlsxwriter.Workbook(io.BytesIO(), {"in_memory": True})
    sheet = book.add_worksheet()
    days, money = (book.add_format({"num_format": code}) for code in ["yyyy-mm-dd", "#,##0.00"])
    for row, (number, day, customer, postcode, item, quantity, price, paid) in enumerate(payload["rows"]):
        sheet.write_number(row, 0, number)
        sheet.write_datetime(row, 1, date.fromisoformat(day), days)
        for column, text in enumerate([customer, postcode, item], 2):
            sheet.write_string(row, column, text)
        sheet.write_number(row, 5, quantity)
        sheet.write_number(row, 6, price, money)
        sheet.write_boolean(row, 7, paid)
    book.close()


def with_docxtpl(payload: Payload) -> None:
    template = docxtpl.DocxTemplate(
        io.BytesIO(letter_template("{{ %s }}", "{%tr for row in rows %}", "{%tr endfor %}"))
    )
    template.render(payload, autoescape=True)
    template.save(io.BytesIO())


def in_this_process(write: Callable[[Payload], None], payloads: list[Payload]) -> float:
    start = time.process_time()
    for payload in payloads:
        write(payload)
    return (time.process_time() - start) / len(payloads)


def bare_loop(payloads: list[Payload]) -> float:
    inputs = (json.dumps(payload).encode() for payload in payloads)
    runs = [subprocess.run([BARE_XLSX], input=text, capture_output=True, check=True) for text in inputs]
    return sum(float(run.stderr) for run in runs) / len(runs)


@dataclass
class Workload:
    payload: Callable[[Random], Payload]
    per_round: int
    formats: list[str]
    peers: dict[str, Peer]


SHEETS = ["XLSX", "ODS", "CSV"]
SHEET_PEERS: dict[str, Peer] = {"XlsxWriter": partial(in_this_process, with_xlsxwriter), "rust_xlsxwriter": bare_loop}
LETTER_PEERS: dict[str, Peer] = {"docxtpl": partial(in_this_process, with_docxtpl)}
WORKLOADS = {
    "export-100": Workload(partial(export, 100), 50, SHEETS, SHEET_PEERS),
    "export-100000": Workload(partial(export, 100_000), 1, SHEETS, SHEET_PEERS),
    "letter-20": Workload(partial(letter, 20), 50, ["DOCX"], LETTER_PEERS),
    "letter-2000": Workload(partial(letter, 2000), 2, ["DOCX"], LETTER_PEERS),
}


def need_complete(file: bytes, payload: Payload) -> None:
    if zipfile.is_zipfile(io.BytesIO(file)):
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            file = b"".join(map(archive.read, archive.namelist()))
    position = 0
    for row in payload["rows"]:
        position = file.find(row[4].encode(), position)
        need(position >= 0, "a row is missing")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def without_server(files: dict[str, bytes], format_name: str, payloads: list[Payload]) -> tuple[float, float]:
    """Seconds a document as a library and on the command line."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(index)) for index in range(len(payloads))]
        for folder, payload in zip(folders, payloads, strict=True):
            folder.mkdir()
            for name, content in {**files, "sample.json": json.dumps(payload).encode()}.items():
                (folder / name).write_bytes(content)
        library = subprocess.run([LIBRARY, format_name, *folders], capture_output=True, check=True)
        need_complete(library.stdout, payloads[-1])
        start, cold = children_seconds(), folders[-COLD_STARTS:]
        for folder in cold:
            file = subprocess.check_output(
                [BINARY, "render", folder, "--format", format_name], env=environment(SETTINGS)
            )
        command = (children_seconds() - start) / len(cold)
        need_complete(file, payloads[-1])
        return float(library.stderr), command


def measure(name: str, format_name: str, rounds: list[list[Payload]]) -> tuple[dict[str, float], list[str]]:
    """The best seconds by interface, and the sizes of the last document."""
    if format_name == "DOCX":
        files = {"template.docx": letter_template("${%s}", "<#list rows as row>", "</#list>")}
        revision = {"docx": base64.b64encode(files["template.docx"]).decode()}
    else:
        source = (ROOT / "bench/templates/export.ftl").read_bytes()
        files = {"template.ftl": source, "template.toml": b'kind = "TABLE"'}
        revision = {"kind": "TABLE", "source": source.decode()}
    seconds = defaultdict(list)
    with serve(**SETTINGS) as server, closing(server.connect()) as connection:
        server.call("POST", f"/crms/templates/{name}/revisions", {**revision, "publish": True}).expect(201)
        ours = family(server.process.pid)
        for payloads in rounds:
            bodies = [json.dumps({"template": name, "format": format_name, "payload": x}).encode() for x in payloads]
            start = cpu_seconds(ours)
            for body in bodies:
                file = exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body
            seconds["HTTP"].append((cpu_seconds(ours) - start) / len(bodies))
            need_complete(file, payloads[-1])
        need(family(server.process.pid) == ours, "a worker was replaced, so its time is not counted")
        sizes = [f"{len(file) >> 10} KiB", f"{peak_bytes(ours) >> 20} MiB"]
    for payloads in rounds:
        for interface, value in zip(
            ["Library", "Command line"], without_server(files, format_name, payloads), strict=True
        ):
            seconds[interface].append(value)
    return {interface: min(values) for interface, values in seconds.items()}, sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS), help=f"any of {', '.join(WORKLOADS)}")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.workloads) - WORKLOADS.keys():
        parser.error(f"no such workload: {', '.join(unknown)}")
    lines = []
    for name in args.workloads:
        workload, rng = WORKLOADS[name], Random(f"{args.seed}/{name}")
        rounds = [[workload.payload(rng) for _ in range(workload.per_round)] for _ in range(args.rounds)]
        theirs = {peer: min(map(timed, rounds)) for peer, timed in workload.peers.items()}
        for format_name in workload.formats:
            ours, sizes = measure(name, format_name, rounds)
            peers = (f"{peer} {milliseconds(best)} ({best / ours['HTTP']:.1f}x)" for peer, best in theirs.items())
            lines.append([name, format_name, *map(milliseconds, ours.values()), ", ".join(peers), *sizes])
    head = ["Workload", "Format", "HTTP", "Library", "Command line", "Peers (against HTTP)", "File", "Largest process"]
    print_table(head, lines)


if __name__ == "__main__":
    main()
