"""The PostgreSQL that `.ci/services with` has started."""

import os
import secrets
import subprocess
from pathlib import Path

from meters import cpu_seconds, family
from product import need


def is_running() -> bool:
    return "CRMS_TEST_POSTGRES" in os.environ


def sql(url: str, query: str) -> str:
    return subprocess.run(["psql", url, "-XAtc", query], check=True, capture_output=True, text=True).stdout


def new_installation() -> dict[str, str]:
    """The settings of nodes on a new database."""
    need(is_running(), "this needs PostgreSQL: run it with .ci/services with …")
    server, name = os.environ["CRMS_TEST_POSTGRES"], f"bench_{secrets.token_hex(4)}"
    sql(f"{server}/postgres", f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{server}/{name}", "MASTER_KEY": secrets.token_hex(24)}


def seconds_spent() -> float:
    """The CPU time of all its processes."""
    pid_file = Path(os.environ["CRMS_TEST_RUN"]) / "postgres/data/postmaster.pid"
    return cpu_seconds(family(int(pid_file.read_text().split()[0])))
