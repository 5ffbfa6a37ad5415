"""What a FINAL document costs beside a preview, and a search in a large archive beside one in a small archive.

It prints Markdown tables, and exits with 1 if a figure misses its target. Under `.ci/services with` it also searches in
PostgreSQL.
"""

import argparse
import json
import secrets
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random
from statistics import median
from typing import Any

import postgres
from meters import cpu_seconds, family
from product import TOKEN, Server, exchange, need, serve
from report import milliseconds, print_table
from workloads import invoice, source

ROUNDS, REQUESTS = 7, 300
SMALL = 10_000

SEARCHES = {
    "the newest": "",
    "a template": "template=t3",
    "a reference": "reference=R5000",
    "a customer's label": "label=customer=7",
    "a caller": "caller=c1",
    "a time": "until=2004-11-10",
    "a common and a rare filter": "template=t0&caller=rare",
    "two common filters": "template=t3&caller=c1",
}

Execute = Callable[[str], Any]


def cost(server: Server, orders: Iterator[dict[str, Any]]) -> tuple[float, float]:
    """The CPU time of all of the server's processes, and the time on the clock, for one request."""
    bodies = [json.dumps(next(orders)).encode() for _ in range(REQUESTS)]
    with closing(server.connect()) as connection:
        pids = family(server.process.pid)
        cpu, clock = cpu_seconds(pids), time.perf_counter()
        for body in bodies:
            exchange(connection, "POST", "/crms/render", body, TOKEN).expect(200)
        return (cpu_seconds(pids) - cpu) / REQUESTS, (time.perf_counter() - clock) / REQUESTS


def invoices(mode: str) -> Iterator[dict[str, Any]]:
    random = Random(1)
    while True:
        reference = f"R-{random.randrange(10**9)}"
        yield {"template": "invoice", "mode": mode, "language": "de-DE", "reference": reference, **invoice(random)}


def final_beside_preview() -> bool:
    with serve() as server:
        server.publish("invoice", source("invoice"))
        orders = {mode: invoices(mode) for mode in ("PREVIEW", "FINAL")}
        rounds = [{mode: cost(server, orders[mode]) for mode in orders} for _ in range(ROUNDS + 1)][1:]
    cpu = {mode: median(costs[mode][0] for costs in rounds) for mode in orders}
    clock = {mode: median(costs[mode][1] for costs in rounds) for mode in orders}
    rows = ([mode, milliseconds(cpu[mode]), milliseconds(clock[mode])] for mode in orders)
    print_table(["Invoice", "CPU time", "Time on the clock"], rows)
    print(f"FINAL costs {cpu['FINAL'] / cpu['PREVIEW']:.2f} times the CPU time of PREVIEW; the target is 2.\n")
    return cpu["FINAL"] <= 2 * cpu["PREVIEW"]


def fill(execute: Execute, first: int, last: int) -> None:
    """Copies the one real document's row, without its bytes. The digits of `n` stand in for the id's time."""
    numbers = f"WITH RECURSIVE numbers (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    identifier = "'0' || (1000000 + n) || '-0000-7000-8000-000000000000'"
    execute(f"""{numbers} INSERT INTO documents (tenant, id, sha256, has_payload, facts)
        SELECT tenant, {identifier}, sha256, 0, facts FROM numbers,
            (SELECT tenant, sha256, facts FROM documents WHERE idempotency_key = 'real') real_document""")
    callers = "CASE WHEN n < 500 THEN 'caller=rare' ELSE 'caller=c' || (n % 3) END"
    for term in ["'template=t' || (n % 5)", "'reference=R' || n", "'label=customer=' || (n % 100)", callers]:
        execute(f"{numbers} INSERT INTO document_terms SELECT 'default', {term}, {identifier} FROM numbers")


def search_times(server: Server) -> dict[str, float]:
    with closing(server.connect()) as connection:

        def once(query: str) -> float:
            start = time.perf_counter()
            reply = exchange(connection, "GET", f"/crms/documents?{query}", None, TOKEN).expect(200)
            took = time.perf_counter() - start
            need(len(reply.json()["items"]) == (1 if "reference" in query else 50), f"{query} finds too little")
            return took

        return {name: median(once(query) for _ in range(101)) for name, query in SEARCHES.items()}


@contextmanager
def in_sqlite() -> Iterator[tuple[str, Execute]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(f"{folder}/crms.db", timeout=60, isolation_level=None)) as connection,
    ):
        yield f"sqlite:{folder}/crms.db", connection.execute


@contextmanager
def in_postgres() -> Iterator[tuple[str, Execute]]:
    url = postgres.new_installation()["DATABASE_URL"]
    yield url, lambda sql: postgres.sql(url, f"{sql}; ANALYZE documents, document_terms")


def large_beside_small(name: str, url: str, execute: Execute, large: int) -> bool:
    with serve(DATABASE_URL=url, MASTER_KEY=secrets.token_hex(16)) as server:
        server.publish("note", "<p>Text")
        server.render("note", mode="FINAL").expect(200)
        execute("UPDATE documents SET idempotency_key = 'real'")
        fill(execute, 0, SMALL - 1)
        before = search_times(server)
        fill(execute, SMALL, large - 1)
        after = search_times(server)
    rows = ([search, milliseconds(before[search]), milliseconds(after[search])] for search in SEARCHES)
    print_table([f"Search in {name} for", f"{SMALL:,} documents", f"{large:,} documents"], rows)
    return all(after[search] < 1.5 * before[search] for search in SEARCHES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1_000_000, help="in the large archive; 0 for no searches")
    large = parser.parse_args().documents
    met = [final_beside_preview()]
    databases = {"SQLite": in_sqlite} | ({"PostgreSQL": in_postgres} if postgres.is_running() else {})
    for name, database in databases.items() if large else ():
        with database() as (url, execute):
            met.append(large_beside_small(name, url, execute, large))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
