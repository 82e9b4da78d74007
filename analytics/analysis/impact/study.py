"""One proposal against the baseline. Each part is worked out once, when first asked for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from functools import cached_property

import polars as pl

from analytics.analysis.impact.comparison import (
    AFTER,
    BEFORE,
    GROUPINGS,
    TOP,
    agreement,
    compare_lists,
    compare_tallies,
    gains_by,
    movement,
    tally,
    with_bands,
    within,
)
from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.history import History, RankedList, Scope
from analytics.analysis.impact.proposal import Proposal, SettingChange
from analytics.errors import DominorankError, InputError, UnknownNameError
from analytics.language import N_, _, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.book import BOOKS, Rulebook
from analytics.rulebook.loading import overlaid
from analytics.rulebook.section import CHOICE

_NOT_REPLAYED = {
    "format": N_(
        "A change of format cannot be replayed, because the matches would have been different ones."
        " This study leaves out: {settings}. The command dominorank simulate estimates its effect."
    ),
    "pairing": N_(
        "A change of pairing cannot be replayed, because other opponents would have met. This study"
        " leaves out: {settings}."
    ),
    "other": N_(
        "Some changes cannot be replayed on recorded results. This study leaves out: {settings}."
    ),
}
_ONLY = {"without": N_("Only without “{name}”: {text}"), "with": N_("Only with “{name}”: {text}")}
_PAIRINGS = plural(
    "In one event the table would have stood in another order between rounds, so later rounds could"
    " have been paired differently. Its new places show how the same matches would have been"
    " scored, not who would have won.",
    "In {count} events the table would have stood in another order between rounds, so later rounds"
    " could have been paired differently. Their new places show how the same matches would have"
    " been scored, not who would have won.",
)
_BY_HAND = N_("This is a what-if that was worked out by hand. It is not the official list.")


@dataclass(frozen=True)
class Study:
    """What `proposal` would have changed. Its tables are polars frames."""

    history: History
    proposal: Proposal

    def __post_init__(self) -> None:
        if self.proposal.what_if is not None:
            _refuse_other_list(self.proposal.what_if, self.history.scope)
        book = self.history.baseline.book
        if self.proposal.book not in (None, book):
            fault = _(
                "It extends {own}, but is compared with rules of {book}.",
                own=self.proposal.book,
                book=book,
            )
            cure = _("Compare a proposal with the rules of its own competition.")
            raise InputError([self.proposal.overlays[0].problem(fault, cure, "extends")])
        cure = _("Remove it, or say which rules it changes with `extends`.")
        fault = _("[{section}] is no part of the {book} rules, which it is compared with.")
        if foreign := [
            overlay.problem(fault.format(section=section, book=book), cure, section)
            for overlay in self.proposal.overlays
            for section in overlay.sections
            if section not in BOOKS[book]
        ]:
            raise InputError(foreign)

    @cached_property
    def changes(self) -> list[SettingChange]:
        """The settings that really differ from what applied. A colour or a logo is no rule."""
        return [*self._plain_changes(), *self._changes_by_edition()]

    def _plain_changes(self) -> Iterator[SettingChange]:
        for setting in overlaid(self.history.baseline, self.proposal.overlays).settings():
            section, key = setting.section, setting.key
            if self.proposal.sets(section, key) and setting.basis != CHOICE and key != "editions":
                before = self.history.applied(section, key)
                if before != (setting.value,):
                    replayed = section in self.history.replayable
                    yield SettingChange(section, key, before, setting.value, replayed)

    def _changes_by_edition(self) -> Iterator[SettingChange]:
        baseline = self.history.baseline
        undated = baseline.model_copy(update={"ranking": baseline.ranking.until(date.min)})
        proposed = overlaid(undated, self.proposal.overlays).ranking
        for edition in proposed.editions:
            eve = proposed.on(edition.start - timedelta(days=1))
            for key, value in edition.changes.items():
                before = self.history.applied("ranking", key, edition.start)
                # It may also put back a value that the proposal itself had changed.
                puts_back = getattr(eve, key) not in (value, getattr(undated.ranking, key))
                if before != (value,) or puts_back:
                    yield SettingChange("ranking", key, before, value, True, edition.start)

    @cached_property
    def replayed(self) -> list[SettingChange]:
        return [change for change in self.changes if change.replayed]

    @cached_property
    def rulebook(self) -> Rulebook:
        """The baseline with the changes that can be replayed."""
        reclassifying = (one.overlay for one in self.replayed if one.section != "ranking")
        ranking = (
            replace(one, sections={"ranking": one.sections["ranking"]})
            for one in self.proposal.overlays
            if "ranking" in one.sections
        )
        return overlaid(self.history.baseline, [*reclassifying, *ranking])

    @cached_property
    def _listings(self) -> tuple[RankedList, RankedList]:
        """Before and after. A list made by hand changes no setting, so then both are the same."""
        return self.history.listing(self.history.baseline), self.history.listing(self.rulebook)

    @property
    def _tables(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        (before, after), by_hand = self._listings, self.proposal.what_if
        return before.table, after.table if by_hand is None else by_hand

    @cached_property
    def ranking(self) -> pl.DataFrame:
        """A row for each athlete in either list, with the place and points in both."""
        return compare_lists(*self._tables)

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
        counts = (
            attended.drop_nulls()
            .unique()
            .group_by("athlete")
            .agg(championships=pl.len().cast(pl.Int64))
        )
        athletes = with_bands(self.ranking).join(counts, on="athlete", how="left")
        if by not in athletes.columns:
            athletes = athletes.with_columns(pl.lit(None, pl.String).alias(by))
        return gains_by(athletes, by)

    def _by_category(self) -> pl.DataFrame:
        before = self.history.categories(self.history.baseline)
        after = self.history.categories(self.rulebook)
        lists = {name: compare_lists(before[name].table, after[name].table) for name in before}
        if not lists or self.proposal.what_if is not None:
            lists = {self.history.scope.category or "open": self.ranking}
        category = pl.Enum(list(lists))
        return pl.concat(
            rows.with_columns(category=pl.lit(name, category)) for name, rows in lists.items()
        )

    @cached_property
    def tie_breaks(self) -> pl.DataFrame:
        """For the events and for the list: how many neighbours each criterion separates
        (`decided`), and how many are still level after it.
        """
        books, day = (self.history.baseline, self.rulebook), self.history.scope.as_of
        before, after = (
            tally([(table["decided_by"], ("points", *book.ranking.on(day).tie_breaks))])
            for table, book in zip(self._tables, books, strict=True)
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
        alike = asdict(agreement(self.ranking))
        figures = self.ranking.select(
            leader=pl.col("name").filter(AFTER == 1).str.join("; "),
            leader_changes=(within(BEFORE, 1) != within(AFTER, 1)).any(),
            top_ten_joined=(within(AFTER, TOP) & ~within(BEFORE, TOP)).sum().cast(pl.Int64),
            **movement(),
            **{name: pl.lit(value, pl.Float64) for name, value in alike.items()},
            new_champions=self._events_with("champion_changes"),
            new_podiums=self._events_with("medal_changes"),
        )
        if self.changes and not self.replayed:
            figures = figures.clear(1)
        return figures.select(
            pl.lit(self.proposal.name).alias("proposal"),
            pl.all(),
            not_replayed=pl.lit(len(self.changes) - len(self.replayed), pl.Int64),
        )

    def _events_with(self, change: str) -> pl.Expr:
        """How many events show a `change`, which is a column of their summary."""
        count = self.events.summary[change].cast(pl.Boolean).sum() if self.events else 0
        return pl.lit(count, pl.Int64)

    @cached_property
    def each_change(self) -> pl.DataFrame:
        """The `overview` of each change alone, with its `setting` and any edition's `since`."""
        rows = [self.overview.clear().with_columns(since=pl.lit(None, pl.Date))]
        for one in self.changes:
            with suppress(InputError):  # By itself, it contradicts a setting that another removes.
                overview = Study(self.history, Proposal(one.setting, (one.overlay,))).overview
                rows.append(overview.with_columns(since=pl.lit(one.since, pl.Date)))
        return pl.concat(rows).rename({"proposal": "setting"})

    @cached_property
    def warnings(self) -> list[Notice]:
        """The changes that apply to nothing stored. An unchanged list says nothing about them."""
        return self.history.without_effect(self.replayed)

    @cached_property
    def notices(self) -> list[Notice]:
        """What the lists leave out, what could not be replayed, and what else would change."""
        before, after = (listing.notices for listing in self._listings)
        notices = [*self.warnings, *(one for one in before if one in after)]
        if self.proposal.what_if is not None:
            notices.insert(0, Notice("impact_by_hand", text=_BY_HAND))
        whose = {"name": self.proposal.name, "example": self.proposal.example}
        for side, own, other in (("without", before, after), ("with", after, before)):
            notices += [
                Notice(f"impact_only_{side}", {**whose, "text": one}, _ONLY[side])
                for one in own
                if one not in other
                and one.values not in (warned.values for warned in self.warnings)
            ]
        for section in dict.fromkeys(one.section for one in self.changes if not one.replayed):
            code = section if section in ("format", "pairing") else "other"
            settings = [one.setting for one in self.changes if one.section == section]
            notices.append(
                Notice(f"impact_not_replayed_{code}", {"settings": settings}, _NOT_REPLAYED[code])
            )
        notices += self.history.gaps(self.replayed, self.rulebook)
        if self.events and (count := self.events.pairings.height):
            notices.append(Notice("impact_pairings", {"count": count}, _PAIRINGS))
        return notices


def _refuse_other_list(what_if: pl.DataFrame, scope: Scope) -> None:
    """A list from `rank_results` knows its date and its kind."""
    parts = (scope.category, scope.modality, scope.gender, scope.federation, scope.club)
    for name, wanted in {"as_of": scope.as_of, "list": "/".join(filter(None, parts))}.items():
        if others := set(what_if.get_column(name, default=[])) - {wanted, None}:
            raise DominorankError(
                _(
                    "Your list is for {given}, but would be compared with the official one for"
                    " {wanted}. Give the same as_of, category, modality and gender to both.",
                    given=others.pop(),
                    wanted=wanted,
                )
            )
