"""What a barcode or a chart adds to the invoice of compare.py, in CPU time of the server and its workers.

Every document has another code or other values, so no picture is read twice. The peer gets the finished HTML with our
SVG in it, and so neither encodes nor plots. A figure is that of the best round, for one document.

    bench/.venv/bin/python bench/figures.py [FIGURE]...
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from random import Random
from typing import Any

import peers
from meters import cpu_seconds, family
from product import TOKEN, Server, exchange, need, serve
from report import milliseconds, print_table
from workloads import NAMES, Request, invoice, mark, sentences, source

ROUNDS, DOCUMENTS, PEER_DOCUMENTS = 5, 200, 20


def girocode(rng: Random) -> Request:
    account = {"name": "Nordlicht Technik GmbH", "iban": "DE89370400440532013000", "bic": "COBADEFFXXX"}
    return account | {"amount": rng.randint(1, 10**6) / 100, "text": f"Rechnung {mark(rng)}"}


def swissqr(rng: Random) -> Request:
    def address() -> Request:
        place = {"street": "Marktgasse", "buildingNumber": "28", "postalCode": "3011", "town": "Bern", "country": "CH"}
        return place | {"name": f"{rng.choice(NAMES)} Anlagenbau AG"}

    account = {"iban": "CH4431999123000889012", "reference": "210000000003139471430009017"}
    return account | {"creditor": address(), "debtor": address(), "amount": rng.randint(1, 10**6) / 100}


def chart(kind: str, count: int, series: int) -> Callable[[Random], Request]:
    def make(rng: Random) -> Request:
        values = [{"name": name, "values": [rng.randint(0, 9000) for _ in range(count)]} for name in NAMES[:series]]
        return {"type": kind, "labels": [f"KW {week}" for week in range(count)], "series": values, "height": 50}

    return make


FIGURES: dict[str, tuple[str, Callable[[Random], Any]]] = {
    "none": ('""', lambda rng: ""),
    "girocode": ("crms.girocode(figure)", girocode),
    "swissqr": ("crms.swissqr(figure)", swissqr),
    "qr": ('crms.barcode("qr", figure)', lambda rng: f"https://example.com/invoices/{mark(rng)}"),
    "datamatrix": ('crms.barcode("datamatrix", figure)', lambda rng: f"{mark(rng)};{rng.choice(NAMES)};{mark(rng)}"),
    "pdf417": ('crms.barcode("pdf417", figure)', lambda rng: sentences(rng)[:100]),
    "code128": ('crms.barcode("code128", figure)', mark),
    "gs1-128": ('crms.barcode("gs1-128", figure)', lambda rng: f"(01)04012345678901(10){mark(rng)}"),
    "ean13": ('crms.barcode("ean13", figure)', lambda rng: f"{rng.randrange(10**12):012}"),
    "bar-12": ("crms.chart(figure)", chart("bar", 12, 1)),
    "pie-6": ("crms.chart(figure)", chart("pie", 6, 1)),
    "line-2x365": ("crms.chart(figure)", chart("line", 365, 2)),
    "line-2x3650": ("crms.chart(figure)", chart("line", 3650, 2)),
}


def measure(server: Server, name: str, peer: peers.Render) -> tuple[float, float, int]:
    """Our seconds, the peer's, and the size of our PDF."""
    call, make = FIGURES[name]
    server.publish(name, source("invoice").replace("</body>", f"${{{call}}}</body>"))
    rng, ours, theirs = Random(name), [], []
    for _ in range(ROUNDS):
        payloads = [invoice(rng)["payload"] | {"figure": make(rng)} for _ in range(DOCUMENTS)]
        bodies = [json.dumps({"template": name, "payload": payload}).encode() for payload in payloads]
        pages = [server.render(name, one, format="HTML").expect(200).body.decode() for one in payloads[:PEER_DOCUMENTS]]
        need(('class="crms-' in pages[0]) == (name != "none"), f"{name} is not on the page")
        processes = family(server.process.pid)
        with closing(server.connect()) as connection:
            start = cpu_seconds(processes)
            pdfs = [exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body for body in bodies]
            ours.append((cpu_seconds(processes) - start) / DOCUMENTS)
        start = time.process_time()
        for page in pages:
            peer(page)
        theirs.append((time.process_time() - start) / PEER_DOCUMENTS)
    return min(ours), min(theirs), len(pdfs[-1])


def rows(server: Server, names: Iterable[str]) -> Iterator[list[str]]:
    peer, plain = peers.plutoprint(), None
    for name in dict.fromkeys(["none", *names]):
        ours, theirs, size = measure(server, name, peer)
        plain = plain or ours
        yield [name, *map(milliseconds, (ours, ours - plain, theirs)), f"{theirs / ours:.1f}x", f"{size // 1024} KiB"]


def main() -> None:
    with serve() as server:
        print_table(
            ["Figure", "CRMS", "Added", "plutoprint", "Faster by", "PDF"], rows(server, sys.argv[1:] or FIGURES)
        )


if __name__ == "__main__":
    main()
