"""The JSON Schema of a case file, for editors. The loader finds more mistakes than a schema can."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from lab import schedulers
from lab.case.checks import Invariant
from lab.case.schema import Definition


class _AsUsersWrite(GenerateJsonSchema):
    """Accepts the short forms that the loader does."""

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """Let one item, or nothing, stand for a list."""
        listed = super().tuple_schema(schema)
        return {"anyOf": [listed, listed["items"], {"type": "null"}]}

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        """Let a number or `true` stand for its text."""
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Leave out titles, which only repeat the keys."""
        return False


def text() -> str:
    """Return the schema."""
    schema = Definition.model_json_schema(schema_generator=_AsUsersWrite)
    models = schema["$defs"]
    schema |= {"$schema": _AsUsersWrite.schema_dialect, "title": "A batchlab case"}
    schema["properties"]["scheduler"] = {"enum": list(schedulers.SCHEDULERS)}
    models["Invariant"]["enum"] = ["all", *Invariant]
    models["Kill"]["properties"]["signal"] = {"type": ["integer", "string"], "default": 9}
    return json.dumps(schema, indent=2) + "\n"
