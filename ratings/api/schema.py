"""The OpenAPI schema comes from the same dataclasses that the replies do."""

import dataclasses
import datetime as dt
import types
import typing
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from rest_framework import serializers

from ratings.api.meanings import MEANINGS
from ratings.selectors.rows import columns

PLAIN: dict[Any, dict[str, str]] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    dt.date: {"type": "string", "format": "date"},
    dt.datetime: {"type": "string", "format": "date-time"},
}
# By field name.
EXAMPLES = {
    "str": {
        "season": "2024-25",
        "team": "TOR",
        "home": "TOR",
        "away": "MTL",
        "model": "simple",
        "list": "simple",
    }
    | {"name": "Toronto Maple Leafs", "id": "TOR", "sport": "nhl", "gender": "women", "nation": "NOR"}
    | {"record": "52-26-4", "decision": "OT", "stage": "regular", "venue": "Oberhof", "discipline": "sprint"},
    "float": {"rating": 1563.2, "change": 4.7, "p_home": 0.58, "points": 98.4, "playoffs": 0.81, "cup": 0.06}
    | {"before": 1558.5, "after": 1563.2, "log_loss": 0.6765, "win": 0.21, "podium": 0.48},
    "int": {"rank": 1, "count": 32, "runs": 10000, "home_goals": 4, "away_goals": 3},
}


class Shape(serializers.Serializer):
    """Stands for a dataclass wherever the schema generator expects a serializer."""

    title: str
    hints: dict[str, Any]


class ShapeSchema(OpenApiSerializerExtension):
    target_class = Shape
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return self.target.title

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        def schema(hint: Any, name: str = "") -> dict[str, Any]:
            origin, arguments = typing.get_origin(hint), typing.get_args(hint)
            if origin is types.UnionType:
                options = [schema(option, name) for option in arguments if option is not types.NoneType]
                merged = options[0] if len(options) == 1 else {"oneOf": options}
                return merged | ({"nullable": True} if types.NoneType in arguments else {})
            if origin is list:
                return {"type": "array", "items": schema(arguments[0])}
            if origin is dict:
                return {"type": "object", "additionalProperties": schema(arguments[1])}
            if dataclasses.is_dataclass(hint):
                return auto_schema.resolve_serializer(shape_of(hint), direction).ref  # type: ignore[arg-type]
            example = EXAMPLES.get(hint.__name__, {}).get(name)  # type: ignore[attr-defined]
            return PLAIN[hint] | ({"example": example} if example else {})

        def described(hint: Any, name: str) -> dict[str, Any]:
            found = schema(hint, name)
            if name not in MEANINGS:
                return found
            # Whatever stands beside a reference is ignored.
            return ({"allOf": [found]} if "$ref" in found else found) | {"description": MEANINGS[name]}

        hints = self.target.hints
        return {
            "type": "object",
            "properties": {name: described(hint, name) for name, hint in hints.items()},
            "required": list(hints),
        }


def hints_of(row_type: type) -> dict[str, Any]:
    hints = {field.name: field.type for field in dataclasses.fields(row_type)}
    return {name: hints[name] for name in columns(row_type)}


def shape(title: str, hints: dict[str, Any]) -> type[Shape]:
    return type(title, (Shape,), {"title": title, "hints": hints, "__doc__": ""})


_shapes: dict[type, type[Shape]] = {}


def shape_of(row_type: type) -> type[Shape]:
    return _shapes.setdefault(row_type, shape(row_type.__name__.removesuffix("Row"), hints_of(row_type)))
