"""What is doubtful about incoming facts, given the store and the rules in force."""

from collections.abc import Iterator

import polars as pl

from analytics.errors import Problem
from analytics.facts import register
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, KIND, PLACES, RESULTS
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids, with_merges
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.facts.table import FactTable, Kind
from analytics.importing.change import Change, DocumentChange
from analytics.importing.register import LIST_KEY
from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import fold
from analytics.intake.context import Intake, quoted
from analytics.language import _, ngettext
from analytics.rulebook.loading import as_rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.lists import RankingList, last_end
from analytics.rules.privacy import discreet


def doubts(change: Change) -> list[Problem]:
    intake = Intake()
    for one in change.documents:
        if one.after.kind == KIND and one.status == "new":
            _doubt_championship(one.after.facts, change, intake)
        elif one.after.kind == register.KIND:
            before, after = (
                Calculation(with_merges(facts), as_rulebook(change.rules))
                for facts in (change.stored, change.resulting)
            )
            balances, adjustments = (_new_rows(t, one, change) for t in (BALANCES, ADJUSTMENTS))
            _doubt_balances(balances, before, after.facts, intake)
            _doubt_adjustments(adjustments, after, intake)
    _doubt_federations(change, intake)
    return intake.warnings


def _doubt_federations(change: Change, intake: Intake) -> None:
    """An earlier version stored some names instead of codes. Releases use them, so they stay."""
    incoming = {code for one in change.documents for _id, code in _federations(one.after.facts)}
    holders: dict[str, list[str]] = {}
    for id, code in sorted(_federations(change.resulting)):
        holders.setdefault(code, []).append(id)
    for stored, ids in holders.items():
        if (code := federation_code(stored)) != stored and code in incoming:
            fault = _(
                "Federation {code} is stored as '{stored}' in {documents}, so it counts as two.",
                code=code,
                stored=quoted(stored),
                documents=", ".join(map(quoted, ids)),
            )
            cure = _(
                "For each, run `dominorank export {id} --out {id}-mended` and then"
                ' `dominorank import {id}-mended --reason "Federation codes"`.',
                id=quoted(ids[0]),
            )
            intake.warn(fault, cure)


def _federations(facts: Facts) -> set[tuple[str, str]]:
    """Each federation's code, with the name that `export` takes for its document.

    Aliases are left out, since no result is counted under their codes.
    """
    return {
        (id if table.document == KIND else table.document, code)
        for table, rows in facts.tables.items()
        if table is not register.ALIASES
        for name in table.columns_of(Kind.FEDERATION)
        for id, code in rows.select(table.document, name).drop_nulls(name).unique().rows()
    }


def _doubt_championship(own: Facts, change: Change, intake: Intake) -> None:
    about, facts = own[CHAMPIONSHIP], change.resulting
    rules = as_rulebook(change.rules).ranking.on(about["start"][0])
    if about["level"][0] not in rules.level_weight:
        intake.warn_rows(
            about,
            _("The level '{level}' earns no ranking points."),
            _("If it should, give it a level_weight under [ranking] in your rulebook."),
        )
    for twin in _twins(about[KIND][0], facts):
        intake.warn_rows(
            about.with_columns(twin=pl.lit(twin)),
            _("This looks like '{twin}' under another id, and both earn points."),
            _('If they are one, take one out: dominorank withdraw ID --reason "A copy".'),
        )
    lists = facts[BALANCES].join(own[EVENTS], on="category", how="semi")
    if covering := max(lists.filter(pl.col("date") >= about["end"][0])["date"], default=None):
        intake.warn_rows(
            about.with_columns(date=covering),
            _("The balances of {date} stand for this championship, so it adds nothing to them."),
            _("If they leave it out, correct the balances."),
        )


def _new_rows(table: FactTable, one: DocumentChange, change: Change) -> pl.DataFrame:
    added = one.after.facts[table].join(
        one.before[table], on=table.key, how="anti", nulls_equal=True
    )
    return added.with_columns(pl.col("athlete").replace(merged_ids(change.resulting)))


def _doubt_balances(added: pl.DataFrame, before: Calculation, facts: Facts, intake: Intake) -> None:
    """Balances stand for everything up to their date, so a short list would drop the rest."""
    for rows in added.partition_by(LIST_KEY):
        day, category, modality = rows.select(LIST_KEY).row(0)
        kept = facts[BALANCES].filter(
            pl.col("modality").eq_missing(modality), category=category, date=day
        )
        listed = RankingList(before, day, category, modality).table
        if (dropped := listed.join(kept, on="athlete", how="anti", maintain_order="left")).height:
            fault = ngettext(
                "These balances stand for everything up to {date}, so one athlete who is not among"
                " them loses their earlier points: {names}.",
                "These balances stand for everything up to {date}, so {count} athletes who are not"
                " among them lose their earlier points, such as {names}.",
                dropped.height,
                date=day,
                names=", ".join(map(quoted, dropped["name"].head(3))),
            )
            cure = _("If the list has other parts, such as the men's, give them all one date.")
            intake.warn(fault, cure, rows["file"][0])


def _doubt_adjustments(added: pl.DataFrame, after: Calculation, intake: Intake) -> None:
    facts = after.facts
    for (day, category), rows in added.group_by("date", "category", maintain_order=True):
        listed = RankingList(after, max(day, last_end(facts) or day), str(category)).table
        intake.warn_rows(
            rows.join(listed, on="athlete", how="anti"),
            _("Athlete {athlete} is not in the {category} list, and an adjustment lists nobody."),
            _("Check the category. It will count if they join that list in time."),
        )
    alike = ["date", "category", "athlete", "points"]
    twice = facts[ADJUSTMENTS].filter(pl.struct(alike).is_duplicated())
    intake.warn_rows(
        added.join(twice, on=alike, how="semi"),
        _("Athlete {athlete} has another adjustment of these points on {date}, and both count."),
        _(
            "If they are one, run `dominorank withdraw adjustments --date {date} --athlete"
            " {athlete}` and import it again."
        ),
    )
    whole = facts[BALANCES].filter(pl.col("modality").is_null())
    latest = whole.group_by("category").agg(balances=pl.max("date"))
    intake.warn_rows(
        added.join(latest, on="category").filter(pl.col("date") <= pl.col("balances")),
        _("The balances of {balances} stand for this adjustment, so it adds nothing to them."),
        _("If it should count, date it after them."),
    )
    intake.warn_rows(
        discreet(added, facts).filter(pl.col("reason").is_null()),
        _("This reason will not be published: it may give a sanction or other private details."),
        _("The points count all the same. To publish a reason, word it without them."),
    )


def _twins(championship: str, facts: Facts) -> Iterator[str]:
    """The other championships on the same days that have the same name or the same results."""
    is_own = pl.col(KIND) == championship
    about = facts[CHAMPIONSHIP].filter(is_own).row(0, named=True)
    others = facts[CHAMPIONSHIP].filter(~is_own, start=about["start"], end=about["end"])
    for other, name in others.select(KIND, "name").rows():
        is_namesake = fold(name or other) == fold(about["name"] or championship)
        if is_namesake or _have_same_results(facts, championship, other):
            yield other


def _have_same_results(facts: Facts, *championships: str) -> bool:
    one, other = (facts.of_document(KIND, id) for id in championships)
    tables = [table for table in (RESULTS, PLACES) if one[table].height]
    return bool(tables) and all(
        one.content(table).drop(KIND).equals(other.content(table).drop(KIND)) for table in tables
    )
