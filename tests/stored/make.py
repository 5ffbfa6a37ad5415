"""Fills an installation of a binary on SQLite and one on PostgreSQL, and keeps both in a folder named by its version.

    .ci/services with python3 tests/stored/make.py BINARY

Beside each lies `answers.json`: its keys, and what that version answered when it was asked for each thing in it.
"""

import hashlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
PASSWORD = "correct horse & Straße"
MASTER_KEY = "test-only-master-key-0123456789abcdef"
SETTINGS = {"RENDER_THREADS": "1", "RENDER_TIMEOUT": "1h", "SHUTDOWN_GRACE": "1s", "BATCH_RETENTION": "100years"}

LETTER = {
    "source": '<img src="asset:tenant/logo.svg" alt=""><img src="asset:mark.svg" alt="">\n'
    '<p>${crms.t("greeting")} ${name}, ${crms.tenant.name}: ${total} (${"2020-06-30T23:30:00Z"?datetime.iso?iso_local})',
    "settings": {"language": "de-DE", "timeZone": "Europe/Berlin", "retention": 8, "keepPayload": True},
    "schema": {"type": "object", "required": ["name", "total"]},
    "messages": {"de": {"greeting": "Grüß Gott"}, "en": {"greeting": "Hello"}},
    "sample": {"name": "Jörg", "total": 1234.5},
    "sampleAttachments": [{"name": "note.txt", "data": "SGk="}],
}
TABLE = {
    "kind": "TABLE",
    "source": '<workbook><sheet name="S"><row><cell>ä</cell><cell type="number">${n}</cell></row></sheet></workbook>',
    "settings": {"csv": {"delimiter": "|", "bom": False}},
    "sample": {"n": 1.5},
}


@dataclass
class Installation:
    url: str
    keys: dict[str, str]
    answers: list[dict[str, Any]] = field(default_factory=list)

    def send(self, key: str, route: str, body: Any = None, headers: dict[str, str] | None = None) -> tuple[bytes, str]:
        method, path = route.split()
        headers = {"Authorization": f"Bearer {self.keys[key]}", "Content-Type": "application/json"} | (headers or {})
        request = Request(self.url + path, None if body is None else json.dumps(body).encode(), headers, method=method)
        opener = build_opener(ProxyHandler({}))
        with opener.open(request) as reply:
            return reply.read(), reply.headers.get_content_type()

    def call(self, key: str, route: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
        return json.loads(self.send(key, route, body, headers)[0] or "null")

    def record(self, key: str, route: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
        """Keeps a request that changes nothing, with its answer as JSON or else as a hash."""
        content, media_type = self.send(key, route, body, headers)
        is_json = media_type == "application/json"
        answer = {"json": json.loads(content)} if is_json else {"sha256": hashlib.sha256(content).hexdigest()}
        request = {
            "key": key,
            "route": route,
            "headers": headers or {},
            "body": "" if body is None else json.dumps(body),
        }
        self.answers.append(request | answer)
        return answer.get("json")

    def issue_key(self, name: str, route: str, role: str) -> str:
        key = self.call("operator", f"POST {route}", {"name": name, "role": role})
        self.keys[name] = key["token"]
        return str(key["id"])


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


def run(*command: str | Path, **options: Any) -> str:
    return str(subprocess.check_output(command, encoding="utf-8", **options))


def variables(settings: dict[str, str]) -> dict[str, str]:
    return {f"CODAMAI_CRMS_{name}": value for name, value in (SETTINGS | settings).items()}


@contextmanager
def serve(binary: Path, folder: Path, settings: dict[str, str]) -> Iterator[Installation]:
    log = folder / "log"
    with log.open("w") as output:
        command = [str(binary), "serve", "--listen", "127.0.0.1:0", "--data-dir", "data"]
        server = subprocess.Popen(command, cwd=folder, env=variables(settings), stdout=output, stderr=output)
    try:
        wait_until(lambda: "Listening on" in log.read_text())
        url, key = (re.findall(pattern, log.read_text())[0] for pattern in (r"Listening on (\S+)", r"crms_\S+"))
        yield Installation(url, {"operator": key})
    finally:
        server.terminate()
        server.wait()


def encoded(content: bytes) -> str:
    return b64encode(content).decode()


def picture(name: str, colour: str) -> list[dict[str, str]]:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z" fill="{colour}"/></svg>'
    return [{"name": name, "data": encoded(svg.encode())}]


def lasting_seal_key() -> dict[str, str]:
    """A generated key would stop sealing after 30 years, and the test with it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "index").touch()
        Path(folder, "ca.cnf").write_text(
            "[ca]\ndefault_ca=ca\ndatabase=index\nserial=serial\npolicy=p\n[p]\nCN=supplied"
        )
        request = "req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=Test-only -keyout key -out csr"
        signing = "ca -batch -notext -config ca.cnf -selfsign -keyfile key -in csr -outdir . -md sha256 -rand_serial"
        validity = "-startdate 20000101000000Z -enddate 99991230000000Z"
        run("openssl", *request.split(), cwd=folder, stderr=subprocess.DEVNULL)
        certificate = run("openssl", *signing.split(), *validity.split(), cwd=folder, stderr=subprocess.DEVNULL)
        return {"privateKey": Path(folder, "key").read_text(), "certificate": certificate}


def add_people(crms: Installation) -> None:
    for tenant in ("acme", "globex"):
        crms.call("operator", "POST /crms/tenants", {"name": tenant})
        crms.issue_key(tenant, f"/crms/tenants/{tenant}/keys", "admin")
    crms.issue_key("author", "/crms/tenants/acme/keys", "author")
    crms.issue_key("gateway", "/crms/service-keys", "renderer")
    revoked = crms.issue_key("revoked", "/crms/tenants/acme/keys", "renderer")
    crms.call("acme", f"DELETE /crms/tenants/acme/keys/{revoked}")

    invitation = crms.call("acme", "POST /crms/tenants/acme/users", {"name": "ann", "role": "author"})["invitation"]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    page = browser.open(f"{crms.url}/invitation?{urlsplit(invitation).query}").read().decode()
    hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
    browser.open(f"{crms.url}/invitation", urlencode(hidden | {"password": PASSWORD}).encode())


def add_templates(crms: Installation) -> None:
    def add(key: str, name: str, revision: dict[str, Any]) -> None:
        crms.call(key, f"POST /crms/templates/{name}/revisions", {"publish": True} | revision)

    for name, colour in (("Acme", "red"), ("Acme & Söhne", "blue")):
        profile = {"data": {"name": name}, "assets": picture("logo.svg", colour)}
        crms.call("acme", "PUT /crms/tenants/acme/profile", profile)
    add("acme", "letter", {"source": "<p>First", "note": "The first"})
    add("acme", "letter", LETTER | {"assets": picture("mark.svg", "green")})
    add("author", "letter", {"source": "<p>A draft", "publish": False})
    add("author", "letter", {"source": "<p>My own", "scope": "user"})
    add("acme", "table", TABLE)
    contract = EXAMPLES / "contract"
    photos = [{"name": file.name, "data": encoded(file.read_bytes())} for file in sorted(contract.glob("sample/*"))]
    sample = {"sample": json.loads((contract / "sample.json").read_bytes()), "sampleAttachments": photos}
    add("acme", "contract", sample | {"docx": encoded((contract / "template.docx").read_bytes())})
    add("operator", "note", {"source": "<p>${1 / n}", "scope": "system", "sample": {"n": 4}})
    add("operator", "forever", {"source": "<#list 1.. as i><#list 1.. as j></#list></#list>"})
    invoice = {"settings": {"invoice": {"profile": "EN16931"}, "pdf": {"accessible": True}}}
    add("acme", "e-invoice", invoice | {"source": "<title>Invoice</title><p>Invoice"})


def add_documents(crms: Installation) -> None:
    def issue(order: dict[str, Any], headers: dict[str, str] | None = None) -> str:
        headers = {"Accept": "application/json"} | (headers or {})
        return str(crms.call("acme", "POST /crms/render", {"mode": "FINAL"} | order, headers)["id"])

    crms.call("acme", "PUT /crms/tenants/acme/retention", {"years": 10})
    letter = {"template": "letter", "payload": LETTER["sample"], "reference": "R-1", "labels": {"customer": "4711"}}
    held = issue(letter, {"Idempotency-Key": "first"})
    crms.call("acme", f"PATCH /crms/documents/{held}", {"legalHold": True})
    crms.record("acme", "POST /crms/render", {"mode": "FINAL"} | letter, {"Idempotency-Key": "first"})
    erased = issue(letter | {"format": "HTML", "reference": "R-2"})
    crms.call("acme", f"DELETE /crms/documents/{erased}/payload")

    crms.call("acme", "POST /crms/seal/keys", {})
    issue({"template": "table", "payload": TABLE["sample"]})
    for tenant in ("acme", "globex"):
        crms.call(tenant, "POST /crms/seal/keys", lasting_seal_key())
    issue({"template": "e-invoice", "payload": json.loads((EXAMPLES / "e-invoice/sample.json").read_bytes())})


def batch(mode: str, *numbers: int) -> dict[str, Any]:
    items = [{"payload": {"n": n}, "reference": f"B-{n}"} for n in numbers]
    return {"template": "note", "format": "HTML", "mode": mode, "items": items}


def add_batches(crms: Installation) -> None:
    for mode in ("FINAL", "PREVIEW"):
        crms.call("acme", "POST /crms/batches", batch(mode, 1, 0, 2), {"Idempotency-Key": mode})
    wait_until(lambda: all(each["state"] == "finished" for each in crms.call("acme", "GET /crms/batches")["items"]))


def record_everything(crms: Installation) -> None:
    def get(key: str, path: str) -> Any:
        return crms.record(key, f"GET /crms/{path}")

    until = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    for path in ("tenants", "service-keys", "tenants/default/keys", "tenants/default/users"):
        get("operator", path)
    for path in ("keys", "users", "retention", "profile", "profile/versions", "profile/versions/1"):
        get("acme", f"tenants/acme/{path}")
    for template in get("author", "templates")["items"]:
        path, scope = f"templates/{template['name']}/revisions", f"?scope={template['scope']}"
        for revision in get("author", path + scope)["items"]:
            get("author", f"{path}/{revision['revision']}{scope}")
    get("acme", "templates/letter/export")
    for key in ("acme", "author"):
        crms.record(key, "POST /crms/render", {"template": "letter", "format": "MARKUP"})
    crms.record("acme", "POST /crms/render", {"template": "table", "format": "CSV"})
    crms.record("gateway", "POST /crms/render", {"template": "note", "format": "MARKUP"}, {"CRMS-Tenant": "acme"})

    for document in get("acme", "documents")["items"]:
        path = f"documents/{document['id']}"
        parts = {
            "": True,
            "/content": True,
            "/signature": document["seal"]["detached"],
            "/payload": document["hasPayload"],
        }
        for part in filter(parts.get, parts):
            get("acme", path + part)
    for query in ("label=customer=4711", "reference=R-2", "template=table"):
        get("acme", f"documents?{query}")
    get("acme", "seal/keys")
    get("acme", "seal/certificate")
    for each in get("acme", "batches")["items"]:
        get("acme", f"batches/{each['id']}/items")
    for records in ("activities", "exceptions"):
        get("acme", f"{records}?limit=200&until={until}")


@contextmanager
def unfinished_batch(crms: Installation) -> Iterator[None]:
    """Leaves a batch for the next start, by keeping the only thread busy until the server stops."""
    address, body = urlsplit(crms.url), '{"template": "forever"}'
    head = f"Host: localhost\r\nAuthorization: Bearer {crms.keys['operator']}\r\nContent-Length: {len(body)}"
    with socket.create_connection((address.hostname, address.port or 0)) as connection:
        connection.sendall(f"POST /crms/render HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        wait_until(lambda: crms.call("operator", "GET /crms/load")["running"])
        crms.call("globex", "POST /crms/batches", batch("FINAL", 1, 2))
        yield


def fill(binary: Path, folder: Path, settings: dict[str, str], while_running: Callable[[], object]) -> None:
    """Leaves an installation in `folder`, or where the settings say, and its answers in `folder`."""
    with ExitStack() as requests, serve(binary, folder, settings) as crms:
        for step in (add_people, add_templates, add_documents, add_batches, record_everything):
            step(crms)
        requests.enter_context(unfinished_batch(crms))
        while_running()
    (folder / "log").unlink()
    lines = ",\n".join(json.dumps(answer, ensure_ascii=False) for answer in crms.answers)
    access = json.dumps({"keys": crms.keys, "password": PASSWORD, "masterKey": settings.get("MASTER_KEY")})
    (folder / "answers.json").write_text(f'{{"access": {access},\n"answers": [\n{lines}\n]}}\n', encoding="utf-8")


def main(binary: Path) -> None:
    kept = HERE / run(binary, "--version").split()[1]
    if kept.exists():
        sys.exit(f"{kept} exists, and what a release has stored is never made again")
    with tempfile.TemporaryDirectory() as scratch:
        sqlite, postgresql = Path(scratch, "sqlite"), Path(scratch, "postgresql")
        sqlite.mkdir()
        fill(binary, sqlite, {}, lambda: run(binary, "backup", "backup", "--data-dir", "data", cwd=sqlite))

        server = os.environ["CRMS_TEST_POSTGRES"]
        run("psql", f"{server}/postgres", "-Xqc", "CREATE DATABASE stored")
        postgresql.mkdir()
        fill(binary, postgresql, {"DATABASE_URL": f"{server}/stored", "MASTER_KEY": MASTER_KEY}, lambda: None)
        run("pg_dump", f"{server}/stored", "--no-owner", "--no-privileges", "--file", postgresql / "dump.sql")
        shutil.copytree(scratch, kept)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
