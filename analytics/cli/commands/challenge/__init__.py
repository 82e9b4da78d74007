"""The Domino Challenge Series. `dominorank import` stores its weeks and its members."""

from typing import Annotated

import typer

WeekArgument = Annotated[
    str | None, typer.Argument(help="As `challenge weeks` shows it. Default: the latest.")
]
SeasonArgument = Annotated[str | None, typer.Argument(help="Such as 2025. Default: the latest.")]
SeriesRules = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="A rulebook file. Default: dominorank-challenge.toml, else the built-in dcs.",
    ),
]
