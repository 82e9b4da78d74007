"""The options that settle how a file is read. Each is a field of `ReadOptions`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.intake import options

_PANEL = "When a file can be read in two ways"

Dates = Annotated[
    options.DateOrder | None,
    typer.Option("--dates", help="How to read a date like 03/04/2025.", rich_help_panel=_PANEL),
]
Decimal = Annotated[
    options.DecimalMark | None,
    typer.Option(
        "--decimal", help="The decimal mark, for a number like 1.000.", rich_help_panel=_PANEL
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", help="The text encoding, such as windows-1251.", rich_help_panel=_PANEL
    ),
]
TimeZone = Annotated[
    str | None,
    typer.Option(
        "--time-zone",
        help="The zone of times that name none, such as America/Caracas.",
        rich_help_panel=_PANEL,
    ),
]
Headers = Annotated[
    Path | None,
    typer.Option(
        "--headers",
        metavar="FILE",
        help="Says what your own headers mean. Default: dominorank-headers.toml.",
        rich_help_panel=_PANEL,
    ),
]
PairPenalties = Annotated[
    options.PairPenalties | None,
    typer.Option(
        "--pair-penalties",
        help="Whether a penalty written beside both athletes of a pair counts once.",
        rich_help_panel=_PANEL,
    ),
]
Sheets = Annotated[
    list[str] | None,
    typer.Option(
        "--sheet", help="The sheet to read. Repeat it for several.", rich_help_panel=_PANEL
    ),
]
Event = Annotated[
    str | None,
    typer.Option(
        "--event", help="The event to read, if the file holds several.", rich_help_panel=_PANEL
    ),
]
Modality = Annotated[
    options.Modality | None,
    typer.Option(
        "--modality",
        help="A loose file's modality, such as pairs listed as four athletes a table.",
        rich_help_panel=_PANEL,
    ),
]
