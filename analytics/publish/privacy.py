"""Keeps birth dates out of a release, and sanctions away from names in the reasons it quotes."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.language.catalogue import catalogue
from analytics.publish.collecting import bundles
from analytics.publish.running import NotebookError, Run
from analytics.rulebook.book import Rulebook

_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d[/-]\d\d[/-]\d{4}|\(\d{4}, \d+, \d+\)|\d\d? (?:de )?[\w.]+ (?:de )?\d{4}"
)
_SANCTION = re.compile(
    r"\b(cards?|yellow|red|black|ban(ned)?|tarjetas?|amarilla|roja|negra)\b"
    r"|\b(sanc|suspen|expel|expul|disqual|descalif|amonest|warning|cheat|trampa)",
    re.IGNORECASE,
)


class BirthDates:
    """The store's birth dates, as they might be written."""

    def __init__(self, facts: Facts, lang: str, public: Iterable[date] = ()) -> None:
        born = set(facts[ATHLETES]["birth_date"].drop_nulls()) - set(public)
        self._written = {form for day in born for form in _forms(day, lang)}

    def appear_in(self, text: str) -> bool:
        # A release is megabytes of text, which polars searches far faster than `re` does.
        found = pl.Series([text]).str.extract_all(_DATE.pattern).item()
        return not self._written.isdisjoint(found.unique())

    def refuse(self, run: Run) -> None:
        pages = (run.outputs, *run.subjects.values())
        for cell in run.notebook.cells:
            outputs = [bundles(run, cell, page) for page in pages if page.get(cell.number)]
            shown = json.dumps(outputs, ensure_ascii=False)
            if self.appear_in(cell.source + shown):
                raise NotebookError(
                    run.notebook,
                    cell.number,
                    "This would publish an athlete's birth date. Leave it out, or show the"
                    " category instead.",
                )


def public_dates(facts: Facts, rulebook: Rulebook) -> set[date]:
    """The days that a release has cause to print. A junior may have been born on one of them."""
    stored = {
        day
        for rows in facts.tables.values()
        for column in rows.select(pl.col(pl.Date)).drop("birth_date", strict=False)
        for day in column.drop_nulls().unique()
    }
    days = pl.concat([facts[CHAMPIONSHIP]["start"], facts[CHAMPIONSHIP]["end"]])
    window = f"{rulebook.ranking.window_months}mo"
    return stored | {
        day
        for term in ("0d", window, f"-{window}", f"{rulebook.discipline.appeal_days}d")
        for nudge in ("-1d", "0d", "1d")
        for day in days.dt.offset_by(term).dt.offset_by(nudge)
    }


def _forms(day: date, lang: str) -> Iterator[str]:
    yield from (day.isoformat(), f"{day:%d/%m/%Y}", f"{day:%m/%d/%Y}", f"{day:%d-%m-%Y}")
    yield f"({day.year}, {day.month}, {day.day})"
    yield from (catalogue(lang).date(day, length) for length in ("medium", "long"))


def is_discreet(reason: str, facts: Facts, lang: str) -> bool:
    """Whether a reason gives no birth date, nor part of a name together with a sanction."""
    if _DATE.search(reason) and BirthDates(facts, lang).appear_in(reason):
        return False
    named = (rows for table, rows in facts.tables.items() if table.name in ("athletes", "members"))
    names = {word for rows in named for name in rows["name"] for word in _words(name or "")}
    return not _SANCTION.search(reason) or names.isdisjoint(_words(reason))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d]{3,}", text.casefold()) if word not in _PARTICLES]


_PARTICLES = ("del", "las", "los", "van", "von", "dos")
