#!/usr/bin/env python3
"""Times the template engine beside Apache FreeMarker: freemarker.py [WORKLOAD]...

Both get a compiled template and a parsed payload, and must write the same text. The figure is one thread's CPU time for
one render into a string, as the median of five rounds; Java warms up for eight seconds first. It fails below 3x.
It needs Linux, a JDK, and the Debian packages libfreemarker-java and libgoogle-gson-java.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import workloads
from product import BINARY
from report import print_table

HERE = Path(__file__).resolve().parent
LIBRARY = BINARY.parent / "examples/time_template"
CLASSPATH = "/usr/share/java/freemarker.jar:/usr/share/java/gson.jar"
ORACLE = ["java", "-cp", CLASSPATH, str(HERE / "freemarker/Oracle.java")]
LOCALE = "de_DE"
TARGET = 3.0

Payload = dict[str, Any]


def outline(rng: Random) -> Payload:
    def nodes(depth: int) -> list[Payload]:
        return [
            {
                "mark": workloads.mark(rng),
                "title": workloads.words(rng, 3),
                "cost": rng.randint(100, 90_000) / 100,
                "state": rng.choice(["open", "done", "planned"]),
                "parts": nodes(depth - 1),
            }
            for _ in range(4 if depth else 0)
        ]

    return {"nodes": nodes(4)}


def people(rng: Random) -> Payload:
    def person() -> Payload:
        return {
            "name": f" {rng.choice(['anna', 'JONAS', 'Marie Luise'])} {rng.choice(workloads.NAMES)} ",
            "email": f"{rng.choice(workloads.WORDS)}.{rng.randrange(1000)}@example.com",
            "iban": f"DE{rng.randrange(10**20):020}",
            "phone": f"+49 ({rng.randint(30, 999)}) {rng.randrange(10**4)}-{rng.randrange(100)}",
            "note": workloads.sentences(rng),
        }

    return {"people": [person() for _ in range(200)]}


WORKLOADS: dict[str, tuple[str, Callable[[Random], Payload]]] = {
    "invoice": (workloads.source("invoice"), lambda rng: workloads.invoice(rng)["payload"]),
    "statement-5000": (workloads.source("statement"), lambda rng: workloads.statement(rng, 5_000)["payload"]),
    "macros": ((HERE / "freemarker/macros.ftl").read_text("utf-8"), outline),
    "strings": ((HERE / "freemarker/strings.ftl").read_text("utf-8"), people),
}


def answer(*command: str | Path, stdin: str = "") -> Any:
    return json.loads(subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout)


def compare(name: str, folder: Path) -> tuple[float, list[str]]:
    """How many times as fast we are, and the row of the table."""
    source, make_payload = WORKLOADS[name]
    payload = make_payload(Random(name))
    template, data, output = folder / "template.ftl", folder / "payload.json", folder / "output.html"
    template.write_text(source, "utf-8")
    data.write_text(json.dumps(payload, ensure_ascii=False), "utf-8")

    java = answer(*ORACLE, "bench", template, data, LOCALE)["cpu_us"]
    rust = answer(LIBRARY, template, data, LOCALE, output)
    expected = answer(*ORACLE, stdin=json.dumps({"template": source, "data": payload, "locale": LOCALE}))
    if output.read_text("utf-8") != expected.get("output"):
        sys.exit(f"{name}: the two engines write different text")
    ratio: float = java / rust["render"]
    times = [f"{java:,.1f}", f"{rust['render']:,.1f}"]
    return ratio, [name, *times, f"{ratio:.1f}x", f"{rust['parse']:,.1f}", f"{rust['cold']:,.0f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [compare(name, Path(scratch)) for name in sys.argv[1:] or WORKLOADS]
    head = ["Workload", "Java, µs", "CRMS, µs", "Ratio", "Reading the JSON, µs", "Cold: compile, read and render, µs"]
    print_table(head, (row for _, row in results))
    sys.exit(min(ratio for ratio, _ in results) < TARGET)
