"""What a render costs when requests are spread over many tenants and templates, beside one template alone.

Every tenant has its own key, profile and seal key, and every template its own source and style sheet. It prints a
Markdown table of the CPU time for one invoice. Under `.ci/services with` it measures on PostgreSQL too.
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from random import Random

import postgres
from crowd import Crowd, render_request
from load import rate, tenant
from meters import cpu_seconds, family, peak_bytes
from product import Server, need, serve
from report import milliseconds, print_table
from workloads import invoice, source

ROUNDS, REQUESTS = 3, 3000
TEMPLATES = 10
MODES = ("PREVIEW", "FINAL")


@dataclass
class Cost:
    """Seconds of CPU time for one request."""

    server: float
    worker: float
    database: float

    def total(self) -> float:
        return self.server + self.worker + self.database


def add_tenant(server: Server, number: int, templates: int) -> list[tuple[str, str]]:
    """Gives each of the new tenant's templates with the key that renders it."""
    name = f"tenant-{number}"
    token, shared = tenant(server, name, "admin"), source("invoice")
    server.call("PUT", f"/crms/tenants/{name}/profile", {"data": {"name": name}}).expect(200)
    need("</style>" in shared, "the invoice has no style sheet")
    server.call("GET", "/crms/seal/certificate", token=token).expect(200)
    for template in range(templates):
        own_rule = f"h1 {{ color: #{number * templates + template:06x} }}</style>"
        server.publish(f"bill-{template}", shared.replace("</style>", own_rule, 1), token)
    return [(f"bill-{template}", token) for template in range(templates)]


def cost(server: Server, templates: list[tuple[str, str]], mode: str, on_postgres: bool) -> Cost:
    """The best round, after each template has been rendered once."""
    rng = Random(1)

    def request(template: str, token: str) -> bytes:
        return render_request({"template": template, "language": "de-DE", "mode": mode, **invoice(rng)}, token)

    def spent() -> tuple[float, float, float]:
        own, *workers = family(server.process.pid)
        return cpu_seconds([own]), cpu_seconds(workers), postgres.seconds_spent() if on_postgres else 0

    chosen = templates + rng.choices(templates, k=ROUNDS * REQUESTS)
    with closing(Crowd(server, [request(*template) for template in chosen])) as crowd:
        rate(crowd.keep_busy(clients=1, count=len(templates)))
        rounds = []
        for _ in range(ROUNDS):
            before = spent()
            rate(crowd.keep_busy(clients=1, count=REQUESTS))
            rounds.append(Cost(*((new - old) / REQUESTS for old, new in zip(before, spent(), strict=True))))
    return min(rounds, key=Cost.total)


def rows(tenants: list[int], modes: list[str], on_postgres: bool) -> Iterator[list[str]]:
    alone: dict[str, Cost] = {}
    for count, each in [(1, 1), *((count, TEMPLATES) for count in tenants)]:
        settings = postgres.new_installation() if on_postgres else {}
        with serve(RENDER_THREADS="1", **settings) as server:
            templates = [template for number in range(count) for template in add_tenant(server, number, each)]
            for mode in modes:
                spent = cost(server, templates, mode, on_postgres)
                ratio = spent.total() / alone.setdefault(mode, spent).total()
                database = f"PostgreSQL, {milliseconds(spent.database)}" if on_postgres else "SQLite"
                times = [milliseconds(spent.server), milliseconds(spent.worker)]
                peak = f"{peak_bytes(family(server.process.pid)) >> 20} MiB"
                yield [f"{count:,} × {each}", mode, *times, database, f"{ratio:.2f}", peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenants", type=int, nargs="+", default=[100, 1000], help=f"each has {TEMPLATES} templates")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    arguments = parser.parse_args()
    head = ["Tenants × templates", "Mode", "Server", "Worker", "Database", "Against one", "Largest process"]
    for on_postgres in (False, True) if postgres.is_running() else (False,):
        print_table(head, rows(arguments.tenants, arguments.modes, on_postgres))


if __name__ == "__main__":
    main()
