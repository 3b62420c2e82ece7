"""The OpenAPI document, with a path for each command."""

import inspect
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from powerpatch.base import codec
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.dice.rating import Rating
from powerpatch.rules.command import Command
from powerpatch.web.pages import api

_ANY_COMMAND = "/api/commands/{kind}"


def document_of(app: FastAPI) -> dict[str, Any]:
    """One route serves every command, so their fields are added here."""
    load_kinds()
    document = get_openapi(
        title=app.title, summary=app.summary, version=app.version, routes=api.router.routes
    )
    commands: list[tuple[str, Any, TypeAdapter[Any]]] = [
        (kind, "validation", codec.adapter(shape))
        for kind, shape in sorted(Command.members.items())
    ]
    bodies, shared = TypeAdapter.json_schemas(
        commands, ref_template="#/components/schemas/command.{model}"
    )
    schemas = document["components"]["schemas"]
    schemas |= {f"command.{name}": schema for name, schema in shared["$defs"].items()}
    for field in (f for schema in schemas.values() for f in schema.get("properties", {}).values()):
        if field.get("type") == "string" and isinstance(field.get("default"), dict):
            field["default"] = str(Rating(**field["default"]))  # Pydantic gives its fields
    model = document["paths"].pop(_ANY_COMMAND)["post"]
    for (kind, _), body in bodies.items():
        document["paths"][_ANY_COMMAND.format(kind=kind)] = {
            "post": model | _operation(kind, body, model["parameters"])
        }
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"].pop("422", None)  # bad input is answered with 400
    return document


def _operation(kind: str, body: object, parameters: list[dict[str, Any]]) -> dict[str, Any]:
    shape = Command.members[kind]
    words = inspect.cleandoc(shape.__doc__)
    return {
        "operationId": kind,
        "summary": kind,
        "description": "" if words.startswith(f"{shape.__name__}(") else words,
        "tags": ["Commands for players and the GM" if kind in PERMITS else "Commands for the GM"],
        "parameters": [parameter for parameter in parameters if parameter["in"] != "path"],
        "requestBody": {"content": {"application/json": {"schema": body}}},
    }
