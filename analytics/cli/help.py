"""`--help` and usage errors in the user's language. typer's own are English throughout."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from typer import TyperException
from typer.core import TyperCommand, TyperGroup

from analytics.language import N_, _

# What typer says of a wrong command line, and our words for it.
_USAGE_ERRORS = {
    r"Missing argument (?P<name>'.+')\.": N_("Missing argument {name}."),
    r"Missing option (?P<name>'.+?')\.": N_("Missing option {name}."),
    r"No such command (?P<name>'.*?')\.": N_("No such command {name}."),
    r"Did you mean (?P<name>'.+')\?": N_("Did you mean {name}?"),
    r"No such option: (?P<name>\S+)": N_("No such option: {name}"),
    r"\(Possible options: (?P<names>.+)\)": N_("(Possible options: {names})"),
    r"Option (?P<name>'.+') requires an argument\.": N_("Option {name} needs a value."),
    r"Option (?P<name>'.+') does not take a value\.": N_("Option {name} does not take a value."),
    r"Got unexpected extra argument\(s\) \((?P<words>.*)\)": N_(
        "Unexpected extra argument: {words}. Put quotes around a name that has spaces."
    ),
    r"Invalid value for (?P<name>.+?):": N_("Invalid value for {name}:"),
    r"Invalid value:": N_("Invalid value:"),
    r"Value error, (?P<value>.+) is not one of (?P<choices>.+)\.": N_(
        "{value} is not one of {choices}."
    ),
    r"Input should be a valid integer.*": N_("Give a whole number."),
    r"Input should be a (valid|finite) number.*": N_("Give a number, like 0.5."),
    r"Input should be greater than or equal to (?P<least>.+)": N_("Give {least} or more."),
    r"Input should be less than or equal to (?P<most>.+)": N_("Give {most} or less."),
}


def usage_error(error: TyperException) -> str:
    message = error.format_message()
    if (one := getattr(error, "param", None)) and one.param_type_name == "argument":
        message = message.replace(one.get_error_hint(), f"'{_name(one)}'", 1)
    for pattern, words in _USAGE_ERRORS.items():
        if found := re.search(pattern, message):
            message = message.replace(found[0], _(words, **found.groupdict()))
    lines = [_("Error: {message}", message=message)]
    if context := getattr(error, "ctx", None):
        advice = _("Try '{command} --help' for help.", command=context.command_path)
        lines = [_usage(context), advice, *lines]
    return "\n".join(lines)


class _TranslatedHelp:
    def format_help(self, context: Any, formatter: object) -> None:
        from rich.console import Console
        from rich.markdown import Markdown
        from rich.panel import Panel
        from rich.table import Column, Table
        from rich.text import Text

        panels: dict[str, Table] = defaultdict(
            lambda: Table.grid(Column(style="bold cyan", overflow="fold"), Column(), padding=(0, 2))
        )
        for title, name, meaning in _rows(context):
            panels[title].add_row(Text(name), Markdown(meaning))
        console = Console()
        console.print(Text(_usage(context), "bold"), end="\n\n")
        console.print(Markdown("\n\n".join(_paragraphs(context.command.help))), Text())
        for title, rows in panels.items():
            console.print(Panel(rows, title=title, title_align="left", border_style="dim"))


class Command(_TranslatedHelp, TyperCommand):
    pass


class HelpGroup(_TranslatedHelp, TyperGroup):
    pass


def _usage(context: Any) -> str:
    words = [context.command_path, _("[OPTIONS]")]
    for one in context.command.params:
        if one.param_type_name == "argument":
            words.append(_name(one) if one.required else f"[{_name(one)}]")
    if isinstance(context.command, TyperGroup):
        words.append(_("COMMAND"))
    return _("Usage: {words}", words=" ".join(words))


def _rows(context: Any) -> Iterator[tuple[str, str, str]]:
    """The panel, name and meaning of each argument, option and subcommand."""
    for one in context.command.get_params(context):
        if one.hidden:
            continue
        meaning = list(_paragraphs(one.help))
        if choices := one.type_descriptor.choices:
            meaning.append(_("One of: {choices}.", choices=", ".join(f"`{c}`" for c in choices)))
        if one.required and one.param_type_name == "option":
            meaning.append(_("Required."))
        if one.show_default and one.default not in (None, "") and not isinstance(one.default, bool):
            meaning.append(_("Default: `{value}`.", value=one.default))
        panel = N_("Arguments") if one.param_type_name == "argument" else N_("Options")
        yield _(one.rich_help_panel or panel), _name(one), " ".join(meaning)
    for name, command in getattr(context.command, "commands", {}).items():
        if not command.hidden:
            yield (
                _(command.rich_help_panel or N_("Commands")),
                name,
                next(_paragraphs(command.help)),
            )


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        word = (parameter.metavar or parameter.name.upper()).strip("[]").removesuffix("...")
        return _(word) + ("..." if parameter.nargs == -1 else "")
    flags = ", ".join([*sorted(parameter.opts), *parameter.secondary_opts])
    if parameter.is_flag:
        return flags
    is_number = parameter.type_descriptor.annotation in (int, float)
    return f"{flags} {_(parameter.metavar or ('N' if is_number else 'TEXT'))}"


def _paragraphs(text: str | None) -> Iterator[str]:
    """Each is translated by itself, wherever its lines were broken. Commands stay as they are."""
    for paragraph in filter(None, inspect.cleandoc(text or "").split("\n\n")):
        if paragraph.startswith(("    ", "```")):
            yield paragraph
            continue
        joined = re.sub(r"\n *+(?![-*] )", " ", paragraph)
        if example := re.fullmatch(r"Example: (`[^`]+`)", joined):
            command = re.sub(r'(?<=--reason ")[^"]+', lambda reason: _(reason[0]), example[1])
            yield _("Example: {command}", command=command)
        else:
            yield _(joined)
