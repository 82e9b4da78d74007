"""Everything that the compatibility promise covers, a line for each thing.

`uv run python -m tests.surface` writes it to docs/surface.txt.
"""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer.main

import analytics
from analytics import reporting
from analytics.cli.app import build_app
from analytics.errors import Problem
from analytics.importing.change import Change
from analytics.language.catalogue import Catalogue, Notice
from analytics.publish.notebooks import notebook_files, read_notebook
from analytics.reporting.classes.adapter import Headed
from analytics.reporting.publication import Layout
from analytics.rulebook.book import SECTIONS
from analytics.rules.people import Listing

RECORD = Path(__file__).parents[1] / "docs" / "surface.txt"
HEADER = "# What is public: see api.md. `uv run python -m tests.surface` writes this file."

# Users are handed these, but the package works with them too, so only some members are promised.
PARTLY_PUBLIC = {
    analytics.Rulebook: ("book", *SECTIONS),
    Change: ("revision", "warnings", "summary", "places", "ranking", "rows", "questions", "commit"),
    Listing: ("athlete", "name", "federation", "championship"),  # given to `choose`
    Catalogue: (
        "lang",
        "notice",
        "value",
        "number",
        "percent",
        "date",
        "plural",
        "word",
        "words",
        "column",
    ),
    Notice: ("code", "values"),
}


def surface():
    parts = {
        "analytics": module_lines(analytics),
        "analytics.reporting": module_lines(reporting),
        "What those return": (line for one in returned_classes() for line in member_lines(one)),
        "Commands": (command_line(name, one) for name, one in commands().items()),
        "Notebooks": notebook_lines(),
        "Rulebook settings": (
            f"[{name}] {', '.join(sorted(section.model_fields))}"
            for name, section in SECTIONS.items()
        ),
    }
    return [
        HEADER,
        *(line for title, lines in parts.items() for line in ("", f"# {title}", *lines)),
    ]


def module_lines(module):
    for name in sorted(module.__all__):
        thing = getattr(module, name)
        if inspect.isclass(thing) and issubclass(thing, Exception):
            yield f"{name}: a kind of {thing.__base__.__name__}"
        else:
            yield name if thing in PARTLY_PUBLIC else name + signature(thing)
        # An exhibit or an option is all in its signature.
        if inspect.isclass(thing) and not is_dataclass(thing):
            yield from member_lines(thing)


def returned_classes():
    reports = (getattr(reporting, name) for name in reporting.__all__)
    pages = (inspect.signature(one.page).return_annotation for one in reports if "page" in dir(one))
    return sorted(
        [*pages, Catalogue, Change, Listing, Notice, Problem], key=lambda one: one.__name__
    )


def member_lines(cls):
    for name in sorted(members(cls)):
        member = getattr(cls, name, None)
        arguments = signature(member) if inspect.isfunction(member) else ""
        yield f"{cls.__name__}.{name}{arguments}"
    if issubclass(cls, Headed):
        yield f"{cls.__name__} headings: {', '.join(sorted(cls._HEADINGS))}"


def members(cls):
    ours = [one for one in cls.__mro__ if one.__module__.startswith("analytics")]
    names = {name for one in ours for name in vars(one)}
    names |= {field.name for field in fields(cls)} if is_dataclass(cls) else set()
    for one in ours:
        if not is_dataclass(one) and "__init__" in vars(one):
            names |= set(re.findall(r"\bself\.(\w+)", inspect.getsource(one.__init__)))
    if cls in PARTLY_PUBLIC:
        return (names | set(getattr(cls, "model_fields", ()))) & set(PARTLY_PUBLIC[cls])
    return {name for name in names if not name.startswith("_")}


def signature(function):
    """Without types, whose spelling differs between versions of Python, but with any choices."""
    words = []
    for one in inspect.signature(function).parameters.values():
        if one.kind is one.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        star = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        default = "" if one.default is one.empty else f"={one.default!r}"
        words.append(f"{star}{one.name}{default}{listed(choices(one.annotation))}")
    return f"({', '.join(word for word in words if word != 'self')})"


def choices(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    literals = (one for one in get_args(annotation) if get_origin(one) is Literal)
    return [choice for one in literals for choice in get_args(one)]


def listed(choices):
    return f" {{{'|'.join(map(str, choices))}}}" if choices else ""


def commands():
    def within(group, prefix):
        for name, command in sorted(group.commands.items()):
            if hasattr(command, "commands"):
                yield from within(command, f"{name} ")
            else:
                yield prefix + name, command

    return dict(within(typer.main.get_command(build_app()), ""))


def command_line(name, command):
    arguments, flags = [], []
    for one in command.params:
        if one.param_type_name == "argument":
            word = one.name.upper() + ("..." if one.nargs == -1 else "")
            arguments.append(word if one.required else f"[{word}]")
        else:
            value = "" if one.is_flag else "=" + default_of(one)
            known = listed(choices(one.type_descriptor.annotation))
            flags.append("/".join([*one.opts, *one.secondary_opts]) + value + known)
    return " ".join(["dominorank", name, *arguments, *sorted(flags)])


def default_of(option):
    if option.default is None:
        return "REQUIRED" if option.required else "…"
    return option.default.as_posix() if isinstance(option.default, Path) else str(option.default)


def notebook_lines():
    for name, file in notebook_files(own=None).items():
        parameters = read_notebook(file).parameters().items()
        yield f"{name}.ipynb({', '.join(f'{key}={value!r}' for key, value in parameters)})"
    yield f"metadata: {', '.join(f'{key}={value!r}' for key, value in Layout())}"


if __name__ == "__main__":
    RECORD.write_text("\n".join(surface()) + "\n", encoding="utf-8", newline="\n")
