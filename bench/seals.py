"""Times sealing and verifying beside pyHanko, on the same PDFs with the same key, and prints Markdown tables.

  Seal          the time of the stage `seal` in the server's metrics, one FINAL request after the other
  Library       time to verify in one thread of a Rust program, which has the file in memory
  HTTP          CPU time of the server and its workers for POST /crms/seal/verify, with the PDF as its body
  Command line  time from start to exit of `crms verify`, beside `pyhanko sign validate`

Otherwise pyHanko's figure is the CPU time for a PAdES B-B signature or for its validation, warm in this process.
No payload is used twice. A figure is that of the best round. It fails if sealing an invoice with the default kind of
key takes more than a twentieth of pyHanko's time.
"""

import argparse
import io
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.fields import SigSeedSubFilter
from pyhanko.sign.signers import PdfSignatureMetadata, SimpleSigner, sign_pdf
from pyhanko.sign.validation import validate_pdf_signature
from pyhanko_certvalidator import ValidationContext

from meters import cpu_seconds, family
from product import BINARY, TOKEN, Server, environment, exchange, need, serve
from report import milliseconds, print_table
from workloads import WORKLOADS, Workload, source

T = TypeVar("T")

KEYS = {"P-256": "ec -pkeyopt ec_paramgen_curve:P-256", "RSA 3072": "rsa:3072"}
CASES = [("invoice", "P-256"), ("invoice", "RSA 3072"), ("statement-5000", "P-256"), ("photos", "P-256")]
PADES = PdfSignatureMetadata(field_name="Seal", md_algorithm="sha256", subfilter=SigSeedSubFilter.PADES)
ROUNDS = 3
LIBRARY = BINARY.parent / "examples/time_verify"
PYHANKO = Path(sys.executable).with_name("pyhanko")


def share_key(server: Server, kind: str) -> SimpleSigner:
    """Makes a key, imports it, and gives it to the peer."""
    with tempfile.TemporaryDirectory() as folder:
        key, certificate = Path(folder, "key.pem"), Path(folder, "certificate.pem")
        command = f"openssl req -x509 -noenc -subj /CN=bench -addext keyUsage=nonRepudiation -newkey {KEYS[kind]}"
        subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
        pair = {"privateKey": key.read_text(), "certificate": certificate.read_text()}
        server.call("POST", "/crms/seal/keys", pair).expect(201)
        signer: SimpleSigner = SimpleSigner.load(str(key), str(certificate))  # type: ignore[no-untyped-call]
        return signer


def sealing_seconds(server: Server) -> float:
    metrics = server.call("GET", "/metrics").expect(200).body.decode()
    return sum(map(float, re.findall(r'stage_seconds_sum\{stage="seal"\} (\S+)', metrics)))


def each(clock: Callable[[], float], work: Callable[[T], object], inputs: Sequence[T]) -> float:
    """How far the clock advances for one input."""
    start = clock()
    for item in inputs:
        work(item)
    return (clock() - start) / len(inputs)


def without_server(certificate: bytes, sealed: list[bytes]) -> dict[str, float]:
    def started(*command: str | Path) -> Callable[[Path], bytes]:
        return lambda pdf: subprocess.check_output([*command, pdf], env=environment({}), stderr=subprocess.STDOUT)

    with tempfile.TemporaryDirectory() as folder:
        trust, pdfs = Path(folder, "trust.pem"), [Path(folder, f"{index}.pdf") for index in range(len(sealed))]
        for file, content in zip([trust, *pdfs], [certificate, *sealed], strict=True):
            file.write_bytes(content)
        peer = started(PYHANKO, "sign", "validate", "--trust-replace", "--trust", trust)
        return {
            "library": float(subprocess.check_output([LIBRARY, trust, *pdfs])) / len(pdfs),
            "command": each(time.perf_counter, started(BINARY, "verify", "--trust", trust), pdfs),
            "peer's command": each(time.perf_counter, peer, pdfs[:1]),
        }


def one_round(server: Server, signer: SimpleSigner, workload: Workload, rng: Random) -> dict[str, float]:
    """The seconds for one PDF by what is timed, and its size."""
    orders = [{"template": workload.template, **workload.request(rng)} for _ in range(min(workload.per_round, 30))]
    trust = ValidationContext(trust_roots=[signer.signing_cert])
    sealed: list[bytes] = []

    def peer_seal(pdf: bytes) -> None:
        sign_pdf(IncrementalPdfFileWriter(io.BytesIO(pdf)), PADES, signer)

    def peer_verify(pdf: bytes) -> None:
        signature = PdfFileReader(io.BytesIO(pdf)).embedded_signatures[0]
        need(validate_pdf_signature(signature, trust).bottom_line, "pyHanko rejects a seal")

    with closing(server.connect()) as connection:

        def post(path: str, body: object) -> bytes:
            return exchange(connection, "POST", path, body, TOKEN).expect(200).body

        def verify(pdf: bytes) -> None:
            headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/pdf"}
            connection.request("POST", "/crms/seal/verify", pdf, headers)
            need(json.load(connection.getresponse())["valid"], "CRMS rejects a seal")

        previews = [post("/crms/render", order) for order in orders]
        finals = [json.dumps(order | {"mode": "FINAL"}).encode() for order in orders]
        sealing = each(partial(sealing_seconds, server), lambda body: sealed.append(post("/crms/render", body)), finals)
        verifying = each(partial(cpu_seconds, family(server.process.pid)), verify, sealed)
    return {
        "size": len(previews[0]),
        "seal": sealing,
        "peer's seal": each(time.process_time, peer_seal, previews),
        "HTTP": verifying,
        "peer's validation": each(time.process_time, peer_verify, sealed),
        **without_server(server.call("GET", "/crms/seal/certificate").expect(200).body, sealed),
    }


def measure(name: str, kind: str) -> dict[str, float]:
    workload, rng = WORKLOADS[name], Random(name)
    with serve(RENDER_THREADS="1") as server:
        server.publish(workload.template, source(workload.template))
        signer = share_key(server, kind)
        rounds = [one_round(server, signer, workload, rng) for _ in range(ROUNDS)]
    return {name: min(figures[name] for figures in rounds) for name in rounds[0]}


def comparison(figures: dict[str, float], theirs: str, *ours: str) -> list[str]:
    peer = figures[theirs]
    return [milliseconds(peer), *(f"{milliseconds(figures[one])} ({peer / figures[one]:.1f}x)" for one in ours)]


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter).parse_args()
    results = {case: measure(*case) for case in CASES}
    sealing = (
        [*case, f"{figures['size'] / 1024:.0f} KiB", *comparison(figures, "peer's seal", "seal")]
        for case, figures in results.items()
    )
    print_table(["Sealing", "Key", "PDF", "pyHanko", "CRMS"], sealing)
    verifying = (
        [
            *case,
            *comparison(figures, "peer's validation", "library", "HTTP"),
            *comparison(figures, "peer's command", "command"),
        ]
        for case, figures in results.items()
    )
    print_table(["Verifying", "Key", "pyHanko", "Library", "HTTP", "pyHanko's command", "Command line"], verifying)
    usual = results[CASES[0]]
    need(usual["seal"] * 20 < usual["peer's seal"], "sealing takes more than a twentieth of pyHanko's time")


if __name__ == "__main__":
    main()
