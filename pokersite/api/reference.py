"""The page at /api/docs, drawn from the OpenAPI schema in the site's own design."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Schema = dict[str, Any]
ACCESS = {"Anyone": "", "AnyUser": "needs a token", "Admin": "needs an admin's token"}


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **parameters: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        operations = [
            _operation(method, path, operation)
            for path, methods in schema["paths"].items()
            for method, operation in methods.items()
        ]
        shapes = {name: _fields(shape) for name, shape in schema["components"]["schemas"].items()}
        shown = {name: fields for name, fields in shapes.items() if name not in ("Filters", "Period")}  # parameters
        return render(request, "api.html", {"about": api.description, "operations": operations, "shapes": shown})


def _operation(method: str, path: str, operation: Schema) -> Schema:
    body = _content(operation.get("requestBody", {}))
    parameters = [
        (each["name"], _type(each["schema"]), each.get("description", "")) for each in operation["parameters"]
    ]
    return {
        "method": method.upper(),
        "path": path,
        "about": operation.get("description", ""),
        "access": ACCESS[next(iter(operation["security"][0]))],
        "fields": parameters + _fields(body),
        "takes": "$ref" in body and _type(body),
        "gives": _type(_content(next(iter(operation["responses"].values())))),
    }


def _content(message: Schema) -> Schema:
    return next((dict(kind["schema"]) for kind in message.get("content", {}).values()), {})


def _fields(shape: Schema) -> list[tuple[str, str, str]]:
    return [(name, _type(field), field.get("description", "")) for name, field in shape.get("properties", {}).items()]


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(schema["enum"])
    if "items" in schema:
        return f"list of {_type(schema['items']) or 'anything'}"
    return str(schema.get("format") or schema.get("type", ""))
