"""JSON from services that promise no schema: a missing value is blank, and a wrong shape is an error."""

import json
from dataclasses import dataclass
from typing import Any

from ratings.sources.content import check_size, decode
from ratings.sources.limits import MAX_DOCUMENT_BYTES
from ratings.sources.parsing import cell_text
from ratings.sources.records import SourceError


@dataclass(frozen=True)
class Node:
    value: Any

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key) if isinstance(self.value, dict) else None)

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def text(self, key: str) -> str:
        """A value as a table would hold it, so that the same parsers serve both."""
        return cell_text(self[key].value).strip()

    def items(self, what: str) -> list["Node"]:
        if not isinstance(self.value, list) or not all(isinstance(item, dict) for item in self.value):
            raise SourceError(f"The JSON does not hold the expected list of {what}.")
        return [Node(item) for item in self.value]


def parse_json(data: bytes) -> Node:
    check_size(len(data), MAX_DOCUMENT_BYTES, "The JSON")
    try:
        return Node(json.loads(decode(data)))
    except (ValueError, RecursionError) as error:
        raise SourceError(f"The JSON is damaged or cut short: {error}.") from error
