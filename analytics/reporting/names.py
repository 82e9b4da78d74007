"""Words for a reader, who knows championships, events and federations by name and not by id."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.errors import DominorankError, UnknownNameError
from analytics.intake.cells.federations import federation_name
from analytics.language import N_, _
from analytics.language.catalogue import Catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import Group, Note, Paragraph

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


class Names:
    """The names of what an archive holds, in the language of `say`.

    >>> from analytics import sample_archive
    >>> from analytics.reporting import catalogue
    >>> Names(sample_archive(), catalogue("es")).federation("ESP")
    'España'
    """

    def __init__(self, archive: Archive, say: Catalogue) -> None:
        self._archive, self._say = archive, say

    @cached_property
    def _championships(self) -> dict[str, dict[str, Any]]:
        return {row["championship"]: row for row in self._archive.championships().to_dicts()}

    @cached_property
    def _titles(self) -> dict[str, dict[str, str]]:
        events = self._archive.events().partition_by("championship", as_dict=True)
        return {str(key[0]): event_titles(rows, self._say) for key, rows in events.items()}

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

    def event(self, championship: str, event: str) -> str:
        """Such as "Pairs · Open · Women"."""
        titles = self._titles.get(championship, {})
        if event not in titles:
            raise UnknownNameError("event", event, titles)
        return titles[event]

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
            keys = rows.select("championship", "event").iter_rows()
            titles = [self._titles.get(held, {}).get(event) for held, event in keys]
            rows = rows.with_columns(pl.Series("event_title", titles, pl.String))
        return rows.with_columns(**named)

    def few(self, names: Iterable[str]) -> list[str]:
        """Names for a sentence: of more than three, the first two and how many others."""
        listed = list(names)
        if len(listed) <= 3:
            return listed
        return [*listed[:2], self._say("{count} others", count=len(listed) - 2)]

    def notes(self, notices: Iterable[Notice], *, bulletin: bool = True) -> Group:
        """A `Note` for each of the notices that a query gives."""
        texts = (self._say.notice(self._named(notice)) for notice in notices)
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


def sentences(*texts: object, bulletin: bool = True) -> Paragraph | None:
    """A paragraph of the texts that are not empty, so each can follow `condition and`.

    >>> ties = 0
    >>> sentences("Cuba won.", ties and "Some places are shared.").text
    'Cuba won.'
    """
    text = " ".join(str(one) for one in texts if one)
    return Paragraph(text, bulletin=bulletin) if text else None
