"""Which of the audit's checks the recorded facts allow, and what the others lack."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, EVENT_KEY, PLACES, RESULTS
from analytics.facts.committee import (
    APPEALS,
    CARDS,
    DISQUALIFICATIONS,
    HANDS,
    PROTESTS,
    SUBSTITUTIONS,
)
from analytics.language import N_
from analytics.language.catalogue import Catalogue
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.codes import CODES
from analytics.rules.hands import TABLE_KEY

_EVENTS_WITH_RESULTS = N_("Events with match results: {checked} of {of}.")
_ONLY_WORLD = N_("It applies only to a world championship.")
_NONE_RECORDED = N_("None is recorded.")


class Coverage(NamedTuple):
    """A check could look at so many `of` the things that it applies to."""

    check: str
    title: str
    checked: int
    of: int
    partly: str = ""  # says what is counted, where some may be lacking
    needless: str = ""  # says why it may apply to nothing

    @property
    def status(self) -> str:
        if not self.of:
            return "not_needed"
        return "ran" if self.checked == self.of else "partly" if self.checked else "could_not"


def coverage(audited: Audited, say: Catalogue) -> pl.DataFrame:
    """A row a `check`, with its `title`, `articles`, findings' `codes`, `status` and `reason`."""
    rows = [
        {
            "check": one.check,
            "title": say(one.title),
            "articles": sorted(
                {c.article for c in CODES.values() if c.check == one.check}, key=int
            ),
            "codes": [name for name, code in CODES.items() if code.check == one.check],
            "status": one.status,
            "reason": say(one.partly if one.of else one.needless, checked=one.checked, of=one.of)
            if one.status != "ran"
            else "",
        }
        for one in (*_of_results(audited), *_of_athletes(audited), *_of_records(audited))
    ]
    return pl.DataFrame(rows)


def _of_results(audited: Audited) -> Iterator[Coverage]:
    events, results = audited.events, audited.facts[RESULTS]
    played = events.join(results, on=EVENT_KEY, how="semi")
    yield Coverage("events", N_("Every event has results or places"), events.height, events.height)
    deciding = played.filter(~pl.col("by_places")).height
    decided = N_("Events that are classified from match results: {checked} of {of}.")
    yield Coverage(
        "rounds", N_("No round, table or entrant is missing"), deciding, events.height, decided
    )
    for check, title in (
        ("scores", N_("The scores are possible")),
        ("forfeits", N_("Cards and forfeits agree")),
    ):
        yield Coverage(check, title, played.height, events.height, _EVENTS_WITH_RESULTS)
    yield Coverage(
        "pairings",
        N_("The pairings follow the Swiss system"),
        played.join(results.drop_nulls("round"), on=EVENT_KEY, how="semi").height,
        events.height,
        N_("Events with results by round: {checked} of {of}."),
    )
    yield Coverage(
        "published",
        N_("The published table agrees with the results"),
        played.join(audited.facts[PLACES], on=EVENT_KEY, how="semi").height,
        events.height,
        N_("Events with both results and a published table: {checked} of {of}."),
    )
    tables = results.filter(pl.col("incident").is_null().all().over(*EVENT_KEY, "match")).unique(
        [*EVENT_KEY, "match"]
    )
    yield Coverage(
        "hands",
        N_("The hands add up to the score"),
        tables.join(audited.facts[HANDS], on=TABLE_KEY, how="semi").height,
        max(tables.height, 1),
        N_("Tables with a hand-by-hand sheet: {checked}."),
    )


def _of_athletes(audited: Audited) -> Iterator[Coverage]:
    facts = audited.archive.facts
    entered = audited.calculation.members.join(
        audited.events.select(*EVENT_KEY, "gender"), on=EVENT_KEY
    )

    def known(members: pl.DataFrame, detail: str) -> tuple[int, int]:
        athletes = set(members["athlete"])
        return len(athletes & set(facts[ATHLETES].drop_nulls(detail)["athlete"])), len(athletes)

    nobody = N_("No athlete is entered.")
    yield Coverage(
        "age",
        N_("Each athlete is in the right age category"),
        *known(entered, "birth_date"),
        N_("Athletes with a birth date: {checked} of {of}."),
        nobody,
    )
    yield Coverage(
        "gender",
        N_("Each athlete has the event's gender"),
        *known(entered.filter(pl.col("gender") != "mixed"), "gender"),
        N_("Athletes with a recorded gender: {checked} of {of}."),
        N_("Every event is mixed."),
    )
    yield Coverage(
        "barred",
        N_("Nobody plays while expelled or suspended"),
        entered.height,
        entered.height,
        needless=nobody,
    )
    yield Coverage(
        "people",
        N_("Nobody is recorded as two athletes"),
        entered.height,
        entered.height,
        needless=nobody,
    )

    level, start = audited.facts[CHAMPIONSHIP].select("level", "start").row(0)
    is_world, earlier = level == "world", facts[CHAMPIONSHIP].filter(pl.col("start") < start)
    groups = audited.events.filter(is_world, pl.col("modality") != "individual")
    listed = groups.join(
        entered.filter(pl.len().over(*EVENT_KEY, "entrant") > 1), on=EVENT_KEY, how="semi"
    )
    yield Coverage(
        "nationality",
        N_("A pair or team has one nationality"),
        listed.height,
        groups.height,
        N_("Events whose pairs or teams have recorded members: {checked} of {of}."),
        N_("It applies only to pairs and teams at a world championship."),
    )
    yield Coverage(
        "country",
        N_("A change of country has a new nationality"),
        "world" in earlier["level"],
        is_world,
        N_("No earlier world championship is stored."),
        _ONLY_WORLD,
    )
    yield Coverage(
        "transfers",
        N_("A change of federation has a transfer"),
        earlier.height > 0,
        1,
        N_("No earlier championship is stored."),
    )
    yield Coverage(
        "limits",
        N_("Rounds and goal are within the limits"),
        is_world,
        is_world,
        needless=_ONLY_WORLD,
    )


def _of_records(audited: Audited) -> Iterator[Coverage]:
    for check, title, tables in (
        ("substitutes", N_("Substitutions keep to the rules"), [SUBSTITUTIONS]),
        ("cards", N_("The record of sanctions holds together"), [CARDS, DISQUALIFICATIONS]),
        ("appeals", N_("Appeals and protests are decided and applied"), [APPEALS, PROTESTS]),
    ):
        rows = sum(audited.facts[table].height for table in tables)
        yield Coverage(check, title, rows, rows, needless=_NONE_RECORDED)
