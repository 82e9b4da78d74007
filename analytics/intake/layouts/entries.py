"""Entries as people list them, and which entrant a name in another table means."""

import polars as pl

from analytics.facts.championship import ENTRIES, EVENTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Facts
from analytics.intake.cells.words import distinct, joiners, members_in, name_key
from analytics.intake.context import Intake, quoted
from analytics.intake.layouts.forms import MEMBERS
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import filled_down
from analytics.language import _

_UNIT = ["event", "entrant"]
_MEMBER = ["event", "athlete"]


def in_modality(modality: str, events: pl.DataFrame) -> pl.Expr:
    """Whether a row's event has that modality."""
    return pl.col("event").is_in(events.filter(modality=modality)["event"].to_list())


def one_row_a_member(
    rows: pl.DataFrame, events: pl.DataFrame, roster: Roster, intake: Intake
) -> pl.DataFrame:
    """A row may list a whole pair or team: in a column for each member, or all in one cell."""
    columns = [name for name in ("athlete", "members", *MEMBERS) if name in rows]
    columns = columns or ["name" if "name" in rows else "entrant"]
    written = [[text for text in row if text] for row in rows.select(columns).rows()]
    members = [[one for text in row for one in roster.athletes_in(text)] for row in written]
    rows = ENTRIES.conform(rows).with_columns(athlete=pl.Series(members, dtype=pl.List(pl.String)))
    intake.refuse_rows(
        rows.filter(pl.col("athlete").list.len() == 0),
        _("This row names no athlete."),
        _("Name them, or remove the row."),
    )
    label = pl.Series([" / ".join(row) for row in written], dtype=pl.String)
    is_whole = pl.col("athlete").list.len() > 1
    # A team's row of members names the team, however its column is headed.
    is_team = in_modality("teams", events) & is_whole & pl.col("team").is_null()
    rows = rows.with_columns(
        team=pl.when(is_team).then("entrant").otherwise("team"),
        entrant=pl.coalesce("entrant", pl.when(in_modality("pairs", events), is_whole).then(label)),
    )
    return rows.explode("athlete").drop_nulls("athlete")


def with_entrants(
    entries: pl.DataFrame, seats: pl.DataFrame, events: pl.DataFrame, intake: Intake
) -> pl.DataFrame:
    """Fills merged cells. Except in pairs, an athlete with no `entrant` plays as themselves."""
    pairs, teams = in_modality("pairs", events), in_modality("teams", events)
    entries = entries.with_columns(
        entrant=pl.when(pairs).then(filled_down("entrant").over("event")).otherwise("entrant"),
        team=pl.when(teams).then(filled_down("team").over("event")).otherwise("team"),
    )
    lacking = entries.filter(pairs, pl.col("entrant").is_null())
    intake.refuse_rows(
        lacking, _("'{athlete}' is in no pair."), _("Give their pair under `entrant`.")
    )
    # A whole team entered as one entrant, whose athletes are seated one by one.
    is_whole_team = (
        teams
        & pl.col("team").fill_null(pl.col("entrant")).eq(pl.col("entrant"))
        & (pl.len().over(_UNIT) > 2)
        & pl.col("event").is_in(seats["event"].unique().implode())
        & ~pl.col("entrant").is_in(seats["entrant"].unique().implode())
    )
    return entries.with_columns(
        team=pl.when(is_whole_team).then("entrant").otherwise("team"),
        entrant=pl.when(is_whole_team).then("athlete").otherwise(pl.coalesce("entrant", "athlete")),
    )


def members_of(facts: Facts) -> pl.DataFrame:
    """Each athlete's `unit`, and for a substitute the `founder` whose seat they hold."""
    entries = facts[ENTRIES].select(*_MEMBER, "entrant")
    units = {(event, who): unit for event, who, unit in entries.rows()}
    replaced: dict[tuple[str, str], str] = {}

    def seat_holders(event: str, athlete: str) -> list[str]:
        """The athlete, then whom they replaced, and so on back to the founder."""
        holders = [athlete]
        while earlier := replaced.get((event, holders[-1])):
            holders.append(earlier)
        return holders

    in_turn = facts[SUBSTITUTIONS].sort("from_round", maintain_order=True)
    for event, old, new in in_turn.select(*_MEMBER, "substitute").rows():
        # An athlete who comes back takes the seat that was theirs already.
        if new not in seat_holders(event, old):
            replaced[event, new] = old
    rows = []
    for event, athlete in {**units, **replaced}:
        founder = seat_holders(event, athlete)[-1]
        unit = units.get((event, founder)) or units.get((event, athlete))
        rows.append((event, athlete, unit, None if founder == athlete else founder))
    return pl.DataFrame(rows, dict.fromkeys((*_MEMBER, "unit", "founder"), pl.String), orient="row")


def with_units_for_names(rows: pl.DataFrame, entries: pl.DataFrame, roster: Roster) -> pl.DataFrame:
    """An `entrant` written as an athlete's name becomes that athlete's id, or their entry."""
    if not (ids := roster.ids_for_names(rows["entrant"].unique())):
        return rows
    written = rows.select(_UNIT).unique().join(entries, on=_UNIT, how="anti")
    alone = (
        entries.filter(pl.len().over(_UNIT) == 1).select(*_MEMBER, unit="entrant").unique(_MEMBER)
    )
    meant = (
        written.with_columns(athlete=pl.col("entrant").replace(ids))
        .filter(pl.col("entrant").is_in(list(ids)))
        .join(alone, on=_MEMBER, how="left")
        .select(*_UNIT, meant=pl.coalesce("unit", "athlete"))
    )
    return _renamed(rows, meant)


def in_one_order(rows: pl.DataFrame, entered: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """A pair written `A / B` and `B y A` is one pair, named as it was entered or first written."""
    names = distinct(pl.concat([entered["entrant"], rows["entrant"]]))
    names = names.filter(names.str.contains("|".join(joiners())))
    keys = {
        name: " / ".join(sorted(" ".join(name_key(part)) for part in parts))
        for name in names
        if len(parts := members_in(name)) > 1
    }
    if len(set(keys.values())) == len(keys):
        return rows
    key = pl.col("entrant").replace_strict(keys, default=None)
    # Four entrants at a table are athletes, and `Gil, Ana` is only one.
    in_pairs = rows.filter(pl.col("seats").ne_missing(4)).sort("file", "line")
    pairs = in_pairs.select(
        *_UNIT, "file", "line", key=key, turn=pl.coalesce("round", -pl.col("match"))
    )
    pairs = pl.concat([entered.select(*_UNIT, key=key), pairs], how="diagonal").drop_nulls("key")
    # `1-2` and `2-1` may be two pairs' own codes. They are, if both play in one round.
    is_code = ~pl.col("entrant").str.contains(r"\pL{2}")
    met = pl.col("turn").is_not_null() & (
        pl.col("entrant").n_unique().over("event", "key", "turn") > 1
    )
    is_entered = pl.col("line").is_null()
    changes = (
        pairs.with_columns(met=met, meant=pl.first("entrant").over("event", "key"))
        .filter(
            ~(is_code & pl.col("met").any().over("event", "key")), ~is_entered.any().over(_UNIT)
        )
        .filter(pl.col("entrant") != pl.col("meant"))
        .unique(_UNIT, keep="first", maintain_order=True)
    )
    intake.warn_rows(
        changes.filter(is_code, ~pl.col("entrant").str.contains("/")),
        _("'{entrant}' is taken for the pair '{meant}'."),
        _("If they are two pairs, give them names that differ more."),
    )
    return _renamed(rows, changes.select(*_UNIT, "meant"))


def with_pairs_for_members(
    rows: pl.DataFrame, facts: Facts, roster: Roster, intake: Intake
) -> tuple[pl.DataFrame, Facts]:
    """A pair written as its two athletes becomes their entry, which is added if there is none."""
    members = members_of(facts)
    units = {(e, who): unit for e, who, unit in members.select(*_MEMBER, "unit").rows() if unit}
    founders = {(e, who): old for e, who, old in members.select(*_MEMBER, "founder").rows() if old}
    entered = {(event, unit) for (event, _who), unit in units.items()}
    meant, implied = [], []
    firsts = rows.select(*_UNIT, "file", "line").filter(~in_modality("individual", facts[EVENTS]))
    firsts = firsts.unique(_UNIT, keep="first").sort("file", "line", "entrant")
    for event, text, file, line in firsts.drop_nulls("entrant").rows():
        if (event, text) in entered or len(two := roster.athletes_in(text)) != 2:
            continue
        if not roster.ids.issuperset(two):
            continue
        own = [(event, founders.get((event, who), who)) for who in two]
        if not any(member in units for member in own):
            units |= dict.fromkeys(own, text)
            implied += [(event, text, athlete, file, line) for _event, athlete in own]
        if len(their_units := {units.get(member) for member in own}) > 1:
            fault = _(
                "'{pair}' is written as a pair, but one of them is in '{other}'.",
                pair=quoted(text),
                other=quoted(min(filter(None, their_units))),
            )
            cure = _("Correct the row or the entries, or record the substitution.")
            intake.refuse(fault, cure, file, [line])
        meant.append((event, text, units.get(own[0]) or units[own[1]]))
    changes = pl.DataFrame(meant, dict.fromkeys((*_UNIT, "meant"), pl.String), orient="row")
    entries = pl.DataFrame(implied, (*_UNIT, "athlete", "file", "line"), orient="row")
    return _renamed(rows, changes), with_entries(facts, entries)


def with_entries(facts: Facts, more: pl.DataFrame) -> Facts:
    if more.is_empty():
        return facts
    return facts.replacing(ENTRIES, pl.concat([facts[ENTRIES], ENTRIES.conform(more)]))


def _renamed(rows: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """`changes` has what each `entrant` of an `event` was `meant` to be."""
    if changes.is_empty():
        return rows
    resolved = rows.join(changes, on=_UNIT, how="left", maintain_order="left")
    return resolved.with_columns(entrant=pl.coalesce("meant", "entrant")).drop("meant")
