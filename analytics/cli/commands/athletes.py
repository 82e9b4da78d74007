"""Athletes: their records, and keeping one record a person."""

import json
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.cli.commands.explain import career_of
from analytics.cli.option_groups import StoredArchive, read_options
from analytics.cli.output import print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.errors import DominorankError
from analytics.importing.athletes import (
    merge_athletes,
    merge_reviewed,
    unmerge_athlete,
    withhold_athlete,
)
from analytics.intake.options import ReadOptions
from analytics.language import N_, _
from analytics.reporting.flat_tables import as_json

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

_Athlete = Annotated[str, typer.Argument(help="The athlete's id.")]


def show(
    athlete: options.Athlete,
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
        tell_notices(archive.ranking_notices(as_of=as_of))
    if out:
        given = {"athlete": career["athlete"], "as_of": as_of, "committee": committee}
        report_and_tell(
            "athlete", out, given, store=store, rulebook=archive.rulebook, revision=archive.revision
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


def duplicates(archive: StoredArchive, output_format: options.Format = "table") -> None:
    """List pairs of ids that may be one person, the likeliest first.

    Example: `dominorank athletes duplicates --format csv > pairs.csv`
    """
    table = archive.duplicates()
    to_review = table.with_columns(merge=pl.lit(None, pl.String))
    print_table(to_review if output_format in ("csv", "excel") else table, output_format)
    if table.is_empty():
        tell(_("No two athletes look like one person."))
    else:
        tell(
            _(
                "Check each pair. `dominorank athletes merge KEEP DUPLICATE` joins two. For many,"
                " save this with --format csv, write yes under `merge`, and run"
                " `dominorank athletes merge --from FILE`."
            )
        )


def merge(
    athlete: Annotated[str | None, typer.Argument(metavar="KEEP", help="The id to keep.")] = None,
    duplicate: Annotated[
        str | None, typer.Argument(help="The id to read as that one from now on.")
    ] = None,
    reviewed: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="The list of `athletes duplicates`, with yes under `merge` for each pair to join.",
        ),
    ] = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    *,
    reading: Annotated[ReadOptions, read_options()],
) -> None:
    """Join two records of one person. `athletes unmerge` parts them again.

    Example: `dominorank athletes merge 1042 N00017`
    """
    if reviewed and not athlete:
        make_and_tell(
            lambda: merge_reviewed(
                reviewed, reason=reason, store=store, rules=rules, options=reading
            )
        )
    elif athlete and duplicate and not reviewed:
        make_and_tell(
            lambda: merge_athletes(athlete, duplicate, reason=reason, store=store, rules=rules)
        )
    else:
        raise DominorankError(_("Give two ids, or else a reviewed list with --from FILE."))


def unmerge(
    duplicate: Annotated[str, typer.Argument(help="The id that was merged away.")],
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Undo a merge, giving an id back the results that were entered under it.

    Example: `dominorank athletes unmerge N00017`
    """
    make_and_tell(lambda: unmerge_athlete(duplicate, reason=reason, store=store, rules=rules))


def withhold(athlete: _Athlete, reason: options.Reason = None, store: options.Store = None) -> None:
    """Leave an athlete's name out of everything published from now on. Their place stays.

    Example: `dominorank athletes withhold 1042`
    """
    make_and_tell(lambda: withhold_athlete(athlete, reason=reason, store=store))
    tell(_("Publish again to change the site. Earlier releases keep the name."))


def disclose(athlete: _Athlete, reason: options.Reason = None, store: options.Store = None) -> None:
    """Publish the name of a withheld athlete again.

    Example: `dominorank athletes disclose 1042`
    """
    make_and_tell(lambda: withhold_athlete(athlete, undo=True, reason=reason, store=store))
