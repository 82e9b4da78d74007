"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from analytics.errors import DominorankError
from analytics.language import _

OutputFormat = Literal["table", "csv", "json", "excel"]

Store = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The store. Default: DOMINORANK_STORE, else data/dominorank.duckdb."
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="A rulebook file. Default: dominorank.toml, else the built-in book."
    ),
]
SeriesRules = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="A rulebook file. Default: dominorank-challenge.toml, else the built-in dcs.",
    ),
]
Revision = Annotated[
    int | None,
    typer.Option(metavar="N", help="Use the store as it stood then. Default: the latest."),
]
Format = Annotated[
    OutputFormat,
    typer.Option(
        "--format",
        help="How to print the table. `excel` is CSV with semicolons and decimal commas.",
    ),
]
Lang = Annotated[
    str,
    typer.Option(
        metavar="CODE",
        show_default=False,
        help="The language, such as es. Default: DOMINORANK_LANG, else language.txt, else en.",
    ),
]
AsOf = Annotated[
    str | None,
    typer.Option(
        metavar="DATE", help="A date like 2025-10-26. Default: the last championship's end."
    ),
]
Category = Annotated[str, typer.Option(help="u12, u15, u18 or open.")]
Modality = Annotated[str | None, typer.Option(help="Only individual, pairs or teams events.")]
Gender = Annotated[str | None, typer.Option(help="Only female or male athletes.")]
Goal = Annotated[
    int | None, typer.Option(min=1, max=100_000, help="A loose file's goal. Default: 200.")
]
Reason = Annotated[str | None, typer.Option(help="Why what is stored changes. It is kept.")]
Day = Annotated[
    str | None,
    typer.Option("--date", metavar="DATE", help="The date to publish under. Default: today."),
]
Override = Annotated[
    str | None,
    typer.Option(
        metavar="REASON",
        help="Why it may be final despite blocking audit findings or the example points table.",
    ),
]
Yes = Annotated[
    bool, typer.Option("--yes", help="Publish your added or edited notebooks without asking.")
]
Notebooks = Annotated[Path, typer.Option(metavar="DIR", help="The folder of your own notebooks.")]
Releases = Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds the releases.")]
Report = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write the report (HTML, PDF and Excel) instead of a table."),
]
ScoreSheet = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write a new .xlsx or .csv file, to take the scores."),
]
Export = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="A new folder, or a new .xlsx workbook. Default: ID-export."),
]

Proposals = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PROPOSAL.toml...]",
        help="Rulebook files to lay over the baseline, or the names of shipped examples.",
    ),
]
Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Folders or workbooks.")]
Athlete = Annotated[
    str, typer.Argument(help="An id, or a name or part of one that only one athlete has.")
]
Championship = Annotated[str, typer.Argument(help="Its id, as `dominorank list` shows it.")]
Event = Annotated[
    str, typer.Argument(metavar="CHAMPIONSHIP/EVENT", help="As `dominorank list` shows it.")
]


def split_event(name: str) -> tuple[str, str]:
    """A championship's id holds no slash, so the first one divides the two."""
    championship, _slash, event = name.partition("/")
    if not event:
        raise DominorankError(
            _(
                "'{name}' names no event. Write CHAMPIONSHIP/EVENT,"
                " as `dominorank list` shows them.",
                name=name,
            )
        )
    return championship, event
