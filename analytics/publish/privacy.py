"""Keeps birth dates out of what a user's own cells publish."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

import polars as pl

from analytics.facts.championship import ATHLETES
from analytics.facts.document import Facts
from analytics.present.catalogue import catalogue
from analytics.publish.collecting import bundles
from analytics.publish.notebooks import Cell, notebook_files, read_notebook
from analytics.publish.running import NotebookError, Run
from analytics.store.store import Store


def refuse_birth_dates(run: Run, store: Path, revision: int) -> None:
    """Shipped cells are left to the tests: a date of theirs can match a birth only by chance."""
    file = notebook_files(own=None).get(run.notebook.name)
    shipped = {cell.source for cell in read_notebook(file).cells} if file else set()
    own = [cell for cell in run.notebook.cells if cell.source not in shipped]
    if not own:
        return
    written = written_forms(birth_dates(Store(store).facts(revision)), str(run.parameters["lang"]))
    for cell in own:
        text = _published_text(run, cell)
        if any(form in text for form in written):
            raise NotebookError(
                run.notebook,
                cell.number,
                "This would publish an athlete's birth date. Leave that column out, or show the"
                " category instead.",
            )


def birth_dates(facts: Facts) -> set[date]:
    """Less any that is also the public date of a championship, a card or the like."""
    public = {
        day
        for rows in facts.tables.values()
        for column in rows.select(pl.col(pl.Date)).drop("birth_date", strict=False)
        for day in column.unique()
    }
    return set(facts[ATHLETES]["birth_date"].drop_nulls()) - public


def written_forms(days: Iterable[date], lang: str) -> list[str]:
    return [form for day in days for form in _forms(day, lang)]


def _forms(day: date, lang: str) -> Iterator[str]:
    yield from (day.isoformat(), f"{day:%d/%m/%Y}", f"{day:%m/%d/%Y}", f"{day:%d-%m-%Y}")
    yield f"({day.year}, {day.month}, {day.day})"
    yield from (catalogue(lang).date(day, length) for length in ("medium", "long"))


def _published_text(run: Run, cell: Cell) -> str:
    shown = [bundles(run, cell, outputs) for outputs in (run.outputs, *run.subjects.values())]
    return cell.source + json.dumps(shown, ensure_ascii=False)
