"""Times one feature after another beside its fastest peer, at usual and tenfold size, and prints a Markdown table.

The interfaces are timed as in compare.py, and each time is followed by how many times faster than the peer it is. A
peer reads assets from the disk and has our fonts as those of its system. It is the fastest whose PDF shows the feature.

In a row named "first", each document is the first of a new revision with new assets, which publishing has compiled.
The command line knows no other case, and the library's mean includes one, so their figures are in the row above.

Growth compares the two sizes over HTTP: more than 10 is worse than linear.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import feature_inputs as inputs
import framework
from compare import LIBRARY, MARK, cold_peer, render_folder, silenced, timed, warm_peer, write_folder
from meters import cpu_seconds, family
from product import BINARY, TOKEN, Server, environment, exchange, need, serve
from report import milliseconds, print_table
from workloads import Request, mark, source

ROUNDS = 3
DOCUMENTS = {1: 9, 10: 2}
"""In a round, by scale."""

Proof = Callable[[bytes], bool]


def poppler(command: str, pdf: bytes) -> str:
    return subprocess.check_output(command.split(), input=pdf).decode()


def embeds(font: str) -> Proof:
    return lambda pdf: bool(re.search(font, poppler("pdffonts -", pdf)))


def lists_pictures(kind: str) -> Proof:
    return lambda pdf: f" {kind} " in poppler("pdfimages -list -", pdf)


def has_three_columns(pdf: bytes) -> bool:
    return any(len(MARK.findall(line)) == 3 for line in poppler("pdftotext -layout - -", pdf).splitlines())


def has_labels(pdf: bytes) -> bool:
    """A drawing that was turned into pixels has none."""
    return "Plot" in poppler("pdftotext - -", pdf)


@dataclass
class Feature:
    template: str
    request: Callable[[Random, int], Request]
    is_shown: Proof
    assets: Callable[[Random, int], inputs.Assets] = lambda rng, scale: {}
    peer: str = "plutoprint"
    is_first: bool = False


def web_font(name: str, faces: dict[str, str]) -> Feature:
    return Feature("prose", inputs.prose(inputs.english(), "en", "House", faces), embeds(name), inputs.fonts(*faces))


def script(writer: inputs.Writer, language: str, font: str) -> Feature:
    return Feature("prose", inputs.prose(writer, language, font, {}), embeds(font.replace(" ", "")))


def png(draw: Callable[[Random], bytes], kind: str) -> Feature:
    return Feature("pictures", inputs.pictures(draw, "image/png"), lists_pictures(kind), peer="serpentype")


def features() -> dict[str, Feature]:
    with_assets = {
        "sheet": Feature("framework", inputs.order, has_three_columns, framework.assets),
        "ttf": web_font("NotoSans", {"regular.ttf": "400", "bold.ttf": "700"}),
        "woff2": web_font("NotoSans", {"regular.woff2": "400", "bold.woff2": "700"}),
        # Cairo has a name of its own for an instance of a variable font.
        "variable": web_font("Inter|CairoFont", {"variable.woff2": "100 900"}),
    }
    listed = {"invoice-first": Feature("invoice", inputs.long_invoice, embeds("LiberationSans"), is_first=True)}
    for name, feature in with_assets.items():
        listed |= {name: feature, f"{name}-first": replace(feature, is_first=True)}
    return listed | {
        "flex": Feature("cards", inputs.cards("flex"), has_three_columns),
        # PlutoPrint has no grids, and Serpentype refuses most that run over a page.
        "grid": Feature("cards", inputs.cards("grid"), has_three_columns, peer="chromium"),
        "arabic": script(inputs.arabic(), "ar", "Noto Naskh Arabic"),
        "chinese": script(inputs.chinese(), "zh", "Noto Sans SC"),
        "png-screenshots": png(inputs.screenshot, "image"),
        "png-signatures": png(inputs.signature, "smask"),
        "png-cut-outs": png(inputs.cut_out, "smask"),
        "svg": Feature("pictures", inputs.pictures(inputs.site_plan, "image/svg+xml"), has_labels),
    }


@dataclass
class Rounds:
    """Seconds a document in each round."""

    http: list[float] = field(default_factory=list)
    command: list[float] = field(default_factory=list)
    warm_peer: list[float] = field(default_factory=list)
    cold_peer: list[float] = field(default_factory=list)
    library: list[float] = field(default_factory=list)


@dataclass
class Revision:
    name: str
    template: str
    assets: inputs.Assets


class Trial:
    """One feature at one size."""

    def __init__(self, server: Server, scratch: Path, name: str, feature: Feature, scale: int) -> None:
        self.server, self.scratch, self.name, self.feature, self.scale = server, scratch, name, feature, scale
        self.rng, self.rounds = Random(f"{name}/{scale}"), Rounds()
        self.known = self.publish()
        server.render(**self.request(self.known)).expect(200)

    def publish(self) -> Revision:
        name, assets = mark(self.rng).lower(), self.feature.assets(self.rng, self.scale)
        template = source(self.feature.template).replace("<style>", f"<style>/* {name} */")
        listed = [{"name": file, "data": b64encode(content).decode()} for file, content in assets.items()]
        self.server.publish(name, template, assets=listed)
        return Revision(name, template, assets)

    def request(self, revision: Revision) -> Request:
        return {"template": revision.name, "language": "de-DE", **self.feature.request(self.rng, self.scale)}

    def write(self, revision: Revision, request: Request) -> Path:
        folder = write_folder(Path(tempfile.mkdtemp(dir=self.scratch)), revision.template, request)
        (folder / "assets").mkdir()
        for name, content in revision.assets.items():
            (folder / "assets" / name).write_bytes(content)
        return folder

    def record(self, figures: list[float], result: tuple[float, bytes], page: str, who: str) -> None:
        """Keeps the time of a round if its last PDF is right."""
        seconds, pdf = result
        marks = set(MARK.findall(re.sub(r'data:[^"]*', "", page)))
        need(set(MARK.findall(poppler("pdftotext -raw - -", pdf))) >= marks, f"{who} loses text in {self.name}")
        need(self.feature.is_shown(pdf), f"{who} does not show {self.name}")
        figures.append(seconds)

    def time_round(self) -> None:
        revisions = [self.publish() if self.feature.is_first else self.known for _ in range(DOCUMENTS[self.scale])]
        requests = [self.request(revision) for revision in revisions]
        folders = list(map(self.write, revisions, requests))
        pages = list(map(finished_html, folders, requests))

        ours = family(self.server.process.pid)
        with closing(self.server.connect()) as connection:
            result = timed(
                lambda: cpu_seconds(ours),
                lambda body: exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200).body,
                [json.dumps(request).encode() for request in requests],
            )
        need(family(self.server.process.pid) == ours, "a worker was replaced, so its time is not counted")
        self.record(self.rounds.http, result, pages[-1], "CRMS")

        peer = warm_peer(self.feature.peer)
        theirs = [pid for pid in family(os.getpid()) if pid not in ours]
        with silenced():
            result = timed(lambda: cpu_seconds(theirs), peer, pages)
        self.record(self.rounds.warm_peer, result, pages[-1], self.feature.peer)
        if not self.feature.is_first:
            self.time_without_server(folders, pages)

    def time_without_server(self, folders: list[Path], pages: list[str]) -> None:
        rounds, peer = self.rounds, self.feature.peer
        self.record(rounds.command, timed(time.perf_counter, render_folder, folders), pages[-1], "CRMS")
        self.record(rounds.cold_peer, timed(time.perf_counter, cold_peer(peer), pages[-1:]), pages[-1], peer)
        library = subprocess.run([LIBRARY, "PDF", *folders], capture_output=True, check=True)
        self.record(rounds.library, (float(library.stderr), library.stdout), pages[-1], "CRMS")

    def cells(self) -> list[str]:
        def beside(ours: list[float], theirs: list[float]) -> str:
            return f"{milliseconds(min(ours))} ({min(theirs) / min(ours):.1f}x)" if ours else ""

        rounds = self.rounds
        return [
            f"{self.feature.peer} {milliseconds(min(rounds.warm_peer))}",
            beside(rounds.http, rounds.warm_peer),
            beside(rounds.library, rounds.warm_peer),
            beside(rounds.command, rounds.cold_peer),
        ]


def finished_html(folder: Path, request: Request) -> str:
    files = {one["name"]: f"data:{one['contentType']};base64,{one['data']}" for one in request.get("attachments", [])}
    markup = subprocess.check_output([BINARY, "render", folder, "--format", "MARKUP"], env=environment({})).decode()
    markup = markup.replace("asset:", f"{(folder / 'assets').as_uri()}/")
    return re.sub(r'attachment:([^"]+)', lambda found: files[found[1]], markup)


def lend_fonts(scratch: Path) -> None:
    """Makes our fonts the only ones that the peers' fontconfig knows."""
    settings = scratch / "fonts.conf"
    settings.write_text(f"<fontconfig><dir>{inputs.FONTS}</dir><cachedir>{scratch}/font-cache</cachedir></fontconfig>")
    os.environ["FONTCONFIG_FILE"] = str(settings)


def measure(name: str, feature: Feature) -> list[list[str]]:
    with serve(RENDER_THREADS="1") as server, tempfile.TemporaryDirectory() as scratch:
        usual, tenfold = (Trial(server, Path(scratch), name, feature, n) for n in DOCUMENTS)
        for _ in range(ROUNDS):
            usual.time_round()
            tenfold.time_round()
    growth = min(tenfold.rounds.http) / min(usual.rounds.http)
    return [[name, "usual", *usual.cells(), ""], ["", "tenfold", *tenfold.cells(), f"{growth:.1f}"]]


def main() -> None:
    known = features()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=f"any of {', '.join(known)}")
    names = parser.parse_args().features or list(known)
    if unknown := set(names) - known.keys():
        parser.error(f"no such feature: {', '.join(unknown)}")

    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        lend_fonts(Path(scratch))
        for name in names:
            print(f"timing {name}", file=sys.stderr)
            rows += measure(name, known[name])
    print_table(["Feature", "Size", "Warm peer", "HTTP", "Library", "Command line", "Growth"], rows)


if __name__ == "__main__":
    main()
