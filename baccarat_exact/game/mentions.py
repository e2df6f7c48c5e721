"""Counting what a long log has many of, in flat memory."""

from ..errors import MAX_FAULTS


class Mentions:
    """Counts things of one kind, and keeps the first few to name."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[str] = []

    def add(self, name: object) -> None:
        self.count += 1
        if self.count <= MAX_FAULTS:
            self.first.append(str(name))

    def __bool__(self) -> bool:
        return self.count > 0

    def __str__(self) -> str:
        return ", ".join(self.first[:5]) + (", ..." if self.count > 5 else "")

    def of(self, noun: str) -> str:
        return f"1 {noun}" if self.count == 1 else f"{self.count:,} {noun}s"

    def as_rows(self) -> str:
        return f"row {self}" if self.count == 1 else f"rows {self}"
