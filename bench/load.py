"""Shows how the server bears a crowd, as a Markdown table. It exits with 1 if a figure misses its target.

Each scenario starts its own server on loopback, sends a bounded number of requests and stops it. All of them take
about five minutes, and need Linux, two free processors and 3 GiB of memory.
"""

import argparse
import base64
import json
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from random import Random

import psutil

from crowd import Answer, Crowd, Health, render_request, watch_health
from meters import cpu_seconds, family, peak_bytes
from product import TOKEN, Server, need, serve
from report import print_table
from workloads import invoice, source

MIB = 1 << 20
OVERLOAD = 10
SPIN = "<#list 1..rounds as i><#list 1..1000 as j><#assign sum = i + j></#list></#list><p>Done"

# The crowd needs a processor of its own, so the scenarios that measure throughput give the server one render thread.
ONE_THREAD = {"RENDER_THREADS": "1"}


@dataclass
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool = True


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def rate(answers: list[Answer]) -> float:
    need(all(answer.status == 200 for answer in answers), "a request failed without overload")
    return len(answers) / (answers[-1].received - answers[0].sent)


def good_rate(answers: list[Answer], start: float, end: float) -> float:
    """Documents a second, between two times that count from the first request."""
    first = min(answer.sent for answer in answers)
    return sum(answer.status == 200 and start <= answer.received - first < end for answer in answers) / (end - start)


def statuses(answers: list[Answer]) -> str:
    counts = Counter(answer.status for answer in answers)
    return ", ".join(f"{count:,} × {status}" for status, count in sorted(counts.items()))


def health_figure(health: Health) -> Figure:
    usual, slowest = percentile(health.times, 0.99), max(health.times)
    measured = f"99% in {usual * 1000:.1f} ms, slowest {slowest * 1000:.1f} ms"
    return Figure("health checks meanwhile", measured, "20 ms", slowest <= 0.02)


def invoices(server: Server, token: str = TOKEN) -> list[bytes]:
    server.publish("bill", source("invoice"), token)
    rng = Random(1)
    return [render_request({"template": "bill", "language": "de-DE", **invoice(rng)}, token) for _ in range(1000)]


def slow_document(server: Server, seconds: float, token: str = TOKEN) -> bytes:
    """A request that keeps a worker busy for about that long."""
    server.publish("slow", SPIN, token)
    rounds = 100
    for _ in range(3):
        start = time.perf_counter()
        server.render("slow", {"rounds": rounds}, token).expect(200)
        rounds = max(1, round(rounds * seconds / (time.perf_counter() - start)))
    return render_request({"template": "slow", "payload": {"rounds": rounds}}, token)


def tenant(server: Server, name: str, role: str = "author") -> str:
    """Adds a tenant, and gives a key of it."""
    server.call("POST", "/crms/tenants", {"name": name}).expect(201)
    key = server.call("POST", f"/crms/tenants/{name}/keys", {"name": "load", "role": role}).expect(201)
    return str(key.json()["token"])


def await_load(server: Server, condition: Callable[[dict[str, int]], bool]) -> None:
    deadline = time.monotonic() + 10
    while not condition(server.call("GET", "/crms/load").json()):
        need(time.monotonic() < deadline, "the load never came")
        time.sleep(0.005)


def cost() -> Iterator[Figure]:
    """One client with a tenant's key: what the server adds to the worker's time."""
    with serve() as server, closing(Crowd(server, invoices(server, tenant(server, "shop")))) as crowd:
        parent, *workers = family(server.process.pid)
        rounds = []
        for _ in range(5):
            before = cpu_seconds([parent]), cpu_seconds(workers)
            rate(crowd.keep_busy(clients=1, count=1000))
            rounds.append((cpu_seconds([parent]) - before[0], cpu_seconds(workers) - before[1]))
    own, worker = min(rounds, key=sum)
    yield Figure("CPU time of an invoice", f"{own:.3f} ms in the server, {worker:.2f} ms in the worker")


def overload() -> Iterator[Figure]:
    """Ten times as many invoices arrive as the server can make."""
    with serve(**ONE_THREAD) as server, closing(Crowd(server, invoices(server))) as crowd:
        peak = max(rate(crowd.keep_busy(clients, count=3000)) for clients in (2, 4, 16))
        with watch_health(server) as health:
            answers = crowd.arrive(OVERLOAD * peak, seconds=10)
    offered, good = len(answers) / 10, good_rate(answers, 1, 10)
    refusals = [answer.received - answer.sent for answer in answers if answer.status == 503]
    only_expected = {answer.status for answer in answers} == {200, 503}
    yield Figure("invoices a second at the peak", f"{peak:,.0f}")
    yield Figure("offered in overload", f"{offered:,.0f} a second", "10 × the peak", offered >= 9.9 * peak)
    yield Figure("answers", statuses(answers), "only 200 and 503", only_expected)
    yield Figure("time to a 503", f"99% in {percentile(refusals, 0.99) * 1000:.1f} ms")
    yield Figure("good throughput", f"{good:,.0f} a second, {good / peak:.0%} of the peak", "80%", good > 0.8 * peak)
    yield health_figure(health)


def slow_overload() -> Iterator[Figure]:
    """The same with documents of 2 s, of which the queue holds more than the time limit allows."""
    with serve(**ONE_THREAD) as server, closing(Crowd(server, [slow_document(server, 2)])) as crowd:
        peak = rate(crowd.keep_busy(clients=2, count=5))
        with watch_health(server) as health:
            answers = crowd.arrive(OVERLOAD * peak, seconds=100)
    # The first 40 s would flatter any queue: its jobs have not waited for the whole time limit yet.
    good = good_rate(answers, 40, 100)
    yield Figure("answers with 2 s documents", statuses(answers))
    yield Figure("good throughput", f"{good:.2f} a second, {good / peak:.0%} of the peak", "80%", good > 0.8 * peak)
    yield health_figure(health)


def fairness() -> Iterator[Figure]:
    """One tenant keeps the queue full of 100 ms documents, while another asks for invoices."""
    with serve(**ONE_THREAD) as server, ThreadPoolExecutor() as threads:
        flood = Crowd(server, [slow_document(server, 0.1, tenant(server, "flood"))])
        modest = Crowd(server, invoices(server, tenant(server, "modest")))
        with closing(flood), closing(modest):
            flooding = threads.submit(flood.arrive, rate=100, seconds=10)
            await_load(server, lambda load: load["waiting"] == 50)
            answers = modest.arrive(rate=3, seconds=7)
            finished = [answer.received for answer in flooding.result() if answer.status == 200]
    ahead = max(sum(answer.sent < moment < answer.received for moment in finished) for answer in answers)
    longest = max(answer.received - answer.sent for answer in answers)
    measured = f"{statuses(answers)}; each waited for at most {ahead} job, {longest * 1000:.0f} ms"
    met = ahead <= 1 and all(answer.status == 200 for answer in answers)
    yield Figure("another tenant during a flood", measured, "the next free thread", met)


def cancellation() -> Iterator[Figure]:
    """Callers hang up on a template that never ends."""
    times = []
    with serve(**ONE_THREAD) as server:
        server.publish("slow", SPIN)
        for _ in range(20):
            server.render("slow", {"rounds": 1}).expect(200)
            worker = psutil.Process(family(server.process.pid)[1])
            with socket.create_connection(("127.0.0.1", server.port)) as caller:
                caller.sendall(render_request({"template": "slow", "payload": {"rounds": 10**9}}))
                await_load(server, lambda load: load["running"] == 1)
            start = time.perf_counter()
            while worker.is_running() and time.perf_counter() - start < 1:
                time.sleep(0.0005)
            times.append(time.perf_counter() - start)
    yield Figure("from hanging up until the worker is gone", f"{max(times) * 1000:.0f} ms", "100 ms", max(times) < 0.1)


def largest_bodies() -> Iterator[Figure]:
    """Fifty clients of five tenants at once, each with the largest payload and attachments that are allowed."""
    with serve(RENDER_THREADS="2") as server:
        tokens = [tenant(server, f"tenant-{number}") for number in range(5)]
        for token in tokens:
            server.publish("sizes", "${rows?size}", token)
        limits = server.call("GET", "/crms/capabilities").json()["limits"]
        count = limits["attachmentsMaxCount"]
        data = base64.b64encode(Random(1).randbytes(limits["attachmentsMaxBytes"] // count)).decode()
        row = {"text": "Wartung der Steuerung", "amount": 1234.56}
        request = {
            "template": "sizes",
            "payload": {"rows": [row] * ((limits["payloadMaxBytes"] - 10) // len(f"{json.dumps(row)}, "))},
            "attachments": [{"name": f"{number}.bin", "data": data} for number in range(count)],
        }
        body = json.dumps(request).encode().ljust(limits["requestMaxBytes"])
        with watch_health(server) as health, ThreadPoolExecutor(50) as threads:
            start = time.perf_counter()
            replies = threads.map(lambda token: server.call("POST", "/crms/render", body, token), tokens * 10)
            answers = [Answer(reply.status, start, time.perf_counter()) for reply in replies]
        peak = peak_bytes([server.process.pid])
    bound = 2 * limits["transferMemoryBytes"] + 64 * MIB
    yield Figure(
        f"50 bodies of {len(body) / MIB:.0f} MiB", f"{statuses(answers)} in {answers[-1].received - start:.1f} s"
    )
    yield Figure("the server's peak memory", f"{peak // MIB} MiB", f"{bound // MIB} MiB", peak <= bound)
    yield health_figure(health)


def endurance() -> Iterator[Figure]:
    """100,000 invoices."""
    sizes = []
    with serve(RENDER_THREADS="2") as server, closing(Crowd(server, invoices(server))) as crowd:
        processes = family(server.process.pid)
        for _ in range(10):
            rate(crowd.keep_busy(clients=4, count=10_000))
            sizes.append(sum(psutil.Process(pid).memory_info().rss for pid in processes) / MIB)
    measured = f"{sizes[0]:.1f} MiB after 10,000, {sizes[4]:.1f} after 50,000, {sizes[-1]:.1f} after 100,000"
    yield Figure("memory of the server and two workers", measured, "flat", sizes[-1] <= 1.1 * sizes[0])


def tabulate(description: str, functions: list[Callable[[], Iterator[Figure]]]) -> int:
    """Runs the scenarios that the command line names, and gives the exit status."""
    scenarios = {function.__name__.replace("_", "-"): function for function in functions}
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"any of {', '.join(scenarios)}; default: all")
    names = parser.parse_args().scenarios or list(scenarios)
    if unknown := set(names) - set(scenarios):
        parser.error(f"there is no scenario {', '.join(unknown)}")
    met = []

    def rows() -> Iterator[list[str]]:
        for name in names:
            for figure in scenarios[name]():
                met.append(figure.met)
                yield [name, figure.what, figure.measured, figure.target + ("" if figure.met else " (missed)")]

    print_table(["Scenario", "Figure", "Measured", "Target"], rows())
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(tabulate(__doc__, [cost, overload, slow_overload, fairness, cancellation, largest_bodies, endurance]))
