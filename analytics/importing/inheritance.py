"""What an incoming document takes over from the stored one, because its files do not say."""

from dataclasses import replace

import polars as pl

from analytics.facts import challenge, championship, register
from analytics.facts.document import Document, Facts, tables_of
from analytics.facts.identity import merged_ids
from analytics.facts.table import FactTable
from analytics.rulebook.book import BOOKS
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.classification import recording


def carried_over(document: Document, stored: Facts, rules: Rules) -> Document:
    before, facts = stored.of_document(document.kind, document.id), document.facts
    match document.kind:
        case championship.KIND:
            facts = _with_classification_rules(facts, before, rules)
        case challenge.WEEK_KIND if not _overrules(rules, "challenge"):
            facts = _keeping(challenge.PLAYED_UNDER, facts, before)
        case challenge.SERIES_KIND:
            facts = Facts({**before.tables, **facts.tables})
        case register.KIND:
            facts = Facts(
                {table: _added(table, facts, before) for table in tables_of(register.KIND)}
            )
    return replace(document, facts=facts)


def _with_classification_rules(facts: Facts, before: Facts, rules: Rules) -> Facts:
    """Those of an explicit rulebook, else an export's, else the stored ones, else today's."""
    todays = recording(facts, as_rulebook(rules).classification)
    if _overrules(rules, "classification"):
        return todays
    table = championship.PLAYED_UNDER
    return facts if facts[table].height else _keeping(table, todays, before)


def _overrules(rules: Rules, section: str) -> bool:
    """Only a rulebook that is named, and that speaks of `section`, changes what is on record."""
    if rules is None:
        return False
    if rules in tuple(BOOKS):
        return True
    rulebook = as_rulebook(rules)
    if section == "classification":
        return bool(rulebook.what_if)
    return any(setting.startswith(f"{section}.") for setting in rulebook.set_by)


def _keeping(table: FactTable, facts: Facts, before: Facts) -> Facts:
    return facts.replacing(table, before[table]) if before[table].height else facts


def _added(table: FactTable, facts: Facts, before: Facts) -> pl.DataFrame:
    """The register's rows add up; a row replaces only one with the same key, after merges."""
    person = pl.col("athlete").replace(merged_ids(before))
    key = [person if name == "athlete" else pl.col(name) for name in table.key]
    kept = before[table].join(
        facts[table], on=key, how="anti", nulls_equal=True, maintain_order="left"
    )
    return pl.concat([kept, facts[table]])
