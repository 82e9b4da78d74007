"""`dominorank explain`."""

from typing import Any

import typer

from analytics.archive.athletes import AthleteQueries
from analytics.cli import options
from analytics.cli.athlete import Athlete, career_of
from analytics.cli.output import print_table, tell, tell_notices
from analytics.language.catalogue import catalogue

app = typer.Typer()


@app.command(rich_help_panel=options.RESULTS)
def explain(
    athlete: Athlete,
    as_of: options.AsOf = None,
    category: options.Category = "open",
    modality: options.Modality = None,
    gender: options.Gender = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show how an athlete's ranking points come about, event by event.

    `points` adds up to their total in the list. A dropped result gives only its bonus, and
    `expires` is the first day on which a result no longer counts.

    Example: `dominorank explain 1271 --as-of 2025-12-31`
    """
    archive, say = AthleteQueries(store, rules=rules, revision=revision), catalogue()
    which: dict[str, Any] = {"category": category, "modality": modality, "gender": gender}
    career = career_of(archive, athlete, as_of)
    listed = archive.ranking(as_of=as_of, **which)
    if own := listed.filter(athlete=career["athlete"]).to_dicts():
        tell(say("explain.listed", **own[0], ranked=listed.height))
    else:
        tell(say("explain.unlisted", **career))
        played = archive.athlete_events(athlete, as_of=as_of)["category"].unique().sort()
        if others := [f"--category {other}" for other in played if other != category]:
            tell(say("explain.other_lists", options=others))
    rows = archive.explain(athlete, as_of=as_of, **which)
    print_table(rows.drop("athlete") if output_format == "table" else rows, output_format)
    tell_notices(archive.ranking_notices(as_of=as_of, **which))
