"""Everyone on record, under every name that they have been entered by, and who may be there twice.

Import, `athletes duplicates` and the audit all ask `People.candidates_for`.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from datetime import date
from typing import Self, get_args

import polars as pl

from analytics.facts.championship import ATHLETES, KIND
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids, with_merges
from analytics.facts.names import SAME_WORDS, Likeness, NameIndex, latin_words, likeness, words
from analytics.facts.register import ALIASES, BALANCES
from analytics.language import _
from analytics.rules.lineups import lineups


@dataclass(frozen=True)
class Listing:
    """One row of a championship's athletes, or a balance, whose `championship` is balances/DATE."""

    championship: str
    athlete: str
    name: str
    federation: str
    gender: str | None
    birth_date: date | None
    file: str
    line: int
    stand_in: bool = False

    @classmethod
    def all_in(cls, facts: Facts) -> list[Self]:
        balances = facts[BALANCES].with_columns(championship=pl.format("balances/{}", "date"))
        rows = pl.concat([ATHLETES.conform(balances), facts[ATHLETES]])
        return [cls(*row) for row in rows.select(one.name for one in fields(cls)).iter_rows()]

    def contradicts(self, other: "Listing") -> bool:
        """Whether a recorded gender or birth date tells the two apart."""
        pairs = ((self.gender, other.gender), (self.birth_date, other.birth_date))
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)

    def agrees_with(self, other: "Listing") -> bool:
        """Whether something besides the name is the same. A list may give no federation."""
        born_together = self.birth_date is not None and self.birth_date == other.birth_date
        return born_together or self.federation in (None, other.federation)

    def __str__(self) -> str:
        born = _("born {date}", date=self.birth_date.isoformat()) if self.birth_date else None
        at = _("at {championship}", championship=self.championship)
        return f"{self.athlete} ({', '.join(filter(None, (self.name, self.federation, born, at)))})"


Double = tuple[Listing, Listing, Likeness]


class People:
    def __init__(self, facts: Facts) -> None:
        self._merges = merged_ids(facts)
        rows = facts[ALIASES].select("name", "federation", "athlete").iter_rows()
        self._aliases = {(words(name), federation): athlete for name, federation, athlete in rows}
        self._by_person: dict[str, list[Listing]] = {}
        self._by_name: dict[str, list[Listing]] = {}
        # A long career has many listings, but few that differ in what can tell two people apart.
        self._details: dict[str, dict[object, Listing]] = {}
        self._index = NameIndex()
        for listing in Listing.all_in(facts):
            self.add(listing)

    def add(self, listing: Listing) -> None:
        person = self.person(listing.athlete)
        self._by_person.setdefault(person, []).append(listing)
        self._details.setdefault(person, {})[listing.gender, listing.birth_date] = listing
        self._by_name.setdefault(listing.name, []).append(listing)
        self._index.add(listing.name)

    def person(self, athlete: str) -> str:
        """The id that `athlete` is read as."""
        return self._merges.get(athlete, athlete)

    def listings(self, athlete: str) -> list[Listing]:
        return self._by_person.get(self.person(athlete), [])

    def ids(self) -> set[str]:
        return {*self._by_person, *self._merges}

    def alias_of(self, one: Listing) -> str | None:
        return self._aliases.get((words(one.name), one.federation))

    def named_like(self, name: str) -> Iterator[tuple[Listing, Likeness]]:
        for other, why in self._index.like(name).items():
            for listing in self._by_name[other]:
                yield listing, why

    def candidates_for(
        self, one: Listing, *, strict: bool = False
    ) -> Iterator[tuple[Listing, Likeness]]:
        """Those who may be `one`. With the same name, a different birth date may be a mistake.

        `strict` is for a warning that nobody asked for: nothing on record may tell the two apart,
        and a name that is only similar needs the same federation or birth date.
        """
        for name in self._index.near(one.name) if not one.stand_in else ():
            others = [other for other in self._by_name[name] if not other.stand_in]
            if strict and latin_words(name) != latin_words(one.name):
                others = list(filter(one.agrees_with, others))
            if not (others and (why := likeness(one.name, name))):
                continue
            for other in others:
                is_weak = why == "initials" and not one.agrees_with(other)
                fits = why in SAME_WORDS or not (is_weak or one.contradicts(other))
                if fits and not (strict and self._are_distinct(one, other)):
                    yield other, why

    def _are_distinct(self, one: Listing, other: Listing) -> bool:
        mine, theirs = (
            [a, *self._details.get(self.person(a.athlete), {}).values()] for a in (one, other)
        )
        return any(a.contradicts(b) for a in mine for b in theirs)


def doubles(facts: Facts, listings: Iterable[Listing], *, strict: bool) -> list[Double]:
    """Each of `listings` beside each other id that may be the same person, the likeliest first.

    Two who played in the same event are two people.
    """
    people = People(facts)
    distinct = {(a.athlete, a.name, a.federation, a.gender, a.birth_date): a for a in listings}
    found = [
        (one, other, why)
        for one in distinct.values()
        for other, why in people.candidates_for(one, strict=strict)
        if people.person(one.athlete) != people.person(other.athlete)
    ]
    events = _events_of(facts, {people.person(a.athlete) for pair in found for a in pair[:2]})
    best: dict[frozenset[str], Double] = {}
    for one, other, why in sorted(found, key=_least_doubt):
        mine, theirs = people.person(one.athlete), people.person(other.athlete)
        if events.get(mine, set()).isdisjoint(events.get(theirs, ())):
            best.setdefault(frozenset((mine, theirs)), (one, other, why))
    return list(best.values())


def _least_doubt(double: Double) -> tuple[int, bool]:
    one, other, why = double
    return get_args(Likeness).index(why), one.federation != other.federation


def _events_of(facts: Facts, athletes: Collection[str]) -> dict[str, set[tuple[str, str]]]:
    events: dict[str, set[tuple[str, str]]] = {}
    if athletes:
        entered = lineups(with_merges(facts)).filter(pl.col("athlete").is_in(list(athletes)))
        for athlete, championship, event in entered.select("athlete", KIND, "event").iter_rows():
            events.setdefault(athlete, set()).add((championship, event))
    return events


def likely_doubles(facts: Facts, championship: str) -> pl.DataFrame:
    """For the audit: a championship's athletes who seem to have another id too."""
    own = [one for one in Listing.all_in(facts) if one.championship == championship]
    rows = [
        (championship, one.athlete, other.athlete, why, one.file, other.file, one.line, other.line)
        for one, other, why in doubles(facts, own, strict=True)
    ]
    texts = dict.fromkeys((KIND, "athlete", "other", "likeness", "file", "other_file"), pl.String)
    return pl.DataFrame(rows, {**texts, "line": pl.Int64, "other_line": pl.Int64}, orient="row")


DUPLICATE_COLUMNS = (
    *("athlete", "name", "federation"),
    *("other", "other_name", "other_federation"),
    "likeness",
)


def duplicates(facts: Facts) -> pl.DataFrame:
    """Every pair of ids with alike names, the most alike first."""
    merges, rows = merged_ids(facts), []
    for one, other, why in doubles(facts, Listing.all_in(facts), strict=False):
        first, second = sorted(
            (merges.get(a.athlete, a.athlete), a.name, a.federation) for a in (one, other)
        )
        rows.append((_least_doubt((one, other, why)), *first, *second, why))
    schema = dict.fromkeys(DUPLICATE_COLUMNS, pl.String)
    return pl.DataFrame([row[1:] for row in sorted(rows)], schema, orient="row")
