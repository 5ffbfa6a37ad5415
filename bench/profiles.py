"""What a tenant's profile adds to a render, beside the same files as the revision's own assets.

It prints a Markdown table of the CPU time of all of the server's processes for one letter as PDF.
"""

import argparse
import base64
import io
import itertools
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from statistics import median

from PIL import Image

from load import tenant
from meters import cpu_seconds, family
from product import ROOT, Server, exchange, serve
from report import milliseconds, print_table

ROUNDS, REQUESTS = 5, 200
LETTER = "<h1>${crms.tenant.name!'Acme'}</h1><p>Dear customer, thank you for your order.</p>"
LOGO = "<img src='asset:PLACElogo.png' width='200' alt='Logo'>"
FONT = "<style>@font-face { font-family: Own; src: url(asset:PLACEfont.ttf) } body { font-family: Own }</style>"


@dataclass
class Case:
    title: str
    markup: str = ""
    """What the letter does with the assets, which lie at PLACE."""
    tenants: list[dict[str, bytes]] = field(default_factory=lambda: [{}])
    """Each tenant's assets. The tenants take turns."""


def logo(side: int, seed: int) -> bytes:
    """Noise with transparency, which PDF cannot take over as it is."""
    file = io.BytesIO()
    Image.frombytes("RGBA", (side, side), Random(seed).randbytes(4 * side * side)).save(file, "PNG")
    return file.getvalue()


def cases() -> list[Case]:
    font = max((ROOT / "crates/text").rglob("*.ttf"), key=lambda path: path.stat().st_size).read_bytes()
    return [
        Case("no assets"),
        Case("40 MB that the letter does not use", "", [{"unused": Random(0).randbytes(40_000_000)}]),
        Case(f"a font of {len(font) // 1000} kB", FONT, [{"font.ttf": font}]),
        Case("a PNG of 100 kB", LOGO, [{"logo.png": logo(160, 0)}]),
        Case("100 tenants, each with its own PNG of 100 kB", LOGO, [{"logo.png": logo(160, n)} for n in range(100)]),
        Case("a PNG of 2 MB", LOGO, [{"logo.png": logo(710, 0)}]),
    ]


def add_tenant(server: Server, name: str, markup: str, files: dict[str, bytes], in_profile: bool) -> str:
    """Gives the key of a new tenant that has the letter."""
    token = tenant(server, name, "admin")
    assets = [{"name": file, "data": base64.b64encode(content).decode()} for file, content in files.items()]
    if in_profile:
        server.call("PUT", f"/crms/tenants/{name}/profile", {"data": {"name": "Acme"}, "assets": assets}).expect(200)
    source = markup.replace("PLACE", "tenant/" if in_profile else "") + LETTER
    server.publish("letter", source, token, assets=[] if in_profile else assets)
    return token


def cost(case: Case, in_profile: bool) -> float:
    with serve(RENDER_THREADS="1") as server, closing(server.connect()) as connection:
        tokens = [add_tenant(server, f"t{n}", case.markup, files, in_profile) for n, files in enumerate(case.tenants)]
        pids, rounds = family(server.process.pid), []
        for _ in range(1 + ROUNDS):
            start = cpu_seconds(pids)
            for token in itertools.islice(itertools.cycle(tokens), REQUESTS):
                exchange(connection, "POST", "/crms/render", {"template": "letter"}, token).expect(200)
            rounds.append((cpu_seconds(pids) - start) / REQUESTS)
        return median(rounds[1:])


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    rows = ([case.title, milliseconds(cost(case, False)), milliseconds(cost(case, True))] for case in cases())
    print_table(["Assets", "In the revision", "In the profile"], rows)


if __name__ == "__main__":
    main()
