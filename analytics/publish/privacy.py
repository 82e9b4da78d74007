"""Keeps birth dates out of everything that is published."""

from collections.abc import Iterable
from datetime import date
from itertools import chain, islice

import polars as pl

from analytics.facts.championship import ATHLETE_KEY, ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.register import BALANCES
from analytics.language import _
from analytics.publish.collecting import published_json
from analytics.publish.running import NotebookError, Run
from analytics.rulebook.book import Rulebook
from analytics.rules.privacy import Days

_PAGES_AT_ONCE = 100
_DAY, _MONTH, _YEAR = r"\b\d\d?\pL{0,2}", r"\pL[\pL\pM]*\.?", r"(?:19|20)\d\d\b"
# A page is full of numbers, so there a date must have the shape of one.
_DATE = "|".join(
    (
        r"\b(?:19|20)\d\d(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?",
        rf"\b\d\d?(?:-\d\d?-|/\d\d?/|\. ?\d\d?\. ?){_YEAR}",
        r"\b\d\d?/\d\d?/\d\d\b",
        r"\(\d{4}, \d+, \d+\)",
        rf"{_DAY}[-./ ] ?(?:de |of )?{_MONTH}[-./, ] ?(?:del? )?{_YEAR}",
        rf"{_MONTH} {_DAY},? (?:del? )?{_YEAR}",
        r"\d{4}[年년] ?\d\d?[月월] ?\d\d?",
    )
)
# A text between two quotes that has a part of any such shape. It is far quicker to look for.
_MAY_HAVE_DATE = r'[^"]*(?:\d{4}|/\d)[^"]*'


class BirthDates:
    """The store's birth dates, in any spelling or language."""

    def __init__(self, facts: Facts, public: Iterable[date] = ()) -> None:
        self._born = Days(facts[ATHLETES]["birth_date"].drop_nulls().unique())
        self._public = Days(public)

    def appear_in(self, text: str | bytes) -> bool:
        # A site is many megabytes of JSON, with the same few texts over and over.
        whole = pl.Series([text]).cast(pl.String)
        texts = whole.str.extract_all(_MAY_HAVE_DATE).explode().unique()
        found = texts.str.extract_all(_DATE).explode().drop_nulls().unique()
        return any(
            any(self._born.written_in(d)) and not any(self._public.written_in(d)) for d in found
        )

    def refuse(self, run: Run) -> None:
        pages = chain([run.outputs], run.subjects.values())
        while some := list(islice(pages, _PAGES_AT_ONCE)):
            shown = {
                cell.number: b"".join(
                    [cell.source.encode(), *(published_json(cell, p) for p in some)]
                )
                for cell in run.notebook.cells
            }
            # One search of all the cells is much quicker than one of each.
            for number in shown if self.appear_in(b'"'.join(shown.values())) else ():
                if self.appear_in(shown[number]):
                    fault = _(
                        "This would publish an athlete's birth date. Leave it out, or show"
                        " the category instead."
                    )
                    raise NotebookError(run.notebook, number, fault)


def public_dates(facts: Facts, rulebook: Rulebook) -> set[date]:
    """The days that a release has cause to print. A junior may have been born on one of them."""
    stored = {
        day
        for rows in facts.tables.values()
        for column in rows.select(pl.col(pl.Date)).drop("birth_date", strict=False)
        for day in column.drop_nulls().unique()
    }
    days = pl.concat(
        [facts[CHAMPIONSHIP]["start"], facts[CHAMPIONSHIP]["end"], facts[BALANCES]["date"]]
    )
    terms = {"0d", f"{rulebook.discipline.appeal_days}d"}
    for _start, formula in rulebook.ranking.formulas():
        terms |= {f"{formula.window_months}mo", f"-{formula.window_months}mo"}
        terms |= {step.age for step in formula.ageing}
    return stored | {
        day
        for term in terms
        for nudge in ("-1d", "0d", "1d")
        for day in days.dt.offset_by(term).dt.offset_by(nudge)
    }


def corrects_birth_date(before: Facts, after: Facts) -> bool:
    """The reason for such a change is likely to give that date, or the mistaken one."""
    both = before[ATHLETES].join(after[ATHLETES], on=ATHLETE_KEY, suffix="_after")
    return both["birth_date"].ne_missing(both["birth_date_after"]).any()
