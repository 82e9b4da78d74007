"""What a proposal is replayed on: something that gives a ranking list under any rulebook."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar

import polars as pl

from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.proposal import SettingChange
from analytics.challenge.leaderboard import Leaderboard
from analytics.language import N_
from analytics.language.catalogue import Notice
from analytics.rulebook.book import Rulebook
from analytics.rulebook.ranking import Valuing
from analytics.rules.lists import RankingList
from analytics.rules.ranking.notices import unmatched_key

# Both have a `table`, the `ledger` behind it, and `notices` for its reader.
RankedList = RankingList | Leaderboard


@dataclass(frozen=True)
class Scope:
    """Which list is replayed. `championships` gives the name of each id."""

    as_of: date
    category: str | None = None
    modality: str | None = None
    gender: str | None = None
    federation: str | None = None
    club: str | None = None
    season: str | None = None
    championships: Mapping[str, str] = field(default_factory=dict)


class History(ABC):
    """One ranking list's past. Only `listing` is needed to replay a change of `[ranking]`."""

    replayable: ClassVar[tuple[str, ...]] = ("ranking",)

    def __init__(self, baseline: Rulebook, scope: Scope) -> None:
        self.baseline = baseline
        self.scope = scope

    @abstractmethod
    def listing(self, rulebook: Rulebook) -> RankedList: ...

    @property
    @abstractmethod
    def held(self) -> pl.DataFrame:
        """A row for each event up to the list's date, with its `level`, `modality` and `start`."""

    def places(self, rulebook: Rulebook) -> pl.DataFrame:
        """Just `athlete`, `name`, `place` and `points`, for a sweep. It is thread-safe."""
        return self.listing(rulebook).table.select("athlete", "name", "place", "points")

    def applied(self, section: str, key: str, since: date | None = None) -> tuple[Any, ...]:
        """The values that a setting has had under the baseline, perhaps only from a day on."""
        if section != "ranking":
            return (getattr(getattr(self.baseline, section), key),)
        rules = self.baseline.ranking
        later = (one.start for one in rules.editions if one.start > (since or date.min))
        values = [getattr(rules.on(day), key) for day in (since, *later)]
        return tuple(value for nth, value in enumerate(values) if value not in values[:nth])

    def without_effect(self, changes: Sequence[SettingChange]) -> list[Notice]:
        """Warnings of the changes that apply to nothing stored, and so were not tested."""
        found = []
        for change in (one for one in changes if one.section == "ranking"):
            if isinstance(change.after, Mapping):
                stored = set(self.held["level" if "level" in change.key else "modality"])
                new = (
                    key for key, value in change.after.items() if value != change.before[0].get(key)
                )
                found += [unmatched_key(change.key, key) for key in new if key not in stored]
            last = self.scope.as_of
            if change.key in Valuing.model_fields:
                last = max(self.held["start"], default=last)
            if change.since and change.since > last:
                text = N_(
                    "The edition of {date} starts too late to touch these results, so part or all"
                    " of it is untried. To see what it would do, give it an earlier date."
                )
                found.append(Notice("impact_edition_ahead", {"date": change.since}, text))
        return [one for nth, one in enumerate(found) if one not in found[:nth]]

    def categories(self, rulebook: Rulebook) -> dict[str, RankedList]:
        """The list of each category, where there are categories."""
        return {}

    def events(self, rulebook: Rulebook) -> EventReplay | None:
        """The events classified again, where they have a classification."""
        return None

    def gaps(self, changes: Sequence[SettingChange], rulebook: Rulebook) -> list[Notice]:
        """Where the records lack the detail to replay `changes` in full."""
        return []


class SeasonHistory(History):
    """A season of the Challenge Series, where only the points can be replayed."""

    def __init__(self, leaderboard: Leaderboard) -> None:
        scope = Scope(leaderboard.as_of, season=leaderboard.season.id)
        super().__init__(leaderboard.rulebook, scope)
        self._leaderboard = leaderboard

    @property
    def held(self) -> pl.DataFrame:
        return self._leaderboard.placings.filter(pl.col("end") <= self.scope.as_of)

    def listing(self, rulebook: Rulebook) -> Leaderboard:
        if rulebook == self.baseline:
            return self._leaderboard
        return replace(self._leaderboard, rulebook=rulebook)
