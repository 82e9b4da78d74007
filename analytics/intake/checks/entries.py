"""Who plays for whom: the entries, and their agreement with the results and places."""

import polars as pl

from analytics.facts.championship import ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Facts
from analytics.intake.cells.words import all_spaced
from analytics.intake.context import Intake
from analytics.intake.layouts.entries import in_modality
from analytics.intake.layouts.roster import Roster
from analytics.language import _

_UNIT = ["event", "entrant"]
_MEMBER = ["event", "athlete"]


def check_names_beside_ids(
    seats: pl.DataFrame, entries: pl.DataFrame, roster: Roster, intake: Intake
) -> None:
    """Only the id is read, so a change to the name alone would go unnoticed."""
    if "name" not in seats:
        return
    named = seats.drop_nulls("name").select(*_UNIT, "name", "file", "line")
    ids = roster.ids_for_names(named["name"].unique())
    named = named.with_columns(
        athlete=pl.col("name").replace_strict(ids, default=None, return_dtype=pl.String)
    )
    intake.warn_rows(
        named.filter(pl.col("athlete") != pl.col("entrant")).join(
            entries, on=[*_UNIT, "athlete"], how="anti", maintain_order="left"
        ),
        _("The name '{name}' stands beside '{entrant}', but is that of '{athlete}'."),
        _("Only the id is read. If the name is right, correct the id."),
    )


def check_entrants(facts: Facts, roster: Roster, intake: Intake) -> None:
    """Whoever plays is an entry or an athlete. Only a published pair or team may be neither."""
    events, entries, results = facts[EVENTS], facts[ENTRIES], facts[RESULTS]
    columns = [*_UNIT, "file", "line"]
    alone = facts[PLACES].filter(in_modality("individual", events))
    named = pl.concat([results.select(columns), alone.select(columns)])
    unentered = named.join(entries, on=_UNIT, how="anti", maintain_order="left")
    in_groups = ~in_modality("individual", events)
    roster.refuse_unknown(unentered.filter(~in_groups), "entrant", intake)
    cure = _("Correct it, or list its members in the entries.")
    groups = _with_entry_alike(unentered.filter(in_groups), entries, roster)
    intake.refuse_clashes(
        groups.drop_nulls("unit"),
        _UNIT,
        _("'{entrant}' is not entered in this event, but '{unit}' is."),
        _("Write '{unit}' here, or correct the entries."),
    )
    roster.refuse_unknown(groups.filter(pl.col("unit").is_null()), "entrant", intake, cure)
    intake.refuse_clashes(
        unentered.join(entries.select("event", entrant="athlete", unit="entrant"), on=_UNIT),
        _UNIT,
        _("The athlete '{entrant}' is entered in this event as '{unit}'."),
        _("Write '{unit}' here, or correct the entries."),
    )
    if entries.height:
        _check_sizes(facts, intake)
    if facts[PLACES].height:
        _check_published(facts, intake)


def _with_entry_alike(rows: pl.DataFrame, entries: pl.DataFrame, roster: Roster) -> pl.DataFrame:
    """Adds the `unit` whose id differs from an unknown one only in case, accents or spaces."""

    def keyed(own: pl.DataFrame) -> pl.DataFrame:
        return own.with_columns(key=all_spaced(own["entrant"]).str.replace_all(" ", ""))

    units = (
        keyed(entries).select("event", "key", unit="entrant").unique(["event", "key"], keep="first")
    )
    unknown = keyed(rows.filter(~pl.col("entrant").is_in(list(roster.ids))))
    return unknown.join(units, on=["event", "key"], how="left", maintain_order="left")


def _check_sizes(facts: Facts, intake: Intake) -> None:
    events, entries = facts[EVENTS], facts[ENTRIES].with_columns(size=pl.len().over(_UNIT))
    intake.refuse_clashes(
        entries.filter(in_modality("individual", events), pl.col("size") > 1),
        _UNIT,
        _("'{entrant}' has {size} athletes, but the event is individual."),
        _("Give each athlete an entrant of their own."),
    )
    reserves = facts[SUBSTITUTIONS].select("event", athlete="substitute")
    starters = entries.join(reserves, on=_MEMBER, how="anti").with_columns(
        size=pl.len().over(_UNIT)
    )
    intake.warn_clashes(
        starters.filter(in_modality("pairs", events), pl.col("size") != 2),
        _UNIT,
        _("The pair '{entrant}' lists {size}, where two athletes are usual."),
        _("Check it: everyone listed earns the pair's ranking points."),
    )


def _check_published(facts: Facts, intake: Intake) -> None:
    """A place for an entrant that the event's other tables never name is likely a slip."""
    teams = in_modality("teams", facts[EVENTS])
    entrant = pl.when(teams).then(pl.coalesce("team", "entrant")).otherwise("entrant")
    known = pl.concat(
        facts[table].select("event", entrant=entrant).unique() for table in (ENTRIES, RESULTS)
    )
    strangers = facts[PLACES].join(known, on=_UNIT, how="anti", maintain_order="left")
    played = pl.col("event").is_in(facts[RESULTS]["event"].unique().implode())
    fault = _("'{entrant}' has a place, but no results in this event.")
    intake.warn_rows(strangers.filter(played), fault, _("Check its spelling."))
    intake.warn_rows(
        strangers.filter(~played, ~in_modality("individual", facts[EVENTS])),
        _("The members of '{entrant}' are unknown, so nobody earns its ranking points."),
        _("If they are known, list them in the entries."),
    )


def check_teams(facts: Facts, intake: Intake) -> None:
    """In a teams event, whoever is seated has exactly one team."""
    if "teams" not in facts[EVENTS]["modality"].to_list():
        return
    columns, teams = [*_UNIT, "team", "file", "line"], in_modality("teams", facts[EVENTS])
    seated = facts[RESULTS].filter(teams).select(columns)
    named = pl.concat([facts[ENTRIES].filter(teams).select(columns), seated]).drop_nulls("team")
    firsts = named.unique([*_UNIT, "team"], keep="first", maintain_order=True)
    intake.refuse_clashes(
        firsts.with_columns(teams=pl.col("team").str.join("', '").over(_UNIT)).filter(
            pl.len().over(_UNIT) > 1
        ),
        _UNIT,
        _("'{entrant}' plays for more than one team: '{teams}'."),
        _("Write the same team everywhere."),
    )
    substitutes = facts[SUBSTITUTIONS].select("event", entrant="substitute")
    intake.refuse_clashes(
        seated.join(pl.concat([firsts.select(_UNIT), substitutes]), on=_UNIT, how="anti"),
        _UNIT,
        _("'{entrant}' has no team."),
        _("Give it under `team`, in the results or the entries."),
    )
