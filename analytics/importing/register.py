"""Whom the incoming rows of the register are about: balances, adjustments and the withheld."""

from collections.abc import Collection

import polars as pl

from analytics.facts.document import Facts
from analytics.facts.names import SAME_WORDS
from analytics.facts.register import ADJUSTMENTS, BALANCES, WITHHELD
from analytics.facts.table import FactTable
from analytics.importing.matching import Matcher, either
from analytics.intake.context import Intake
from analytics.language import _
from analytics.rules.people import Listing, People

LIST_KEY = ("date", "category", "modality")


def with_balances_identified(
    facts: Facts, matcher: Matcher, unidentified: Collection[str]
) -> Facts:
    """Each list is matched like a championship's athletes, the oldest first."""
    lists = []
    for rows in facts[BALANCES].sort(LIST_KEY, maintain_order=True).partition_by(LIST_KEY):
        ids = matcher.identify(Listing.all_in(Facts({BALANCES: rows})), unidentified)
        lists.append(rows.with_columns(pl.col("athlete").replace(ids)))
    return facts.replacing(BALANCES, pl.concat(lists)) if lists else facts


def with_known_athletes(facts: Facts, people: People) -> Facts:
    """Adjustments and the withheld name a known athlete, by id or by a name that only one has."""
    intake = Intake()
    for table in (ADJUSTMENTS, WITHHELD):
        if facts[table].height:
            facts = facts.replacing(table, _known(table, facts[table], people, intake))
    intake.raise_problems()
    return facts


def _known(table: FactTable, rows: pl.DataFrame, people: People, intake: Intake) -> pl.DataFrame:
    ids = {}
    for given in rows["athlete"].unique(maintain_order=True):
        if people.listings(given):
            continue
        alike = list(people.named_like(given))
        namesakes = {people.person(one.athlete) for one, why in alike if why in SAME_WORDS}
        if len(namesakes) == 1:
            ids[given] = namesakes.pop()
            continue
        choices = either({one.athlete: one for one, _why in alike}.values())
        intake.refuse_rows(
            rows.filter(athlete=given).with_columns(choices=pl.lit(choices)),
            _("There is no athlete '{athlete}'."),
            _("If you mean {choices}, write the id.")
            if alike
            else _("Correct the id, or first import a championship or a balance that has it."),
        )
    rows = rows.with_columns(pl.col("athlete").replace(ids))
    persons = rows.with_columns(pl.Series("athlete", map(people.person, rows["athlete"])))
    intake.refuse_clashes(
        persons.filter(pl.struct(table.key).is_duplicated()),
        table.key,
        _("These rows say the same of athlete {athlete}."),
        _("Keep one row."),
    )
    return rows
