"""Times CRMS beside other HTML-to-PDF engines, and prints a Markdown table for each interface.

CRMS does the whole job with default settings: payload, template, tagged PDF/A. A peer gets the finished HTML and
writes a plain PDF. Within an interface no payload is used twice, and every one of our timed rounds ends with a PDF
that poppler must find complete. A figure is that of the best round.

  HTTP          CPU time of the server and its workers, beside a warm peer in this process
  Library       time in one thread of a Rust program, beside the same
  Command line  time from start to exit, beside a peer that is started for each document
"""

import argparse
import base64
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

import peers
from meters import cpu_seconds, family, peak_bytes
from product import BINARY, TOKEN, environment, exchange, need, serve
from report import milliseconds, print_table
from workloads import WORKLOADS, Request, source

T = TypeVar("T")

MARK = re.compile(r"M\d{8}")
SETTINGS = {"PAYLOAD_MAX_BYTES": "20MiB"}
LIBRARY = BINARY.parent / "examples/time_folders"
COLD_STARTS = 20


@dataclass
class Measurement:
    """Seconds a document in each round, by engine."""

    http: list[float] = field(default_factory=list)
    library: list[float] = field(default_factory=list)
    command: list[float] = field(default_factory=list)
    warm_peers: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    cold_peers: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    pages: int = 0
    size: int = 0
    memory: int = 0


def timed(clock: Callable[[], float], render: Callable[[T], bytes], inputs: Sequence[T]) -> tuple[float, bytes]:
    """Seconds a document, and the last document."""
    start = clock()
    for item in inputs:
        document = render(item)
    return (clock() - start) / len(inputs), document


def pages_if_complete(pdf: bytes, html: str) -> int:
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode()
    need(set(MARK.findall(text)) >= set(MARK.findall(re.sub(r'data:[^"]*', "", html))), "text is missing")
    return text.count("\f")


@cache
def warm_peer(name: str) -> peers.Render:
    render = peers.PEERS[name]()
    render("<p>warm</p>")
    return render


def cold_peer(name: str) -> peers.Render:
    own_program = ["wkhtmltopdf", "-q", "-", "-"]
    command = own_program if name == "wkhtmltopdf" else [sys.executable, peers.__file__, name]
    return lambda html: subprocess.check_output(command, input=html.encode(), stderr=subprocess.DEVNULL)


@contextmanager
def silenced() -> Iterator[None]:
    """Drops what a peer's native code prints to standard error."""
    with os.fdopen(os.dup(2), "wb") as original, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 2)


def write_folder(folder: Path, template: str, request: Request) -> Path:
    """A template folder whose sample is the request."""
    (folder / "sample").mkdir(parents=True)
    (folder / "template.ftl").write_text(template, "utf-8")
    (folder / "template.toml").write_text('language = "de-DE"')
    (folder / "sample.json").write_text(json.dumps(request["payload"]))
    for attachment in request.get("attachments", []):
        (folder / "sample" / attachment["name"]).write_bytes(base64.b64decode(attachment["data"]))
    return folder


def render_folder(folder: Path) -> bytes:
    return subprocess.check_output([BINARY, "render", folder], env=environment(SETTINGS))


def time_without_server(result: Measurement, template: str, requests: list[Request], pages: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write_folder(Path(scratch, str(index)), template, request) for index, request in enumerate(requests)]
        seconds, pdf = timed(time.perf_counter, render_folder, folders[-COLD_STARTS:])
        pages_if_complete(pdf, pages[-1])
        result.command.append(seconds)
        library = subprocess.run([LIBRARY, "PDF", *folders], capture_output=True, check=True)
        pages_if_complete(library.stdout, pages[-1])
        result.library.append(float(library.stderr))


def measure(name: str, peer_names: list[str], seed: int) -> Measurement:
    workload, rng, result = WORKLOADS[name], Random(f"{seed}/{name}"), Measurement()
    template = source(workload.template)
    with serve(**SETTINGS) as server:
        server.publish(name, template)
        ours = family(server.process.pid)

        def post(requests: list[Request]) -> tuple[float, bytes]:
            bodies = [json.dumps(request).encode() for request in requests]
            with closing(server.connect()) as connection:
                return timed(
                    lambda: cpu_seconds(ours),
                    lambda body: exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body,
                    bodies,
                )

        def peer_clock() -> float:
            return cpu_seconds(theirs)

        for _ in range(workload.rounds):
            requests = [
                {"template": name, "language": "de-DE", **workload.request(rng)} for _ in range(workload.per_round)
            ]
            seconds, pdf = post(requests)
            need(family(server.process.pid) == ours, "a worker was replaced, so its time is not counted")
            pages = [server.render(**request, format="HTML").expect(200).body.decode() for request in requests]
            result.http.append(seconds)
            result.pages, result.size = pages_if_complete(pdf, pages[-1]), len(pdf)
            time_without_server(result, template, requests, pages)
            for peer in peer_names:
                render = warm_peer(peer)
                theirs = [pid for pid in family(os.getpid()) if pid not in ours]
                with silenced():
                    result.warm_peers[peer].append(timed(peer_clock, render, pages)[0])
                result.cold_peers[peer].append(timed(time.perf_counter, cold_peer(peer), pages[-1:])[0])
        result.memory = peak_bytes(ours)
    return result


def ratio(ours: list[float], theirs: dict[str, list[float]]) -> float:
    """How many times faster we are than the fastest peer."""
    return min(map(min, theirs.values())) / min(ours)


def comparison(ours: list[float], theirs: dict[str, list[float]]) -> list[str]:
    ranking = sorted(theirs.items(), key=lambda entry: min(entry[1]))
    others = ", ".join(f"{peer} {milliseconds(min(rounds))}" for peer, rounds in ranking)
    return [milliseconds(min(ours)), others, f"{ratio(ours, theirs):.1f}x"]


def print_tables(results: dict[str, Measurement]) -> None:
    def document(result: Measurement) -> list[str]:
        return [str(result.pages), f"{result.size >> 10} KiB", f"{result.memory >> 20} MiB"]

    head, rows = ["CRMS", "Peers", "Faster by"], results.items()
    http = ([name, *comparison(result.http, result.warm_peers), *document(result)] for name, result in rows)
    print_table(["HTTP", *head, "Pages", "PDF", "Largest process"], http)
    print_table(["Library", *head], ([name, *comparison(result.library, result.warm_peers)] for name, result in rows))
    print_table(
        ["Command line", *head], ([name, *comparison(result.command, result.cold_peers)] for name, result in rows)
    )


def draw_chart(results: dict[str, Measurement], picture: Path) -> None:
    """CRMS draws it."""
    ratios = {
        "HTTP": [ratio(result.http, result.warm_peers) for result in results.values()],
        "Library": [ratio(result.library, result.warm_peers) for result in results.values()],
        "Command line": [ratio(result.command, result.cold_peers) for result in results.values()],
    }
    payload = {"workloads": list(results), "interfaces": [{"name": name, "values": ratios[name]} for name in ratios]}
    template = Path(__file__).parent / "templates/ratios.ftl"
    pdf = subprocess.check_output([BINARY, "render", template, "--payload", "-"], input=json.dumps(payload).encode())
    picture.write_bytes(subprocess.check_output(["pdftoppm", "-png", "-r", "150", "-singlefile", "-"], input=pdf))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    about = f"any of {', '.join(WORKLOADS)}; with =RATIO, fail unless HTTP is that much faster"
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS), metavar="WORKLOAD[=RATIO]", help=about)
    parser.add_argument("--peer", action="append", choices=peers.PEERS, help="default: the fastest for each workload")
    parser.add_argument("--all-peers", action="store_const", dest="peer", const=list(peers.PEERS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chart", type=Path, metavar="FILE.png", help="also draw the ratios")
    args = parser.parse_args()
    wanted = {name: float(least or 0) for name, _, least in (entry.partition("=") for entry in args.workloads)}
    if unknown := wanted.keys() - WORKLOADS.keys():
        parser.error(f"no such workload: {', '.join(unknown)}")

    results = {}
    for name in wanted:
        print(f"timing {name}", file=sys.stderr)
        results[name] = measure(name, args.peer or [WORKLOADS[name].fastest_peer], args.seed)
    print_tables(results)
    if args.chart:
        draw_chart(results, args.chart)
    short = [name for name, result in results.items() if ratio(result.http, result.warm_peers) < wanted[name]]
    for name in short:
        print(f"{name} is less than {wanted[name]} times as fast", file=sys.stderr)
    return int(bool(short))


if __name__ == "__main__":
    sys.exit(main())
