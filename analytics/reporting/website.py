"""What the site's notebooks share: the lists as they were published, and who sat at each table."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.facts.championship import CATEGORIES, GENDERS, MODALITIES
from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Group, Item, Link, Links, Note, Podium
from analytics.reporting.names import Names
from analytics.rules.ranking.notices import EXAMPLE_POINTS
from analytics.rules.ranking.ordering import qualify
from analytics.shipped import PathLike

LISTS_FILE, RELEASES_FILE = "lists.parquet", "releases.parquet"
_PARTS = ("category", "modality", "gender")
# What a list that was never published lacks.
_UNKNOWN = {
    **dict.fromkeys(("modality", "gender"), pl.String()),
    "previous_place": pl.Int64(),
    "since": pl.Date(),
    "rules_changed": pl.Boolean(),
}
_KINDS = list(product(reversed(list(CATEGORIES)), (None, *MODALITIES), (None, *GENDERS)))


class Website(Names):
    """`published` is a site notebook's parameter. With None, today's lists stand in.

    >>> from analytics import sample_archive
    >>> from analytics.reporting import catalogue
    >>> Website(sample_archive(), catalogue()).latest_lists["listing"][0]
    'open'
    """

    def __init__(self, archive: Archive, say: Catalogue, published: PathLike | None = None) -> None:
        super().__init__(archive, say)
        self._published = None if published is None else Path(published)

    @cached_property
    def _releases(self) -> list[dict[str, Any]]:
        """Those that are not superseded, newest first."""
        if self._published is None:
            return []
        return pl.read_parquet((self._published / RELEASES_FILE).read_bytes()).to_dicts()

    @cached_property
    def as_of(self) -> date:
        """The date of the latest ranking."""
        days = [one["as_of"] for one in self._releases] or self._archive.about_ranking()["as_of"]
        latest: date = max(days)
        return latest

    @cached_property
    def lists(self) -> pl.DataFrame:
        """A row for each athlete in each published list, the latest date and the widest list first.

        `page` is the list's subject, and `moved` is as its release measured it, from `since`.
        """
        rows = self._distinct(self._rows).with_columns(
            ranked=pl.len().over("as_of", "listing"),
            page=pl.format("{}/{}", "as_of", "listing"),
        )
        present = self._archive.table("athletes").select("athlete", "name", known="federation")
        return (
            rows.join(present, on="athlete", how="left", suffix="_now")
            .with_columns(
                name=pl.coalesce("name_now", "name", pl.lit(self._say("Name withheld"))),
                federation=pl.coalesce("federation", "known"),
                moved=pl.col("previous_place") - pl.col("place"),
            )
            .sort("as_of", "turn", "place", "athlete", descending=[True, False, False, False])
            .drop("name_now", "known", "turn")
        )

    @cached_property
    def latest_lists(self) -> pl.DataFrame:
        """Someone who is in a list twice, under records merged since, has their better place."""
        latest = self.lists.filter(as_of=self.as_of)
        return latest.unique(["listing", "athlete"], keep="first", maintain_order=True)

    @cached_property
    def main_list(self) -> pl.DataFrame:
        """The latest open list, or where there is none, that of the oldest category."""
        return self.latest_lists.filter(pl.col("listing") == pl.col("listing").first())

    @cached_property
    def history(self) -> pl.DataFrame:
        """The rows of `ranking_history` and of the published lists, oldest first.

        Where a date has both, the published list stands, and its rows have a `page`.
        """
        kept = ("athlete", "name", "federation", "date", "category", "place", "points", "ranked")
        rows = self._archive.table("ranking_history", *kept, "until")
        if self._published is None:
            return rows.with_columns(page=pl.lit(None, pl.String))
        published = (
            self.lists.filter(pl.col("listing") == pl.col("category"))
            .unique(["page", "athlete"], keep="first", maintain_order=True)
            .rename({"as_of": "date"})
            .select(*kept, "page")
        )
        day = ["date", "category"]
        calculated = rows.join(published, on=day, how="anti")
        rows = pl.concat([calculated, published], how="diagonal_relaxed")
        following = rows.select(day).unique().sort(day)
        following = following.with_columns(next=pl.col("date").shift(-1).over("category"))
        return (
            rows.join(following, on=day)
            .with_columns(until=pl.min_horizontal("until", "next"))
            .drop("next")
            .sort(*day, "place", "athlete")
        )

    @cached_property
    def _rows(self) -> pl.DataFrame:
        if self._published:
            rows = pl.read_parquet((self._published / LISTS_FILE).read_bytes())
        else:
            rows = pl.concat(
                self._archive.ranking(category=one)
                .select("athlete", "place", "points", "name", "federation")
                .with_columns(as_of=self.as_of, category=pl.lit(one))
                .with_columns(pl.lit(None, kind).alias(name) for name, kind in _UNKNOWN.items())
                for one in CATEGORIES
            )
        say = self._say
        kinds = pl.DataFrame(
            {
                **dict(zip(_PARTS, kind, strict=True)),
                "turn": turn,
                "listing": "-".join(filter(None, kind)),
                "list_name": " · ".join(
                    say.word(part, one) for part, one in zip(_PARTS, kind, strict=True) if one
                ),
            }
            for turn, kind in enumerate(_KINDS)
        )
        return rows.join(kinds, on=_PARTS, nulls_equal=True, maintain_order="left")

    def _distinct(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Less any narrowed list that is the same as a wider one."""
        lists = rows.partition_by("as_of", *_PARTS, as_dict=True)

        def is_copy(key: tuple[object, ...]) -> bool:
            day, category, modality, gender = key
            wider = {(day, category, None, gender), (day, category, modality, None)} - {key}
            own = lists[key].select("athlete", "points")
            return any(own.equals(lists[one].select(own.columns)) for one in wider & lists.keys())

        return pl.concat([rows.clear(), *(one for key, one in lists.items() if not is_copy(key))])

    def qualified(self, places: int, per_federation: int) -> pl.DataFrame:
        """The `main_list`, with the `status` that `Archive.qualify` would give each athlete."""
        return qualify(self.main_list, places, per_federation or None)

    def list_notes(self, day: date) -> Group:
        """What a reader must know of the lists that were published for a date."""
        say, notes = self._say, []
        for release in [one for one in self._releases if one["as_of"] == day][:1]:
            if release["status"] == "provisional":
                text = say("This ranking is provisional and may still change.")
                notes.append(Note(text, "warning", link=Link("release", release["release"])))
            if release["future_date"]:
                notes.append(Note(say("The date of this ranking has not come yet."), "warning"))
            if release["outdated"]:
                text = say(
                    "This list is as it was published. The results or the rules have changed since."
                )
                notes.append(Note(text, "warning"))
            if release["example_points"]:
                notes.append(Note(say.notice(EXAMPLE_POINTS)))
        return Group(notes)

    def basis(self, rows: pl.DataFrame) -> str:
        """Which edition of the rules one of `lists` has, and what its movement is measured from."""
        say, by_date = self._say, {one["as_of"]: one for one in reversed(self._releases)}
        own = by_date.get(rows["as_of"].first())
        edition = own["edition"] if own else self.edition(self.as_of)
        told = [say("Rules: {edition}.", edition=edition)]
        if rows["points"].n_unique() < rows["place"].n_unique():
            told.append(say("Equal totals are ordered by the rules' tie-breaks."))
        if since := rows["since"].first():
            told.append(
                say("Movement is measured from the ranking as it stood on {date}.", date=since)
            )
        if rows["rules_changed"].any():
            told.append(say("The rules have changed since then, so not every move is from play."))
        return " ".join(told)

    def releases(self, *, championship: str | None = None, as_of: date | None = None) -> Links:
        """Cards for the current releases of a championship, or of the lists of a date."""
        own = (r for r in self._releases if r["subject"] == championship or r["as_of"] == as_of)
        return Links(
            [
                Item(one["title"], Link("release", one["release"]), one["described"])
                for one in sorted(own, key=lambda one: not one["in_language"])
            ]
        )

    def status_note(self, championship: str) -> Note | None:
        """A warning, if its results could still change on the day of the newest release."""
        day = self._releases[0]["published"] if self._releases else None
        finality = self._archive.finality(championship, as_of=day)
        is_finished = all(one["finished"] for one in self._programme(championship).values())
        own = (one for one in self._releases if one["subject"] == championship)
        is_disputed = any(one["disputed"] for one in islice(own, 1))
        if is_finished and finality["status"].item() == "final" and not is_disputed:
            return None
        return Note(self._say("These results are provisional and may still change."), "warning")

    def outline(self, event: Mapping[str, Any]) -> str:
        """The size of a row of `Archive.table("events")`, in a line."""
        say, field = self._say, event["entrants"]
        size = {
            "individual": say.plural("1 athlete", "{count} athletes", field),
            "pairs": say.plural("1 pair", "{count} pairs", field),
            "teams": say.plural("1 team", "{count} teams", field),
        }
        rounds = event["rounds_played"] and say.plural(
            "1 round", "{count} rounds", event["rounds_played"]
        )
        state = "" if event["finished"] else say("Not finished yet.")
        return " · ".join(filter(None, (size[event["modality"]], rounds, state)))

    @cached_property
    def _everyone(self) -> pl.DataFrame:
        return self._archive.participants()

    def _members(self, championship: str, event: str) -> pl.DataFrame:
        """A site shows every event, and working them out together is much quicker."""
        return self._everyone.filter(championship=championship, event=event)

    def podiums(self, championship: str) -> list[Podium]:
        """Those of its finished events, each leading to the event's page."""
        made = {e: self.podium(championship, e, titled=True) for e in self._programme(championship)}
        return [
            replace(podium, link=Link("event", f"{championship}/{event}/final"))
            for event, podium in made.items()
            if podium
        ]

    def paged(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows` with their names, and the subject of the `page` of their event or their round."""
        events = self.of(rows.select("championship", "event").unique())
        part = pl.col("round").cast(pl.String) if "round" in rows else pl.lit(None)
        return (
            rows.drop("championship_name", strict=False)
            .join(events, on=["championship", "event"], how="left", maintain_order="left")
            .with_columns(
                page=pl.format("{}/{}/{}", "championship", "event", part.fill_null("final"))
            )
        )

    @cached_property
    def sides(self) -> pl.DataFrame:
        """A row for each side of each match, with the `names` and `ids` of those who sat there.

        `conceded` is the other side's score, and `results` has the result of each seat.
        """
        side = ("championship", "event", "round", "table", "match", "side")
        seated = ("name", "unit", "athlete", "result", "points_against")
        seats = self._archive.table("seats", *side, *seated)
        return seats.group_by(side, maintain_order=True).agg(
            names=pl.coalesce("name", "unit"),
            ids="athlete",
            results="result",
            conceded=pl.col("points_against").first(),
        )
