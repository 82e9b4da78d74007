"""The options that settle how a file is read. Each is a field of `ReadOptions`."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from analytics.intake.options import DateOrder, DecimalMark, Modality, PairPenalties, ReadOptions

_option = partial(typer.Option, rich_help_panel="When a file can be read in two ways")

_OPTIONS = {
    "sheets": Annotated[
        list[str] | None,
        _option("--sheet", metavar="NAME", help="The sheet to read. Repeat it for several."),
    ],
    "event": Annotated[
        str | None, _option(metavar="ID", help="The event to read, if the file holds several.")
    ],
    "modality": Annotated[
        Modality | None,
        _option(help="A loose file's modality, such as pairs listed as four athletes a table."),
    ],
    "pair_penalties": Annotated[
        PairPenalties | None,
        _option(help="Whether a penalty written beside both athletes of a pair counts once."),
    ],
    "time_zone": Annotated[
        str | None,
        _option(metavar="ZONE", help="The zone of times that name none, such as America/Caracas."),
    ],
    "dates": Annotated[DateOrder | None, _option(help="How to read a date like 03/04/2025.")],
    "decimal": Annotated[
        DecimalMark | None, _option(help="The decimal mark, for a number like 1.000.")
    ],
    "encoding": Annotated[
        str | None, _option(metavar="NAME", help="The text encoding, such as windows-1251.")
    ],
    "headers": Annotated[
        Path | None,
        _option(
            metavar="FILE",
            help="Says what your own headers mean. Default: dominorank-headers.toml.",
        ),
    ],
}
_FOR_ANY_FILE = ("dates", "decimal", "encoding", "headers")
FOR_LOOSE_FILES = ("sheets", "event", "modality", "pair_penalties")

_Command = Callable[..., None]


def reads_files(*further: str) -> Callable[[_Command], _Command]:
    """Gives a command the options for any file and the `further` ones, as its `reading`."""
    names = (*further, *_FOR_ANY_FILE)

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def with_reading(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in names}
            given["sheets"] = tuple(given.get("sheets") or ())
            command(**arguments, reading=ReadOptions(**given))

        # typer reads a command's options from its signature.
        own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY, default=None)
        added = [keyword(name, annotation=_OPTIONS[name]) for name in names]
        with_reading.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return with_reading

    return decorate
