"""Times stationery, appendices and volumes beside pikepdf, PyMuPDF and pypdf, and prints a Markdown table.

  CRMS     CPU time of the server and its workers for a whole invoice, or of `crms batch -o FILE.pdf` for each
  Joining  that, less the time for the invoice without the added PDF; for a volume, the time in a Rust program
  Peers    CPU time of the joining alone, warm in this process, on invoices that CRMS has made

CRMS checks every page, and has to write a tagged one anew. The peers copy pages unread.
The peers are held against the whole of a request, and against the joining of a volume.
A peer keeps an asset open between documents, as CRMS does. No payload is used twice. A figure is that of the best round.
"""

import base64
import io
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import pikepdf
import pymupdf
import pypdf
import weasyprint

from compare import timed
from meters import cpu_seconds, family
from product import BINARY, ROOT, TOKEN, Server, environment, exchange, need, serve
from report import milliseconds, print_table
from workloads import invoice, sentences, source

ROUNDS = 3
LIBRARY = BINARY.parent / "examples/time_volume"


class Pikepdf:
    def open(self, pdf: bytes) -> Any:
        return pikepdf.open(io.BytesIO(pdf))

    def underlay(self, letter: Any, sheet: Any) -> None:
        for page in letter.pages:
            page.add_underlay(sheet.pages[0])

    def append(self, letter: Any, more: Any) -> None:
        letter.pages.extend(more.pages)

    def save(self, document: Any) -> bytes:
        document.save(file := io.BytesIO())
        return file.getvalue()


class PyMuPDF:
    def open(self, pdf: bytes) -> Any:
        return pymupdf.open(stream=pdf)

    def underlay(self, letter: Any, sheet: Any) -> None:
        for page in letter:
            page.show_pdf_page(page.rect, sheet, overlay=False)

    def append(self, letter: Any, more: Any) -> None:
        letter.insert_pdf(more)

    def save(self, document: Any) -> bytes:
        return bytes(document.tobytes())


class Pypdf:
    def open(self, pdf: bytes) -> Any:
        return pypdf.PdfWriter(clone_from=io.BytesIO(pdf))

    def underlay(self, letter: Any, sheet: Any) -> None:
        for page in letter.pages:
            page.merge_page(sheet.pages[0], over=False)

    def append(self, letter: Any, more: Any) -> None:
        for page in more.pages:
            letter.add_page(page)

    def save(self, document: Any) -> bytes:
        document.write(file := io.BytesIO())
        return file.getvalue()


Peer = Pikepdf | PyMuPDF | Pypdf
PEERS: dict[str, Peer] = {"pikepdf": Pikepdf(), "PyMuPDF": PyMuPDF(), "pypdf": Pypdf()}


def letterhead() -> bytes:
    folder = ROOT / "tests/outside/letterheads"
    logo = (ROOT / "crates/graphics/tests/pictures/rgb-alpha.png").as_uri()
    html = (folder / "letterhead.html").read_text("utf-8").replace("A5", "A4").replace("logo.png", logo)
    return bytes(weasyprint.HTML(string=html).write_pdf())


def terms(pages: int, *, tagged: bool = False) -> bytes:
    rng = Random(pages)
    sections = (f"<h2 style='break-before: page'>Section {n}</h2><p>{sentences(rng, 40)}" for n in range(pages))
    html = "<body style='font: 10pt Liberation Sans'>" + "".join(sections)
    return bytes(weasyprint.HTML(string=html).write_pdf(pdf_tags=tagged))


def need_text(pdf: bytes, *parts: str) -> None:
    text = "".join(page.get_text() for page in pymupdf.open(stream=pdf))
    need(all(part in text for part in parts), f"one of {parts} is missing")


def against(ours: float, peers: dict[str, float]) -> list[str]:
    return [
        ", ".join(f"{name} {milliseconds(time)}" for name, time in peers.items()),
        f"{min(peers.values()) / ours:.1f}x",
    ]


def best(clock: Callable[[], float], work: Callable[[Any], bytes], rounds: Iterable[list[Any]]) -> tuple[float, bytes]:
    return min(timed(clock, work, inputs) for inputs in rounds)


def by_peer(peer: Peer, relation: str, added: bytes, kept: Any, letter: bytes) -> bytes:
    document = peer.open(letter)
    (peer.underlay if relation == "stationery" else peer.append)(document, kept or peer.open(added))
    return peer.save(document)


def addition(server: Server, relation: str, scheme: str, added: bytes, word: str, count: int) -> list[str]:
    rng, files = Random(1), [{"name": "a.pdf", "data": base64.b64encode(added).decode()}]
    link = f'<link rel="{relation}" href="{scheme}:a.pdf"><title>'
    server.publish("plain", source("invoice"))
    server.publish("added", source("invoice").replace("<title>", link), assets=files if scheme == "asset" else [])

    def bodies(template: str, **more: Any) -> list[list[bytes]]:
        body = {"template": template, **more}
        return [[json.dumps(body | invoice(rng)).encode() for _ in range(count)] for _ in range(ROUNDS)]

    with closing(server.connect()) as connection:

        def render(body: bytes) -> bytes:
            return exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body

        clock = partial(cpu_seconds, family(server.process.pid))
        plain, _ = best(clock, render, bodies("plain"))
        whole, pdf = best(clock, render, bodies("added", attachments=[] if scheme == "asset" else files))
        letters = [list(map(render, round_)) for round_ in bodies("plain")]
    need_text(pdf, "Lindenallee", word)
    need(b"pdfaid:part" in pdf, "the result is not PDF/A")
    peers = {}
    for name, peer in PEERS.items():
        work = partial(by_peer, peer, relation, added, peer.open(added) if scheme == "asset" else None)
        peers[name], pdf = best(time.process_time, work, letters)
        need_text(pdf, "Lindenallee", word)
    return [milliseconds(whole), milliseconds(whole - plain), *against(whole, peers)]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def join(peer: Peer, letters: list[bytes]) -> bytes:
    first, *rest = map(peer.open, letters)
    for letter in rest:
        peer.append(first, letter)
    return peer.save(first)


def volume(count: int) -> list[str]:
    rng = Random(count)
    payloads = [invoice(rng)["payload"] for _ in range(count)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "invoice.ftl").write_text(source("invoice"), "utf-8")
        (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, payloads)))

        def batch(output: str) -> bytes:
            command = [str(BINARY), "batch", "invoice.ftl", "--payloads", "rows.jsonl", "--overwrite", "-o", output]
            return subprocess.run(command, cwd=folder, env=environment({}), check=True, capture_output=True).stdout

        ours = best(children_seconds, batch, [["volume.pdf"]] * ROUNDS)[0] / count
        volumes = [file.read_bytes() for file in sorted(folder.glob("volume*.pdf"))]
        batch("letters")
        files = sorted((folder / "letters").glob("*.pdf"))
        joining = min(float(subprocess.check_output([LIBRARY, *files])) for _ in range(ROUNDS)) / count
        letters = [file.read_bytes() for file in files]
    need(sum(len(pymupdf.open(stream=pdf)) for pdf in volumes) == count, "a page is missing")
    peers = {name: best(time.process_time, partial(join, peer), [[letters]])[0] / count for name, peer in PEERS.items()}
    return [milliseconds(ours), milliseconds(joining), *against(joining, peers)]


def main() -> None:
    jobs = {
        "stationery, an asset": ("stationery", "asset", letterhead(), "Großhandel", 100),
        "4 pages of terms, an asset": ("appendix", "asset", terms(4), "Section 3", 100),
        "4 pages, an attachment": ("appendix", "attachment", terms(4), "Section 3", 50),
        "100 pages, an attachment": ("appendix", "attachment", terms(100), "Section 99", 5),
        "4 tagged pages, an attachment": ("appendix", "attachment", terms(4, tagged=True), "Section 3", 50),
        "100 tagged pages, an attachment": ("appendix", "attachment", terms(100, tagged=True), "Section 99", 5),
    }
    with serve(RENDER_THREADS="1") as server:
        rows = [[name, *addition(server, *job)] for name, job in jobs.items()]
    rows += [[f"a volume of {count} invoices, each", *volume(count)] for count in (200, 2000)]
    print_table(["Job", "CRMS", "Joining", "Peers", "Faster by"], rows)


if __name__ == "__main__":
    main()
