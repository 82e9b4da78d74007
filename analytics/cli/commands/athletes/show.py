"""`dominorank athletes show`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.athlete import Athlete, career_of
from analytics.cli.output import print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.language import N_, _
from analytics.reporting.flat_tables import as_json

app = typer.Typer()

Part = Literal["career", "events", "meetings", "changes", "history", "sanctions"]
_MOST_MET = 5
_HEADINGS = {
    "career": N_("Career"),
    "events": N_("Events"),
    "meetings": N_("Partners and opponents"),
    "changes": N_("Changes of category and federation"),
    "history": N_("Ranking history"),
    "sanctions": N_("Sanctions"),
}
_NOT_ON_SCREEN = {
    "career": ("name", "federation", "gender", "club"),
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
        raise typer.BadParameter(
            _("Sanctions are shown only with --committee."), param_hint="--show"
        )
    archive = Archive(store, rules=rules, revision=revision)
    career = career_of(archive, athlete, as_of)
    queries = {
        "career": archive.athletes,
        "events": archive.athlete_events,
        "meetings": archive.athlete_meetings,
        "changes": archive.athlete_changes,
        "history": archive.athlete_history,
        **({"sanctions": archive.athlete_sanctions} if committee else {}),
    }
    only = part or ("events" if output_format in ("csv", "excel") else None)
    parts = {name: queries[name](athlete, as_of=as_of) for name in ([only] if only else queries)}
    if only:
        print_table(parts[only], output_format)
    elif output_format == "json":
        record = {name: json.loads(as_json(rows)) for name, rows in parts.items()}
        print(json.dumps(record, ensure_ascii=False))
    else:
        print_table(pl.DataFrame([career]).select("athlete", *_NOT_ON_SCREEN["career"]), "table")
        _print_record(parts)
    if committee:
        tell(_("This shows sanctions beside a name. It is for the committee, not for publication."))
    if "history" in parts:
        tell_notices(archive.ranking_notices(as_of=as_of), lang)
    if out:
        given = {"athlete": career["athlete"], "as_of": as_of, "committee": committee}
        rulebook, revision = archive.rulebook, archive.revision
        report_and_tell(
            "athlete", out, given, store=store, rulebook=rulebook, revision=revision, lang=lang
        )


def _print_record(parts: dict[str, pl.DataFrame]) -> None:
    for name, rows in parts.items():
        print(f"\n{_(_HEADINGS[name])}")
        shown = rows.drop("athlete", *_NOT_ON_SCREEN.get(name, ()))
        if name == "meetings":
            shown = shown.filter(pl.int_range(pl.len()).over("role") < _MOST_MET)
        if shown.is_empty():
            print(_("Nothing is recorded."))
        else:
            print_table(shown, "table")
        if shown.height < rows.height:
            print(_("To see all {count}, add --show meetings.", count=rows.height))
