"""`dominorank explain`."""

from datetime import date
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.cli import options
from analytics.cli.option_groups import ChosenList, RuledArchive
from analytics.cli.output import print_table, tell, tell_notices
from analytics.errors import DominorankError
from analytics.language import N_, _, current_language
from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.rulebook_text import edition_in_words

_FACTORS = {
    "level_weight": N_("{number} for the level"),
    "modality_weight": N_("{number} for the modality"),
    "event_weight": N_("{number} for the event"),
    "field_size_weight": N_("{number} for the field's size"),
    "field_strength": N_("{number} for the field's strength"),
}


def explain(
    athlete: options.Athlete,
    which: ChosenList,
    archive: RuledArchive,
    output_format: options.Format = "table",
) -> None:
    """Show how an athlete's ranking points come about, event by event.

    `points` adds up to their total in the list. A dropped result gives only its bonus, and
    `expires` is the first day on which a result no longer counts.

    Example: `dominorank explain 1271 --as-of 2025-12-31`
    """
    say = catalogue(current_language())
    career = career_of(archive, athlete, which["as_of"])
    listed, rows = archive.ranking(**which), archive.explain(athlete, **which)
    if own := listed.filter(athlete=career["athlete"]).to_dicts():
        text = N_(
            "{name} ({athlete}, {federation}) is in place {place} of {ranked},"
            " with {points} points."
        )
        tell(say(text, **own[0], ranked=listed.height))
        if round(rows["points"].sum() - own[0]["points"], 6):
            tell(say("Before rounding, the total is {points}.", points=rows["points"].sum()))
    else:
        tell(say("{name} ({athlete}, {federation}) is not in this list.", **career))
        played = archive.athlete_events(athlete, as_of=which["as_of"])["category"].unique().sort()
        if others := [f"--category {other}" for other in played if other != which["category"]]:
            tell(say("For their other results, use {options}.", options=others))
    has_editions = bool(archive.rulebook.ranking.editions)
    print_table(
        _on_screen(rows, say, has_editions) if output_format == "table" else rows, output_format
    )
    tell_notices(archive.ranking_notices(**which))


def _on_screen(rows: pl.DataFrame, say: Catalogue, has_editions: bool) -> pl.DataFrame:
    """The factors become one sum that can be checked by hand."""
    kinds = {"balance": say.column("balance").label, "adjustment": say("Adjustment")}
    working = [_working(row, say, has_editions) for row in rows.to_dicts()]
    return rows.select(
        pl.coalesce("championship", pl.col("kind").replace(kinds)),
        *("event", "end", "place", "points", "status", "expires"),
        working=pl.Series(working, dtype=pl.String),
    )


def _working(row: dict[str, Any], say: Catalogue, has_editions: bool) -> str:
    def exact(name: str) -> str:
        return say.number(row[name], len(f"{row[name]:.6f}".rstrip("0").partition(".")[2]))

    if row["kind"] == "adjustment" or row["result"] is None:
        return str(row["reason"] or "")
    text = exact("result")
    if row["kind"] == "result":
        factors = (
            say(words, number=exact(name)) for name, words in _FACTORS.items() if row[name] != 1
        )
        text = " × ".join([exact("table_points"), *factors])
        if row["win_points"]:
            text += " + " + say("{number} for wins", number=exact("win_points"))
        if round(row["place_points"] + row["win_points"] - row["result"], 6):
            text = say("({sum}, rounded to {number})", sum=text, number=exact("result"))
        elif row["win_points"] and row["age_weight"] != 1:
            text = f"({text})"
    if row["age_weight"] != 1:
        text += " × " + say("{number} for its age", number=exact("age_weight"))
    if row["status"] == "dropped":
        text = say("0 (not among the best: {sum})", sum=text)
    if row["bonus"]:
        text += " + " + say("{number} bonus", number=exact("bonus"))
    is_dated = has_editions and row["kind"] == "result"
    return f"{text} ({edition_in_words(row['edition'], say)})" if is_dated else text


def career_of(archive: Archive, athlete: str, as_of: Day) -> dict[str, Any]:
    """The athlete's row of `athletes`, which they must have by that date."""
    career = archive.athletes(athlete, as_of=as_of)
    if career.is_empty() and archive.athletes(athlete, as_of=date.max).is_empty():
        raise DominorankError(
            _("'{athlete}' is a stand-in, who earns no points and has no record.", athlete=athlete)
        )
    if career.is_empty():
        raise DominorankError(
            _(
                "'{athlete}' is in no championship that had ended by {as_of}. Give a later date.",
                athlete=athlete,
                as_of=archive.about_ranking(as_of=as_of)["as_of"].item(),
            )
        )
    return career.row(0, named=True)
