"""Words for a reader, who knows championships, events and federations by name and not by id."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl
from babel.dates import format_interval

from analytics.analysis.federations.medals import MEDALS, PODIUM
from analytics.archive.archive import Archive
from analytics.errors import DominorankError, UnknownNameError
from analytics.intake.cells.federations import federation_name
from analytics.language import N_, _
from analytics.language.catalogue import Catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import Group, Item, Link, Medallist, Note, Paragraph, Podium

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
        self._programmes: dict[str, dict[str, dict[str, Any]]] = {}
        self._participants: dict[str, pl.DataFrame] = {}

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

    def entrants(self, championship: str, event: str) -> pl.DataFrame:
        """An event's standings, ready to be linked to athletes' pages.

        `name` lists a name for each of `athlete_ids`. `remarks` tell of a team's members, a
        substitute or a withdrawal, and `roster` lists the same, with the members' `roster_ids`.
        """
        say, nobody = self._say, pl.lit(None, pl.String)
        members = (
            self._members(championship, event).group_by("entrant").agg(names="name", ids="athlete")
        )
        standings = self._archive.standings(championship, event)
        rows = standings.join(members, on="entrant", how="left", maintain_order="left")
        is_team = pl.lit(self._programme(championship)[event]["modality"] == "teams")
        by_members = pl.col("names").is_not_null() & ~is_team
        absent = ~pl.col("took_part") & (pl.col("played") > 0)
        remark = _joined(
            pl.format(say("Substitute from round {}"), "substitute_from"),
            pl.format(say("Withdrawn from round {} on"), "withdrawn_from"),
            pl.when(absent).then(pl.lit(say("Did not play"))),
        )
        team, ids = (pl.when(is_team).then(one).fill_null([]) for one in ("names", "ids"))
        roster = team.list.concat(remark).list.drop_nulls()
        return rows.with_columns(
            name=pl.when(by_members).then("names").otherwise(pl.concat_list("name")),
            athlete_ids=pl.when(by_members).then("ids").otherwise(pl.concat_list(nobody)),
            remarks=_joined(pl.when(is_team).then("members"), remark),
            roster=roster,
            roster_ids=ids.list.concat(nobody).list.head(roster.list.len()),
        ).drop("names", "ids")

    def _members(self, championship: str, event: str) -> pl.DataFrame:
        if championship not in self._participants:
            self._participants[championship] = self._archive.participants(championship)
        return self._participants[championship].filter(event=event)

    def podium(self, championship: str, event: str, *, titled: bool = False) -> Podium | None:
        """An unfinished event has none. The bulletin prints only those that are `titled`."""
        standings = self._archive.standings(championship, event)
        top = standings.filter("took_part", pl.col("place") <= PODIUM).to_dicts()
        about = self._programme(championship)[event]
        if not top or not about["finished"]:
            return None
        medallists = [self._medallist(about, row) for row in top]
        if not titled:
            return Podium(medallists, bulletin=False)
        return Podium(medallists, self.event(championship, event), link=Link("event", event))

    def _medallist(self, event: Mapping[str, Any], row: Mapping[str, Any]) -> Medallist:
        known = row["won"] is not None and row["lost"] is not None
        record = self._say("{won} won, {lost} lost", **row) if known else ""
        detail = " / ".join(map(self.federation, (row["federation"] or "").split(" / ")))
        if event["modality"] == "teams":
            detail = ": ".join(filter(None, [detail, row["members"]]))
            return Medallist(row["place"], row["name"], detail, record)
        members = self._members(event["championship"], event["event"])
        own = members.filter(entrant=row["entrant"]).select("name", "athlete").rows()
        athletes = [Item(name, Link("athlete", athlete)) for name, athlete in own]
        return Medallist(row["place"], row["name"], detail, record, athletes)

    def medals(self, row: Mapping[str, Any]) -> str:
        """A row's `gold`, `silver` and `bronze` in words, such as "2 golds and 1 bronze"."""
        say = self._say
        won = (
            row["gold"] and say.plural("1 gold", "{count} golds", row["gold"]),
            row["silver"] and say.plural("1 silver", "{count} silvers", row["silver"]),
            row["bronze"] and say.plural("1 bronze", "{count} bronzes", row["bronze"]),
        )
        return say.value(list(filter(None, won)))

    def medal_leaders(self, federations: pl.DataFrame) -> str:
        """Who tops a medal table and how many won a medal; empty if nobody did."""
        say, winners = self._say, federations.filter(pl.sum_horizontal(MEDALS) > 0)
        if winners.is_empty():
            return ""
        first = winners.filter(place=1)
        ahead = say.plural(
            "{names} tops the medal table with {medals}.",
            "{names} share the top of the medal table, each with {medals}.",
            first.height,
            names=self.few(map(self.federation, first["federation"])),
            medals=self.medals(winners.row(0, named=True)),
        )
        if winners.height == federations.height:
            spread = say("Every federation won a medal.")
        else:
            spread = say.plural(
                "One of the {all} federations won a medal.",
                "Of the {all} federations, {count} won a medal.",
                winners.height,
                all=federations.height,
            )
        return f"{ahead} {spread}" if federations.height > 1 else ahead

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


def _joined(*parts: pl.Expr) -> pl.Expr:
    return pl.concat_str(parts, separator=" · ", ignore_nulls=True).replace("", None)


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
