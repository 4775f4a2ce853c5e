"""Writes `underfoot/worlds/`: a class for each OpenRPC document, with a typed method per call."""

import json
import keyword
import re
import shutil
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PACKAGE = Path(__file__).resolve().parents[1]
DOCUMENTS = PACKAGE.parents[1] / "api" / "openrpc"
SCALARS = {"boolean": "bool", "integer": "int", "null": "None", "number": "float", "string": "str"}
HEADER = """# Generated from the OpenRPC document by backend/generate.py.
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast

from numpy.typing import NDArray

from .._world import World

__all__ = ["{name}"]
"""


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def capitalised(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in re.split(r"[\W_]+", name))


class Types:
    """Turns schemas into annotations, and collects the `TypedDict`s that those name."""

    def __init__(self, components: dict[str, Schema]) -> None:
        self.components = components
        self.definitions: dict[str, str] = {}

    def annotation(self, schema: Schema | bool, name: str, *, given: bool) -> str:
        """`name` is for an object that has none. What is `given` may be any sequence."""
        if isinstance(schema, bool):
            return "Any"
        if "$ref" in schema:
            name = schema["$ref"].rsplit("/", 1)[1]
            return self.annotation(self.components[name], capitalised(name), given=given)
        if "const" in schema or "enum" in schema:
            values = schema["enum"] if "enum" in schema else [schema["const"]]
            return f"Literal[{', '.join(map(repr, values))}]"
        choices = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
        if choices and "properties" in schema:
            return "dict[str, Any]"
        if not choices and isinstance(schema.get("type"), list):
            choices = [{**schema, "type": one} for one in schema["type"]]
        if choices:
            each = (
                self.annotation(choice, f"{name}{index or ''}", given=given)
                for index, choice in enumerate(choices)
            )
            return " | ".join(dict.fromkeys(each))
        if schema.get("type") == "array":
            items = schema.get("items", True)
            item = self.annotation(isinstance(items, list) or items, f"{name}Item", given=given)
            return f"Sequence[{item}] | NDArray[Any]" if given else f"list[{item}]"
        if schema.get("type") == "object":
            return self.record(schema, f"{name}Given" if given else name, given=given)
        return SCALARS.get(schema.get("type", ""), "Any")

    def record(self, schema: Schema, name: str, *, given: bool) -> str:
        others = schema.get("additionalProperties", False)
        if "properties" not in schema:
            return f"dict[str, {self.annotation(others, f'{name}Value', given=given)}]"
        if others is not False:
            return "dict[str, Any]"
        if name not in self.definitions:
            # Reserved first, for a type that contains itself.
            self.definitions[name] = ""
            fields = []
            for key, field in schema["properties"].items():
                annotation = repr(self.annotation(field, name + capitalised(key), given=given))
                is_required = key in schema.get("required", [])
                fields.append(
                    f"{key!r}: {annotation if is_required else f'NotRequired[{annotation}]'}"
                )
            self.definitions[name] = f"{name} = TypedDict({name!r}, {{{', '.join(fields)}}})"
        return name


def method_source(method: Schema, types: Types) -> str:
    name, title = method["name"], capitalised(method["name"])
    signature, required, optional, prose = ["self"], [], [], [method.get("summary", ""), ""]
    for param in sorted(method["params"], key=lambda param: not param["required"]):
        key, schema = param["name"], param["schema"]
        local = identifier(key)
        annotation = types.annotation(schema, title + capitalised(key), given=True)
        if param["required"]:
            signature.append(f"{local}: {annotation!r}")
            required.append(f"{key!r}: {local}")
        else:
            signature.append(f"{local}: {annotation.removesuffix(' | None') + ' | None'!r} = None")
            optional.append(f"if {local} is not None: params[{key!r}] = {local}")
        if isinstance(schema, dict) and "description" in schema:
            prose.append(f"{local}: {' '.join(schema['description'].split())}")
    result = types.annotation(method["result"]["schema"], f"{title}Result", given=False)
    body = [
        repr("\n".join(prose).strip()),
        f"params: dict[str, Any] = {{{', '.join(required)}}}",
        *optional,
        f"return cast({result!r}, self._engine.call({name!r}, params))",
    ]
    head = f"    def {identifier(name)}({', '.join(signature)}) -> {result!r}:"
    return "\n        ".join([head, *body])


def module_source(name: str, document: Schema) -> str:
    types = Types(document["components"]["schemas"])
    methods = [method for method in document["methods"] if not method.get("x-server")]
    sources = [method_source(method, types) for method in methods]
    kind = document["info"]["title"].split()[-1]
    head = f"""class {name}(World):
    "An open {kind} world."
    _KIND = {kind!r}
    _METHODS = {tuple(method["name"] for method in methods)!r}"""
    return "\n\n".join([HEADER.format(name=name), *types.definitions.values(), head, *sources])


def generate() -> None:
    folder = PACKAGE / "underfoot" / "worlds"
    # A source distribution has the classes, and no documents.
    if not DOCUMENTS.is_dir() and folder.is_dir():
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    imports = ['"""A class for each kind of world."""']
    for path in sorted(DOCUMENTS.glob("*.json")):
        name = f"{capitalised(path.stem)}World"
        source = module_source(name, json.loads(path.read_bytes()))
        (folder / f"{path.stem}.py").write_text(source + "\n", encoding="utf-8")
        imports.append(f"from .{path.stem} import {name} as {name}")
    (folder / "__init__.py").write_text("\n".join(imports) + "\n", encoding="utf-8")


if __name__ == "__main__":
    generate()
