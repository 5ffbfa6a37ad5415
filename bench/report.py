"""How the benchmarks print their figures."""

from collections.abc import Iterable


def milliseconds(seconds: float) -> str:
    """With about three digits."""
    value = seconds * 1000
    return f"{value:,.{3 if value < 0.1 else 2 if value < 10 else 1 if value < 100 else 0}f} ms"


def print_table(head: list[str], body: Iterable[list[str]]) -> None:
    """As Markdown. Each row appears as soon as it is measured."""
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for row in body:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
