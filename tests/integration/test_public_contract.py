"""The HTTP routes, the JSON schemas and `Checker`'s methods keep the names that clients of 0.4.0 use.

public_contract.txt was recorded from 0.4.0. Add a line to it for each new public name; a removed line breaks clients.
"""

import inspect
from pathlib import Path

from fastapi import FastAPI

from caribcheck import Checker
from caribcheck.core.workspace import Workspace
from caribcheck.web.app import create_app
from caribcheck.web.routes import pages, reports, review_pages


def format_type(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(format_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(repr, schema["enum"]))
    if "items" in schema:
        return f"list[{format_type(schema['items'])}]"
    if isinstance(value_schema := schema.get("additionalProperties"), dict):
        return f"map[{format_type(value_schema)}]"
    return schema.get("format") or schema.get("type", "any")


def format_field(name, schema, is_required):
    default_suffix = f" = {schema['default']!r}" if "default" in schema else ""
    return f"{name}{'' if is_required else '?'}: {format_type(schema)}{default_suffix}"


def list_fields(schema):
    required_names = schema.get("required", [])
    return [format_field(name, field, name in required_names) for name, field in schema["properties"].items()]


def iter_operations(openapi):
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            yield f"{method.upper()} {path}", operation


def describe_parameters(route, operation):
    for parameter in operation.get("parameters", []):
        yield f"{route} {parameter['in']} {format_field(parameter['name'], parameter['schema'], parameter['required'])}"


def describe_json_api(app):
    openapi = app.openapi()
    for route, operation in iter_operations(openapi):
        yield f"{route} operation {operation['operationId']} ({operation['summary']})"
        yield from describe_parameters(route, operation)
        for label, body in {"request": operation.get("requestBody", {}), **operation["responses"]}.items():
            for content in body.get("content", {}).values():
                yield f"{route} {label} {format_type(content['schema'])}"
    for name, schema in openapi["components"]["schemas"].items():
        yield from (f"schema {name}.{field}" for field in list_fields(schema))


def describe_html_routes():
    """The server's schema omits these routes, so a separate application describes them."""
    app = FastAPI()
    for router in (pages.router, review_pages.router, reports.router):
        app.include_router(router)
    openapi = app.openapi()
    for route, operation in iter_operations(openapi):
        yield f"{route} page"
        yield from describe_parameters(route, operation)
        for content in operation.get("requestBody", {}).get("content", {}).values():
            form_schema = openapi["components"]["schemas"][format_type(content["schema"])]
            yield from (f"{route} form {field}" for field in list_fields(form_schema))


def describe_checker():
    for name, method in inspect.getmembers(Checker, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            parameters = inspect.signature(method).parameters.values()
            untyped_parameters = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
            yield f"Checker.{name}{inspect.Signature(untyped_parameters)}"


def describe_contract(workspace):
    return sorted([*describe_json_api(create_app(workspace, "token")), *describe_html_routes(), *describe_checker()])


def test_public_names_match_recorded_contract(harness):
    expected = Path(__file__).with_name("public_contract.txt").read_text("utf-8").splitlines()
    assert describe_contract(Workspace(harness.root)) == expected
