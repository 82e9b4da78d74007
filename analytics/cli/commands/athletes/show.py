"""`dominorank athletes show`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
import typer

from analytics.archive.athletes import AthleteQueries
from analytics.cli import options
from analytics.cli.athlete import Athlete, career_of
from analytics.cli.output import print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.language.catalogue import catalogue
from analytics.reporting.flat_tables import as_json

app = typer.Typer()

Part = Literal["career", "events", "meetings", "changes", "history", "sanctions"]
_MOST_MET = 5
_NOT_ON_SCREEN = {
    "career": ("name", "federation", "gender"),
    "events": ("start", "level", "modality", "entrant", "took_part"),
}


@app.command()
def show(
    athlete: Athlete,
    part: Annotated[
        Part | None,
        typer.Option("--show", help="Just this part, in full. Default for CSV: events."),
    ] = None,
    committee: Annotated[
        bool, typer.Option("--committee", help="Add sanctions. Not for publication.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write the record as a page, there.")
    ] = None,
    lang: options.Lang = "en",
    as_of: options.AsOf = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show an athlete's record: career, events, partners, opponents, transfers and ranking.

    Example: `dominorank athletes show 1271 --show meetings --format csv`
    """
    if part == "sanctions" and not committee:
        raise typer.BadParameter("Sanctions are shown only with --committee.", param_hint="--show")
    archive, say = AthleteQueries(store, rules=rules, revision=revision), catalogue(lang)
    career = career_of(archive, athlete, as_of)
    queries = {
        "career": archive.athletes,
        "events": archive.athlete_events,
        "meetings": archive.athlete_meetings,
        "changes": archive.athlete_changes,
        "history": archive.athlete_history,
        **({"sanctions": archive.athlete_sanctions} if committee else {}),
    }
    only = part or ("events" if output_format == "csv" else None)
    parts = {name: queries[name](athlete, as_of=as_of) for name in ([only] if only else queries)}
    if only:
        print_table(parts[only], output_format)
    elif output_format == "json":
        record = {name: json.loads(as_json(rows)) for name, rows in parts.items()}
        print(json.dumps(record, ensure_ascii=False))
    else:
        print_table(pl.DataFrame([career]).select("athlete", *_NOT_ON_SCREEN["career"]), "table")
        _print_record(parts, lang)
    if committee:
        tell(say("record.confidential"))
    if "history" in parts:
        tell_notices(archive.ranking_notices(as_of=as_of), lang)
    if out:
        given = {"athlete": career["athlete"], "as_of": as_of, "committee": committee}
        rulebook, revision = archive.rulebook, archive.revision
        report_and_tell(
            "athlete", out, given, store=store, rulebook=rulebook, revision=revision, lang=lang
        )


def _print_record(parts: dict[str, pl.DataFrame], lang: str) -> None:
    say = catalogue(lang)
    for name, rows in parts.items():
        print(f"\n{say(f'record.heading.{name}')}")
        shown = rows.drop("athlete", *_NOT_ON_SCREEN.get(name, ()))
        if name == "meetings":
            shown = shown.filter(pl.int_range(pl.len()).over("role") < _MOST_MET)
        if shown.is_empty():
            print(say("record.nothing"))
        else:
            print_table(shown, "table")
        if shown.height < rows.height:
            print(say("record.more_meetings", count=rows.height))
