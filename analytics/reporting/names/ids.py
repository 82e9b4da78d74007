"""The names of championships, events and federations."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl
from babel.dates import format_interval

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.arguments import as_date
from analytics.errors import DominorankError, UnknownNameError
from analytics.intake.cells.federations import federation_name
from analytics.language import N_, _
from analytics.language.catalogue import Catalogue, Notice
from analytics.reporting.exhibits import Group, Note

# These notices are worded for ids, and need other words for names.
_BY_NAME = {
    "medal_without_federation": N_(
        "{event}: the medal of {entrant} is credited to no federation, because neither its"
        " members nor its federation are recorded."
    ),
    "unfinished_event": N_(
        "The event “{event}” of {championship} is unfinished, so it gives no points or medals yet."
    ),
    "level_without_weight": N_(
        "{championship} gives no ranking points: the rulebook has no weight for its level,"
        " '{level}'."
    ),
}


class IdNames:
    def __init__(self, archive: Archive, say: Catalogue) -> None:
        self._archive, self._say = archive, say
        self._programmes: dict[str, dict[str, dict[str, Any]]] = {}

    @cached_property
    def _championships(self) -> dict[str, dict[str, Any]]:
        return {row["championship"]: row for row in self._archive.championships().to_dicts()}

    def _programme(self, championship: str) -> dict[str, dict[str, Any]]:
        """Each event's row, with its `title`."""
        if championship not in self._programmes:
            events = self._archive.events(championship)
            titles = event_titles(events, self._say)
            self._programmes[championship] = {
                row["event"]: row | {"title": titles[row["event"]]} for row in events.to_dicts()
            }
        return self._programmes[championship]

    def championship(self, championship: str | None = None) -> dict[str, Any]:
        """Its row of `Archive.championships`. By default it is the one that ended last."""
        stored = self._championships
        if championship is None and not stored:
            raise DominorankError(
                _("No championship is stored yet: run `dominorank import` first.")
            )
        wanted = list(stored)[-1] if championship is None else str(championship)
        if wanted not in stored:
            raise UnknownNameError("championship", wanted, stored)
        return stored[wanted]

    def occasion(self, championship: str | None, as_of: Day) -> tuple[dict[str, Any] | None, date]:
        """The championship that a ranking is released for, if any, and the ranking's date.

        With neither given, they are the last championship and its last day.
        """
        if championship is None and (as_of or not self._championships):
            return None, self._archive.about_ranking(as_of=as_of)["as_of"].item()
        about = self.championship(championship)
        day = as_date(as_of or about["end"])
        return about if day == about["end"] else None, day

    def event(self, championship: str, event: str) -> str:
        """Such as "Pairs · Open · Women"."""
        events = self._programme(championship)
        if event not in events:
            raise UnknownNameError("event", event, events)
        return str(events[event]["title"])

    def dates(self, championship: str) -> str:
        """Such as "8–14 Jun 2026"."""
        about = self.championship(championship)
        return format_interval(about["start"], about["end"], "yMMMd", locale=self._say.locale)

    def federation(self, code: str) -> str:
        return federation_name(code, self._say.locale)

    def of(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows`, with a name for each of these columns that they have.

        `federation` and `opponent` bring `federation_name` and `opponent_name`. `championship`
        brings `championship_name`, and with `event`, `event_title`.
        """
        named = {}
        for column in ("federation", "opponent"):
            if column in rows:
                codes = rows[column].drop_nulls().unique()
                named[f"{column}_name"] = _words(column, {c: self.federation(c) for c in codes})
        if "championship" in rows:
            stored = {key: row["name"] for key, row in self._championships.items()}
            named["championship_name"] = _words("championship", stored)
        if "championship" in rows and "event" in rows:
            held = rows["championship"].drop_nulls().unique()
            events = self._archive.events(held[0] if held.len() == 1 else None)
            titled = {
                (*key, event): title
                for key, programme in events.group_by("championship")
                for event, title in event_titles(programme, self._say).items()
            }
            titles = list(map(titled.get, rows.select("championship", "event").iter_rows()))
            rows = rows.with_columns(pl.Series("event_title", titles, pl.String))
        return rows.with_columns(**named)

    def few(self, names: Iterable[str]) -> list[str]:
        """Names for a sentence: of more than three, the first two and how many others."""
        listed = list(names)
        if len(listed) <= 3:
            return listed
        return [*listed[:2], self._say("{count} others", count=len(listed) - 2)]

    def notes(self, notices: Iterable[Notice], *, bulletin: bool = True) -> Group:
        """A `Note` for each notice that a query gives, but for doubts about the rulebook."""
        shown = (notice for notice in notices if notice.code != "rulebook_doubt")
        texts = (self._say.notice(self._named(notice)) for notice in shown)
        return Group([Note(text, bulletin=bulletin) for text in texts])

    def _named(self, notice: Notice) -> Notice:
        values = dict(notice.values)
        if (championship := str(values.get("championship"))) in self._championships:
            values["championship"] = self._championships[championship]["name"]
            if "event" in values:
                values["event"] = self.event(championship, str(values["event"]))
        return replace(notice, values=values, text=_BY_NAME.get(notice.code, notice.text))


def _words(column: str, words: dict[str, str]) -> pl.Expr:
    return pl.col(column).cast(pl.String).replace(words)


def event_titles(events: pl.DataFrame, say: Catalogue) -> dict[str, str]:
    """Events have no names, so each goes by what it is, and by its id if that is not enough."""
    titles = {
        row["event"]: " · ".join(
            say.word(part, row[part])
            for part in ("modality", "category", "gender")
            if row[part] != "mixed"
        )
        for row in events.to_dicts()
    }
    uses = Counter(titles.values())
    return {
        event: title if uses[title] == 1 else f"{title} ({event})"
        for event, title in titles.items()
    }
