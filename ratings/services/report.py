"""What an import did, or would do."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

EXAMPLES = 50


@dataclass
class Report:
    format: str = ""
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    new_athletes: int = 0
    skipped: dict[str, int] = field(default_factory=Counter)  # by reason
    assumed: dict[str, int] = field(default_factory=Counter)  # or doubted, but stored
    problems: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)  # the facts that someone must supply
    new_examples: list[str] = field(default_factory=list)
    changed_examples: list[str] = field(default_factory=list)

    def add(self, description: Any, *, new: bool) -> None:
        """`description` is called only while there is room for another example."""
        self.new, self.changed = self.new + new, self.changed + (not new)
        examples = self.new_examples if new else self.changed_examples
        if len(examples) < EXAMPLES:
            examples.append(description())

    def skip(self, reason: str, count: int = 1) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + count

    def assume(self, what: str) -> None:
        self.assumed[what] = self.assumed.get(what, 0) + 1

    def __str__(self) -> str:
        parts = [f"{self.new:,} new", f"{self.changed:,} changed", f"{self.unchanged:,} unchanged"]
        parts += [f"{self.new_athletes:,} new athletes"] * bool(self.new_athletes)
        skipped = "".join(f"; skipped {count:,}: {reason}" for reason, count in self.skipped.items())
        return (
            ", ".join(parts)
            + skipped
            + "".join(f"; in {count:,}: {what}" for what, count in self.assumed.items())
        )
