"""What a program can depend on, read from the product. fixtures/released.json holds it for each release."""

import csv
import inspect
import json
from pathlib import Path

import typer

import guesslab
from guesslab._cli.main import app

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "released.json").read_text(encoding="utf-8"))


def calls():
    """Each public callable's parameters in order, with their kinds and defaults."""
    found = {name: getattr(guesslab, name) for name in guesslab.__all__ if name != "GuesslabError"}
    for name, owner in list(found.items()):
        if inspect.isclass(owner):
            methods = inspect.getmembers(owner, inspect.isfunction)
            found |= {f"{name}.{method}": function for method, function in methods if not method.startswith("_")}
    return {
        name: [
            [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
            for p in inspect.signature(function).parameters.values()
        ]
        for name, function in found.items()
    }


def commands(command=None, name="guesslab"):
    """Each command's arguments in order, and its options with their defaults."""
    command = command or typer.main.get_command(app)
    if hasattr(command, "commands"):
        return {k: v for word, inner in command.commands.items() for k, v in commands(inner, f"{name} {word}").items()}
    options = [p for p in command.params if p.param_type_name == "option"]
    return {
        name: {
            "arguments": [[p.name, p.required] for p in command.params if p not in options],
            "options": {flag: str(p.default) for p in options for flag in [*p.opts, *p.secondary_opts]},
        }
    }


def config_keys(model):
    """Every key that the schema accepts, dotted, with * for a name that the user chooses."""
    schema = model.model_json_schema()

    def walk(node, path):
        if "$ref" in node:
            yield from walk(schema["$defs"][node["$ref"].rpartition("/")[2]], path)
        for key, inner in node.get("properties", {}).items():
            yield f"{path}{key}"
            yield from walk(inner, f"{path}{key}.")
        for inner in [*node.get("anyOf", []), *node.get("oneOf", []), node.get("items", {})]:
            yield from walk(inner, path) if inner else ()
        for inner in [*node.get("patternProperties", {}).values(), node.get("additionalProperties")]:
            yield from walk(inner, f"{path}*.") if isinstance(inner, dict) else ()

    return sorted(set(walk(schema, "")))


def files(results):
    patterns = ("tables/*", "figures/*", "trees/*", "report.html")
    return sorted(path.relative_to(results).as_posix() for pattern in patterns for path in results.glob(pattern))


def columns(results):
    found = {}
    for name in files(results):
        if name.endswith(".csv"):
            with (results / name).open(encoding="utf-8") as file:
                found[name] = next(csv.reader(file))
    return found
