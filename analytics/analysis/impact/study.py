"""One proposal against the baseline. Each part is worked out once, when first asked for."""

from dataclasses import asdict, dataclass
from functools import cached_property, reduce

import polars as pl

from analytics.analysis.impact.comparison import (
    AFTER,
    BEFORE,
    TOP,
    agreement,
    compare_lists,
    movement,
    within,
)
from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.groups import GROUPINGS, gains_by, with_bands
from analytics.analysis.impact.history import History, Listing
from analytics.analysis.impact.proposal import Change, Proposal, with_setting
from analytics.analysis.impact.tie_breaks import RANKING_CRITERIA, compare_tallies, tally
from analytics.errors import InputError, UnknownNameError
from analytics.language.notice import Notice
from analytics.rulebook.book import BOOKS, SECTIONS, Rulebook
from analytics.rulebook.loading import overlaid
from analytics.rulebook.overlay import Overlay
from analytics.rulebook.section import CHOICE


@dataclass(frozen=True)
class Study:
    """What `proposal` would have changed. Its tables are polars frames."""

    history: History
    proposal: Proposal

    def __post_init__(self) -> None:
        book = self.history.baseline.book
        if self.proposal.book not in (None, book):
            fault = f"It extends {self.proposal.book}, but is compared with rules of {book}."
            cure = "Compare a proposal with the rules of its own competition."
            raise InputError([self.proposal.overlays[0].problem(fault, cure, "extends")])
        if foreign := [
            overlay.problem(
                f"[{section}] is no part of the {book} rules, which it is compared with.",
                "Remove it, or say which rules it changes with `extends`.",
                section,
            )
            for overlay in self.proposal.overlays
            for section in overlay.sections
            if section not in BOOKS[book]
        ]:
            raise InputError(foreign)

    @cached_property
    def changes(self) -> list[Change]:
        """The settings that really differ from what applied. A colour or a logo is no rule."""
        changes = []
        for setting in overlaid(self.history.baseline, self.proposal.overlays).settings():
            section, key = setting.section, setting.key
            if self.proposal.sets(section, key) and SECTIONS[section].basis(key) != CHOICE:
                before = self.history.applied(section, key)
                if before != (setting.value,):
                    replayed = section in self.history.replayable
                    changes.append(Change(section, key, before, setting.value, replayed))
        return changes

    @cached_property
    def replayed(self) -> list[Change]:
        return [change for change in self.changes if change.replayed]

    @cached_property
    def rulebook(self) -> Rulebook:
        """The baseline with the changes that can be replayed."""
        return reduce(
            lambda book, change: with_setting(book, change.section, change.key, change.after),
            self.replayed,
            self.history.baseline,
        )

    @cached_property
    def _listings(self) -> tuple[Listing, Listing]:
        return self.history.listing(self.history.baseline), self.history.listing(self.rulebook)

    @cached_property
    def ranking(self) -> pl.DataFrame:
        """A row for each athlete in either list, with the place and points in both."""
        before, after = self._listings
        return compare_lists(before.table, after.table)

    @cached_property
    def top_ten(self) -> pl.DataFrame:
        """The rows of `ranking` for everyone in the top ten of either list."""
        return self.ranking.filter(within(BEFORE, TOP) | within(AFTER, TOP))

    @cached_property
    def events(self) -> EventReplay | None:
        """The events classified again, unless the proposal leaves the classification alone."""
        reclassifies = any(change.section == "classification" for change in self.replayed)
        return self.history.events(self.rulebook) if reclassifies else None

    def gains(self, by: str) -> pl.DataFrame:
        """Who gains and loses by baseline `band`, `federation`, `gender`, `category` (each in its
        own list) or `championships` attended (of those that count in either list).
        """
        if by not in GROUPINGS:
            raise UnknownNameError("grouping", by, GROUPINGS)
        if by == "category":
            return gains_by(self._by_category(), by)
        attended = pl.concat(one.ledger.select("athlete", "championship") for one in self._listings)
        counts = attended.unique().group_by("athlete").agg(championships=pl.len().cast(pl.Int64))
        athletes = with_bands(self.ranking).join(counts, on="athlete", how="left")
        if by not in athletes.columns:
            athletes = athletes.with_columns(pl.lit(None, pl.String).alias(by))
        return gains_by(athletes, by)

    def _by_category(self) -> pl.DataFrame:
        before = self.history.categories(self.history.baseline)
        after = self.history.categories(self.rulebook)
        lists = {name: compare_lists(before[name].table, after[name].table) for name in before}
        lists = lists or {"open": self.ranking}
        category = pl.Enum(list(lists))
        return pl.concat(
            rows.with_columns(category=pl.lit(name, category)) for name, rows in lists.items()
        )

    @cached_property
    def tie_breaks(self) -> pl.DataFrame:
        """For the events and for the list: how many neighbours each criterion separates
        (`decided`), and how many are still level after it.
        """
        before, after = (
            tally([(listing.table["decided_by"], RANKING_CRITERIA)]) for listing in self._listings
        )
        scopes = {"ranking": compare_tallies(before, after)}
        if events := self.events or self.history.events(self.rulebook):
            scopes = {"events": events.tie_breaks, **scopes}
        return pl.concat(
            rows.with_columns(scope=pl.lit(scope)).select("scope", *rows.columns)
            for scope, rows in scopes.items()
        )

    @cached_property
    def overview(self) -> pl.DataFrame:
        """The whole study in one row. With nothing to replay there is no finding, so no figure."""
        events = self.events.summary if self.events else None
        figures = self.ranking.select(
            leader=pl.col("name").filter(AFTER == 1).str.join("; "),
            leader_changes=(within(BEFORE, 1) != within(AFTER, 1)).any(),
            top_ten_joined=(within(AFTER, TOP) & ~within(BEFORE, TOP)).sum().cast(pl.Int64),
            **movement(),
            **{
                name: pl.lit(value, pl.Float64)
                for name, value in asdict(agreement(self.ranking)).items()
            },
            **{
                name: pl.lit(
                    0 if events is None else events[column].cast(pl.Boolean).sum(), pl.Int64
                )
                for name, column in _EVENT_COUNTS.items()
            },
        )
        if self.changes and not self.replayed:
            figures = figures.clear(1)
        return figures.select(
            pl.lit(self.proposal.name).alias("proposal"),
            pl.all(),
            not_replayed=pl.lit(len(self.changes) - len(self.replayed), pl.Int64),
        )

    @cached_property
    def each_change(self) -> pl.DataFrame:
        """The `overview` of each change alone, with its `setting`."""
        alone = [
            Proposal(one.setting, (Overlay(one.setting, {one.section: {one.key: one.after}}),))
            for one in self.changes
        ]
        rows = [Study(self.history, proposal).overview for proposal in alone]
        return pl.concat(rows or [self.overview.clear()]).rename({"proposal": "setting"})

    @cached_property
    def notices(self) -> list[Notice]:
        """What the lists leave out, what could not be replayed, and what else would change."""
        before, after = (listing.notices for listing in self._listings)
        notices = [one for one in before if one in after]
        whose = {"name": self.proposal.name, "example": self.proposal.example}
        for side, own, other in (("without", before, after), ("with", after, before)):
            notices += [
                Notice(f"impact_only_{side}", {**whose, "text": one})
                for one in own
                if one not in other
            ]
        for section in dict.fromkeys(one.section for one in self.changes if not one.replayed):
            code = section if section in ("format", "pairing") else "other"
            settings = [one.setting for one in self.changes if one.section == section]
            notices.append(Notice(f"impact_not_replayed_{code}", {"settings": settings}))
        notices += self.history.gaps(self.replayed, self.rulebook)
        if self.events and (count := self.events.pairings.height):
            notices.append(Notice("impact_pairings", {"count": count}))
        return notices


# Each counts the events in which a column of their summary shows a change.
_EVENT_COUNTS = {"new_champions": "champion_changes", "new_podiums": "medal_changes"}
