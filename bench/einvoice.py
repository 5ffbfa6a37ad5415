"""Times the example e-invoice beside its pages without XML and beside a peer, and prints Markdown tables.

The plain template is the example without its [invoice] setting, and is sent the amounts that the e-invoice has to
compute and check. Both write the same markup. It fails if an e-invoice costs more than 1.5 times its pages.

The peer is PlutoPrint with factur-x. It gets the finished HTML and amounts, checks nothing, and makes no PDF/A.

  HTTP          CPU time of the server and its worker for one request, beside the warm peer in this process
  Command line  time from start to exit, beside a peer that is started for each invoice

A figure is that of the best round. No payload is used twice within an interface.
"""

import argparse
import base64
import copy
import html
import json
import pickle
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import factur_x_peer as peer
from compare import silenced, timed
from meters import cpu_seconds, family
from product import BINARY, ROOT, TOKEN, Server, environment, exchange, need, serve
from report import milliseconds, print_table

EXAMPLE = ROOT / "examples/e-invoice"
# Lines of an invoice, and invoices in a round.
SIZES = [(5, 200), (50, 50), (500, 8), (5000, 2)]
ROUNDS = 5
# The peer is slow, so it and the command line get only this share of a round.
SHARE = 10
WORDS = "Leuchte Montage Kabel Messing Opalglas Planung Wartung Dimmer Schiene Strahler Eiche Leinen Sockel".split()

# Writes the invoice as a template sees it.
DUMP = """<#macro json v><#if v?is_sequence>[<#list v as one><@json one/><#sep>,</#list>]
<#elseif v?is_string>"${v?json_string}"<#elseif v?is_hash>{<#list v as name, one>"${name}":<@json one/><#sep>,</#list>}
<#else>${v?c}</#if></#macro><@json invoice/>"""


def publish(server: Server) -> None:
    settings = tomllib.loads((EXAMPLE / "template.toml").read_text())
    del settings["kind"]
    parts = {
        "assets": [{"name": "logo.svg", "data": base64.b64encode((EXAMPLE / "assets/logo.svg").read_bytes()).decode()}],
        "messages": {path.stem: json.loads(path.read_text()) for path in (EXAMPLE / "messages").iterdir()},
    }
    source = (EXAMPLE / "template.ftl").read_text()
    server.publish("e-invoice", source, TOKEN, settings=settings, **parts)
    server.publish("plain", source, TOKEN, settings=settings | {"invoice": None}, **parts)
    server.publish("dump", DUMP, settings=settings)


def payload(lines: int, rng: Random) -> dict[str, Any]:
    def line() -> dict[str, Any]:
        return {
            "name": " ".join(rng.sample(WORDS, 2)),
            "description": " ".join(rng.sample(WORDS, 4)) if rng.random() < 0.5 else None,
            "quantity": rng.randint(1, 80) / 4,
            "unit": rng.choice(["H87", "HUR", "MTR"]),
            "price": rng.randint(100, 90000) / 100,
            "vat": {"rate": rng.choice([19, 19, 7])},
            "allowances": [{"reason": "Rabatt", "percent": rng.randint(1, 15)}] if rng.random() < 0.2 else [],
        }

    invoice = json.loads((EXAMPLE / "sample.json").read_text())["invoice"]
    return {"invoice": invoice | {"number": f"R-{rng.randrange(10**6)}", "lines": [line() for _ in range(lines)]}}


def one_round(server: Server, lines: int, count: int, rng: Random) -> dict[str, float]:
    """The seconds for one invoice, by what is timed."""

    def rendered(template: str, format_name: str, payload: dict[str, Any]) -> bytes:
        return server.render(template, payload, format=format_name).expect(200).body

    def over_http(template: str, format_name: str, payloads: list[dict[str, Any]]) -> tuple[float, bytes]:
        bodies = [json.dumps({"template": template, "format": format_name, "payload": p}).encode() for p in payloads]
        processes = family(server.process.pid)
        with closing(server.connect()) as connection:
            return timed(
                lambda: cpu_seconds(processes),
                lambda body: exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body,
                bodies,
            )

    def if_complete(result: tuple[float, bytes]) -> float:
        need(peer.lines_in(result[1]) == lines, "the embedded XML lacks lines")
        return result[0]

    sent = [payload(lines, rng) for _ in range(count)]
    completed = [{"invoice": json.loads(html.unescape(rendered("dump", "markup", one).decode()))} for one in sent]
    is_same = rendered("plain", "markup", completed[0]) == rendered("e-invoice", "markup", sent[0])
    need(is_same, "the two templates write different pages")
    times = {
        "pages": over_http("plain", "PDF", completed)[0],
        "PDF": if_complete(over_http("e-invoice", "PDF", sent)),
        "XML": over_http("e-invoice", "XML", sent)[0],
    }

    few = sent[::SHARE]
    jobs = [peer.job(rendered("e-invoice", "HTML", one), rendered("e-invoice", "XML", one)) for one in few]
    ours = [str(BINARY), "render", str(EXAMPLE), "--payload"]
    with silenced():
        times["command"] = if_complete(started(ours, [json.dumps(one).encode() for one in few]))
        times["peer's command"] = if_complete(started([sys.executable, peer.__file__], [pickle.dumps(jobs[0])]))
        times["peer's XML"] = timed(time.process_time, peer.xml_of, copy.deepcopy(jobs))[0]
        times["peer's PDF"] = if_complete(timed(time.process_time, peer.pdf_of, jobs))
    return times


def started(command: list[str], inputs: list[bytes]) -> tuple[float, bytes]:
    """The time of a program that is started with the name of a file, for each of these."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.json") for index in range(len(inputs))]
        for file, content in zip(files, inputs, strict=True):
            file.write_bytes(content)
        return timed(
            time.perf_counter, lambda file: subprocess.check_output([*command, file], env=environment({})), files
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--most", type=int, default=SIZES[-1][0], metavar="LINES", help="leave out longer invoices")
    most, results = parser.parse_args().most, {}
    with serve(RENDER_THREADS="1") as server:
        publish(server)
        for lines, count in (size for size in SIZES if size[0] <= most):
            rng = Random(lines)
            rounds = [one_round(server, lines, count, rng) for _ in range(ROUNDS)]
            results[str(lines)] = {name: min(times[name] for times in rounds) for name in rounds[0]}

    def beside_pages(times: dict[str, float]) -> list[str]:
        return [milliseconds(times["pages"]), milliseconds(times["PDF"]), f"{times['PDF'] / times['pages']:.2f}"]

    def beside_peer(times: dict[str, float]) -> list[str]:
        pairs = ((times[name], times[f"peer's {name}"]) for name in ("PDF", "XML", "command"))
        return [
            cell
            for ours, theirs in pairs
            for cell in (milliseconds(ours), f"{milliseconds(theirs)} ({theirs / ours:.1f}x)")
        ]

    head = ["Lines", "Pages alone", "E-invoice", "E-invoice / pages"]
    print_table(head, ([lines, *beside_pages(times)] for lines, times in results.items()))
    head = ["Lines", "HTTP", "Peer", "XML alone", "Peer", "Command line", "Peer"]
    print_table(head, ([lines, *beside_peer(times)] for lines, times in results.items()))
    is_cheap = all(times["PDF"] <= 1.5 * times["pages"] for times in results.values())
    need(is_cheap, "an e-invoice costs more than 1.5 times its pages")


if __name__ == "__main__":
    main()
