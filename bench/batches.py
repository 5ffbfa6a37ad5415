"""Shows what batches cost and how they scale, as a Markdown table. It exits with 1 if a figure misses its target.

The scenarios nodes, recovery and database need PostgreSQL, which `bench/run batches` starts. All of them take about six
minutes, and need Linux, two free processors and 4 GiB of disk.
"""

import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import cycle, islice
from random import Random
from statistics import median
from typing import Any

import psutil

import postgres
from crowd import Crowd, render_request
from load import MIB, ONE_THREAD, Figure, percentile, rate, tabulate
from meters import cpu_seconds, family, peak_bytes
from product import TOKEN, Server, need, serve
from workloads import Request, invoice, source, statement

MODES = ("PREVIEW", "FINAL")
ROUNDS = 3


def invoices() -> list[Request]:
    rng = Random(1)
    return [invoice(rng) for _ in range(1000)]


def start(server: Server, items: list[Request], count: int, mode: str = "PREVIEW") -> str:
    """Streams so many items as JSON Lines, and gives the batch's path."""
    lines = islice(cycle([json.dumps(item).encode() + b"\n" for item in items]), count)
    pieces = iter(lambda: b"".join(islice(lines, 100)), b"")
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/jsonl"}
    with closing(server.connect()) as connection:
        connection.request("POST", f"/crms/batches?template=bill&language=de-DE&mode={mode}", pieces, headers)
        response = connection.getresponse()
        need(response.status == 202, f"the batch was refused: {response.read()[:300]!r}")
        return response.headers["Location"]


def progress(server: Server, batch: str) -> Any:
    return server.call("GET", batch).expect(200).json()


def finish(server: Server, batch: str) -> None:
    while (state := progress(server, batch))["state"] == "running":
        time.sleep(0.05)
    need(state["done"] == state["total"], f"items have failed: {state}")


def batch_rate(server: Server, items: list[Request], count: int, mode: str = "PREVIEW") -> float:
    """Documents a second, from the first byte sent until the last is stored."""
    began = time.perf_counter()
    batch = start(server, items, count, mode)
    finish(server, batch)
    return count / (time.perf_counter() - began)


def download(server: Server, batch: str) -> int:
    with closing(server.connect()) as connection:
        connection.request("GET", f"{batch}/result", headers={"Authorization": f"Bearer {TOKEN}"})
        response = connection.getresponse()
        need(response.status == 200, "there is no result")
        return sum(map(len, iter(lambda: response.read(MIB), b"")))


def cluster() -> dict[str, str]:
    """The settings of nodes with one thread each on a new database."""
    return postgres.new_installation() | ONE_THREAD


def confine(server: Server, processor: int) -> None:
    """Makes a node a machine with one processor."""
    for pid in family(server.process.pid):
        for thread in psutil.Process(pid).threads():
            os.sched_setaffinity(thread.id, {processor})


def throughput() -> Iterator[Figure]:
    """With default settings, beside as many clients as make direct requests fastest."""
    items = invoices()
    for mode in MODES:
        requests = [render_request({"template": "bill", "language": "de-DE", "mode": mode, **item}) for item in items]
        with serve() as server, closing(Crowd(server, requests)) as crowd:
            server.publish("bill", source("invoice"))
            direct = max(rate(crowd.keep_busy(clients, count=5000)) for clients in (4, 8, 16))
            batched = max(batch_rate(server, items, 10_000, mode) for _ in range(ROUNDS))
        measured = f"{batched:,.0f} in a batch, {direct:,.0f} directly: {batched / direct:.0%}"
        yield Figure(f"{mode} invoices a second", measured, "80%", batched >= 0.8 * direct)


def nodes() -> Iterator[Figure]:
    """Each node has one thread and one processor. PostgreSQL runs on the same two."""
    rng = Random(1)
    for what, template, items, count in (
        ("invoices", "invoice", invoices(), 40_000),
        ("16-page statements", "statement", [statement(rng, 500) for _ in range(100)], 5000),
        ("160-page statements", "statement", [statement(rng, 5000) for _ in range(10)], 500),
    ):
        settings, rates = cluster(), []
        with ExitStack() as running:
            for processor in sorted(os.sched_getaffinity(0))[:2]:
                server = running.enter_context(serve(**settings))
                confine(server, processor)
                server.publish("bill", source(template))
                rates.append(batch_rate(server, items, count))
        one, two = rates
        measured = f"{two:,.1f} on two nodes, {one:,.1f} on one: {two / one:.2f}x"
        yield Figure(f"{what} a second", measured, "1.7x", two >= 1.7 * one)


def latency() -> Iterator[Figure]:
    """A hundred invoices a second are asked for, while a batch keeps every thread busy."""
    rng = Random(1)
    requests = [render_request({"template": "quick", "language": "de-DE", **item}) for item in invoices()]
    for what, template, items, count, mode in (
        ("invoices", "invoice", invoices(), 60_000, "PREVIEW"),
        ("FINAL invoices", "invoice", invoices(), 60_000, "FINAL"),
        ("160-page statements", "statement", [statement(rng, 5000) for _ in range(5)], 600, "PREVIEW"),
    ):
        with serve() as server, closing(Crowd(server, requests)) as crowd:
            server.publish("quick", source("invoice"))
            server.publish("bill", source(template))
            rate(crowd.keep_busy(clients=4, count=200))
            idle = [answer.received - answer.sent for answer in crowd.arrive(rate=100, seconds=6)]
            batch = start(server, items, count, mode)
            answers = crowd.arrive(rate=100, seconds=6)
            state = progress(server, batch)
            need(state["state"] == "running" and state["done"] > 0, f"the batch did not run throughout: {state}")
            rate(answers)
        busy = [answer.received - answer.sent for answer in answers]
        ratio, slow = median(busy) / median(idle), [percentile(times, 0.95) * 1000 for times in (busy, idle)]
        measured = (
            f"median {median(busy) * 1000:.2f} ms against {median(idle) * 1000:.2f} ms idle: {ratio:.1f}x; "
            f"95% in {slow[0]:.1f} ms against {slow[1]:.1f} ms"
        )
        yield Figure(f"a request during a batch of {what}", measured, "3x", ratio < 3)


def memory() -> Iterator[Figure]:
    """The server's peak while it takes in a batch, makes it and sends its result."""
    peaks = []
    for count in (10_000, 100_000):
        with serve() as server:
            server.publish("bill", source("invoice"))
            batch = start(server, invoices(), count)
            finish(server, batch)
            need(download(server, batch) > count * 10_000, "the result is too small")
            peaks.append(sum(peak_bytes([pid]) for pid in family(server.process.pid)) / MIB)
    measured = f"{peaks[1]:.0f} MiB at 100,000 items, {peaks[0]:.0f} MiB at 10,000"
    yield Figure("peak memory with the workers", measured, "within a tenth", peaks[1] <= 1.1 * peaks[0])


def recovery() -> Iterator[Figure]:
    """A node is killed while it holds the last chunks of a batch."""
    settings = cluster()
    with serve(**settings) as doomed:
        doomed.publish("bill", source("statement"))
        rng = Random(1)
        batch = start(doomed, [statement(rng, 500) for _ in range(10)], 300, "FINAL")
        while progress(doomed, batch)["done"] == 0:
            time.sleep(0.01)
        doomed.process.kill()
        killed = time.perf_counter()
    with serve(**settings) as heir:
        need(progress(heir, batch)["state"] == "running", "the batch was over before the node was killed")
        finish(heir, batch)
        seconds = time.perf_counter() - killed
    yield Figure("from the kill until another node has finished the batch", f"{seconds:.0f} s", "30 s", seconds < 30)


def database() -> Iterator[Figure]:
    """What an invoice costs each part of a cluster, and what a node costs when it has nothing to do."""
    in_bucket = {"ARCHIVE_URL": make_bucket()}
    count = 10_000
    for what, mode, more in (("PREVIEW", "PREVIEW", {}), ("FINAL", "FINAL", {}), ("FINAL with S3", "FINAL", in_bucket)):
        settings = cluster() | more
        with serve(**settings) as server:
            server.publish("bill", source("invoice"))
            before = usage(server, settings["DATABASE_URL"])
            batch_rate(server, invoices(), count, mode)
            after = usage(server, settings["DATABASE_URL"])
        worker, own, postgres, wal, size = ((new - old) / count for old, new in zip(before, after, strict=True))
        measured = (
            f"{worker * 1000:.2f} ms in the worker, {own * 1000:.2f} ms in the server, {postgres * 1000:.2f} ms in "
            f"PostgreSQL; {wal / 1024:.1f} KiB of its log, {size / 1024:.1f} KiB of its disk"
        )
        yield Figure(f"one invoice, {what}", measured)
    with serve(**cluster()) as server:
        time.sleep(2)
        spent = cpu_seconds(family(server.process.pid))
        time.sleep(10)
        spent = cpu_seconds(family(server.process.pid)) - spent
    yield Figure("an idle node", f"{spent / 10:.2%} of a processor")


def usage(server: Server, url: str) -> list[float]:
    totals = postgres.sql(url, "SELECT pg_current_wal_lsn() - '0/0', pg_database_size(current_database())").split("|")
    own, *workers = family(server.process.pid)
    return [cpu_seconds(workers), cpu_seconds([own]), postgres.seconds_spent(), *map(float, totals)]


def make_bucket() -> str:
    need("CRMS_TEST_MINIO" in os.environ, "this scenario needs MinIO: run it with .ci/services with …")
    endpoint, name = f"http://{os.environ['CRMS_TEST_MINIO']}", f"bench-{secrets.token_hex(4)}"
    signed = ["--aws-sigv4", "aws:amz:us-east-1:s3", "-u", "test-user:test-password"]
    unsigned_body = ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"]
    subprocess.run(["curl", "-fsS", "-X", "PUT", f"{endpoint}/{name}", *signed, *unsigned_body], check=True)
    for inherited in [variable for variable in os.environ if variable.startswith("AWS_")]:
        del os.environ[inherited]
    os.environ.update(AWS_ENDPOINT_URL=endpoint, AWS_ACCESS_KEY_ID="test-user", AWS_SECRET_ACCESS_KEY="test-password")
    return f"s3://{name}"


if __name__ == "__main__":
    sys.exit(tabulate(__doc__, [throughput, nodes, latency, memory, recovery, database]))
