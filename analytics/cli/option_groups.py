"""Options that a command takes as one argument, such as the open archive.

A parameter annotated with an `OptionGroup` stands for its options, and is given what they make.
"""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from analytics.cli import options
from analytics.intake.options import DateOrder, DecimalMark, Modality, PairPenalties, ReadOptions

if TYPE_CHECKING:
    from analytics.archive.archive import Archive
    from analytics.archive.revision import WhichList
    from analytics.archive.series import Series


class OptionGroup:
    """`make` is given the options. Each is an annotation, or a pair (annotation, default)."""

    def __init__(self, make: Callable[..., object], **declared: Any) -> None:
        self.make = make
        self.options = [
            _keyword(name, *one) if isinstance(one, tuple) else _keyword(name, one)
            for name, one in declared.items()
        ]


def _keyword(name: str, annotation: object, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer sees it: with each group's options in its place, and with `--lang`.

    The command is not given `lang`, because `main` has already set the language.
    """
    own = inspect.signature(command).parameters
    groups = {
        name: note
        for name, one in own.items()
        for note in get_args(one.annotation)
        if isinstance(note, OptionGroup)
    }

    @wraps(command)
    def run(lang: str, **given: Any) -> None:
        for name, group in groups.items():
            given[name] = group.make(**{one.name: given.pop(one.name) for one in group.options})
        command(**given)

    shown: list[Parameter] = []
    for name, one in own.items():
        shown += groups[name].options if name in groups else [one.replace(kind=one.KEYWORD_ONLY)]
    shown.append(_keyword("lang", options.Lang, "en"))
    # typer reads a command's options from its signature.
    run.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in shown}
    return run


# These two are slow to load, and many commands need neither.
def _archive(**given: Any) -> "Archive":
    from analytics.archive.archive import Archive

    return Archive(**given)


def _series(**given: Any) -> "Series":
    from analytics.archive.series import Series

    return Series(**given)


# The first of each pair takes no --rules, for commands whose answer no rule changes.
StoredArchive = Annotated[
    "Archive", OptionGroup(_archive, store=options.Store, revision=options.Revision)
]
RuledArchive = Annotated[
    "Archive",
    OptionGroup(_archive, store=options.Store, rules=options.Rules, revision=options.Revision),
]
StoredSeries = Annotated[
    "Series", OptionGroup(_series, store=options.Store, revision=options.Revision)
]
RuledSeries = Annotated[
    "Series",
    OptionGroup(_series, store=options.Store, rules=options.SeriesRules, revision=options.Revision),
]

ChosenList = Annotated[
    "WhichList",
    OptionGroup(
        dict,
        as_of=options.AsOf,
        category=(options.Category, "open"),
        modality=options.Modality,
        gender=options.Gender,
        federation=Annotated[
            str | None, typer.Option(help="Only the athletes of this federation.")
        ],
        club=Annotated[str | None, typer.Option(help="Only the athletes of this club.")],
    ),
]

_option = partial(typer.Option, rich_help_panel="When a file can be read in two ways")

_READ_OPTIONS = {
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


def read_options(*further: str) -> OptionGroup:
    """The options that settle how any file is read, and the `further` ones."""

    def make(sheets: list[str] | None = None, **given: Any) -> ReadOptions:
        return ReadOptions(sheets=tuple(sheets or ()), **given)

    return OptionGroup(make, **{name: _READ_OPTIONS[name] for name in (*further, *_FOR_ANY_FILE)})
