"""What every report on one championship starts from."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.errors import DominorankError, UnknownNameError
from analytics.intake.cells.federations import federation_name
from analytics.language.catalogue import Catalogue, catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import Group, Note, Title


class ChampionshipView:
    """One championship in one language. Reports share it, and keep it out of their public face."""

    def __init__(self, archive: Archive, championship: str | None, lang: str) -> None:
        stored = {row["championship"]: row for row in archive.championships().to_dicts()}
        if championship is None and not stored:
            raise DominorankError("No championship is stored yet: run `dominorank import` first.")
        self.archive, self.say = archive, catalogue(lang)
        self.championship: str = list(stored)[-1] if championship is None else str(championship)
        if self.championship not in stored:
            raise UnknownNameError("championship", self.championship, stored)
        self.about = stored[self.championship]
        self.name: str = self.about["name"]
        self.end: date = self.about["end"]
        self.stored = stored

    @cached_property
    def events(self) -> dict[str, dict[str, Any]]:
        """Each event's row, in programme order."""
        return {row["event"]: row for row in self.archive.events(self.championship).to_dicts()}

    @cached_property
    def participants(self) -> pl.DataFrame:
        return self.archive.participants(self.championship)

    @cached_property
    def federations(self) -> pl.DataFrame:
        return self.named(self.archive.federations(self.championship))

    @cached_property
    def event_titles(self) -> dict[str, str]:
        return titles_of(self.archive.events(self.championship), self.say)

    def level(self, level: str) -> str:
        return self.say.phrases.get(f"level.{level}", level)

    def federation_name(self, code: str) -> str:
        return federation_name(code, self.say.locale)

    def named(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows` with a `federation_name`, and an `opponent_name` if they have an opponent."""
        return rows.with_columns(
            pl.Series(f"{codes}_name", list(map(self.federation_name, rows[codes])), pl.String)
            for codes in ("federation", "opponent")
            if codes in rows.columns
        )

    def titled(self, text: str, subtitle: str = "") -> Title:
        return Title(text, subtitle, kicker=self.name)

    def notes(self, notices: Iterable[Notice]) -> Group:
        """Notices for a reader, who knows championships and events by name and not by id."""
        return Group([Note(self.say.notice(self._named(notice))) for notice in notices])

    def _named(self, notice: Notice) -> Notice:
        values = dict(notice.values)
        if "championship" in values:
            championship = str(values["championship"])
            values["championship"] = self.stored[championship]["name"]
            if "event" in values:
                titles = titles_of(self.archive.events(championship), self.say)
                values["event"] = titles[str(values["event"])]
        own_words = f"notice.named.{notice.code}" in self.say
        return Notice(f"named.{notice.code}" if own_words else notice.code, values)


class ChampionshipReport:
    def __init__(
        self, archive: Archive, championship: str | None = None, *, lang: str = "en"
    ) -> None:
        """`championship` is by default the one that ended last."""
        self._view = ChampionshipView(archive, championship, lang)
        self._archive, self._say = archive, self._view.say
        self._championship = self._view.championship


def titles_of(events: pl.DataFrame, say: Catalogue) -> dict[str, str]:
    """Events have no names, so each goes by what it is, and by its id if that is not enough."""
    titles = {
        row["event"]: " · ".join(
            say(f"{part}.{row[part]}")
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
