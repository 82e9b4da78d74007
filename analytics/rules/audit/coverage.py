"""Which of the audit's checks could run on the recorded facts, and why the others could not."""

from typing import NamedTuple

import polars as pl

from analytics.facts.championship import (
    ATHLETES,
    CHAMPIONSHIP,
    ENTRANT_KEY,
    EVENT_KEY,
    PLACES,
    RESULTS,
)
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
from analytics.rules.match import MATCH_KEY


class Check(NamedTuple):
    title: str
    partly: str = ""  # the reason given if it could not look at everything
    needless: str = ""  # the reason given if it applies to nothing


_WITH_RESULTS = N_("Events with match results: {checked} of {of}.")
_NOBODY = N_("No athlete is entered.")
_ONLY_WORLD = N_("It applies only to a world championship.")
_NONE_RECORDED = N_("None is recorded.")

_CHECKS = {
    "events": Check(N_("Every event has results or places")),
    "rounds": Check(
        N_("No round, table or entrant is missing"),
        N_("Events that are classified from match results: {checked} of {of}."),
    ),
    "scores": Check(N_("The scores are possible"), _WITH_RESULTS),
    "forfeits": Check(N_("Cards and forfeits agree"), _WITH_RESULTS),
    "pairings": Check(
        N_("The pairings follow the Swiss system"),
        N_("Events with results by round: {checked} of {of}."),
    ),
    "published": Check(
        N_("The published table agrees with the results"),
        N_("Events with both results and a published table: {checked} of {of}."),
    ),
    "hands": Check(
        N_("The hands add up to the score"), N_("Tables with a hand-by-hand sheet: {checked}.")
    ),
    "age": Check(
        N_("Each athlete is in the right age category"),
        N_("Athletes with a birth date: {checked} of {of}."),
        _NOBODY,
    ),
    "gender": Check(
        N_("Each athlete has the event's gender"),
        N_("Athletes with a recorded gender: {checked} of {of}."),
        N_("Every event is mixed."),
    ),
    "barred": Check(N_("Nobody plays while expelled or suspended"), needless=_NOBODY),
    "people": Check(N_("Nobody is recorded as two athletes"), needless=_NOBODY),
    "nationality": Check(
        N_("A pair or team has one nationality"),
        N_("Events whose pairs or teams have recorded members: {checked} of {of}."),
        N_("It applies only to pairs and teams at a world championship."),
    ),
    "country": Check(
        N_("A change of country has a new nationality"),
        N_("No earlier world championship is stored."),
        _ONLY_WORLD,
    ),
    "transfers": Check(
        N_("A change of federation has a transfer"), N_("No earlier championship is stored.")
    ),
    "limits": Check(N_("Rounds and goal are within the limits"), needless=_ONLY_WORLD),
    "substitutes": Check(N_("Substitutions keep to the rules"), needless=_NONE_RECORDED),
    "cards": Check(N_("The record of sanctions holds together"), needless=_NONE_RECORDED),
    "appeals": Check(N_("Appeals and protests are decided and applied"), needless=_NONE_RECORDED),
}


def coverage(audited: Audited, say: Catalogue) -> pl.DataFrame:
    """A row a `check`, with its `title`, `articles`, findings' `codes`, `status` and `reason`."""
    rows, counts = [], _counts(audited)
    for name, check in _CHECKS.items():
        checked, of = counts[name]
        if not of:
            status, reason = "not_needed", check.needless
        else:
            status = "ran" if checked == of else "partly" if checked else "could_not"
            reason = check.partly
        codes = [code for code in CODES if CODES[code].check == name]
        articles = sorted({CODES[code].article for code in codes}, key=int)
        reason = "" if status == "ran" else say(reason, checked=checked, of=of)
        rows.append((name, say(check.title), articles, codes, status, reason))
    columns = ("check", "title", "articles", "codes", "status", "reason")
    return pl.DataFrame(rows, columns, orient="row")


def _counts(audited: Audited) -> dict[str, tuple[int, int]]:
    """For each check: how many things it could look at, and how many it applies to."""
    facts, archive, events = audited.facts, audited.archive.facts, audited.events
    results = facts[RESULTS]
    played = events.join(results, on=EVENT_KEY, how="semi")
    tables = results.filter(pl.col("incident").is_null().all().over(MATCH_KEY)).unique(MATCH_KEY)
    entered = audited.calculation.members.join(events.select(*EVENT_KEY, "gender"), on=EVENT_KEY)
    level, start = facts[CHAMPIONSHIP].select("level", "start").row(0)
    is_world, earlier = level == "world", archive[CHAMPIONSHIP].filter(pl.col("start") < start)
    of_groups = events.filter(is_world, pl.col("modality") != "individual")

    def having(rows: pl.DataFrame, among: pl.DataFrame = played) -> int:
        return among.join(rows, on=EVENT_KEY, how="semi").height

    def known(members: pl.DataFrame, detail: str) -> tuple[int, int]:
        athletes = set(members["athlete"])
        return len(athletes & set(archive[ATHLETES].drop_nulls(detail)["athlete"])), len(athletes)

    def all_of(count: int) -> tuple[int, int]:
        return count, count

    in_groups = entered.filter(pl.len().over(ENTRANT_KEY) > 1)
    return {
        "events": all_of(events.height),
        "rounds": (played.filter(~pl.col("by_places")).height, events.height),
        "scores": (played.height, events.height),
        "forfeits": (played.height, events.height),
        "pairings": (having(results.drop_nulls("round")), events.height),
        "published": (having(facts[PLACES]), events.height),
        "hands": (tables.join(facts[HANDS], on=TABLE_KEY, how="semi").height, tables.height or 1),
        "age": known(entered, "birth_date"),
        "gender": known(entered.filter(pl.col("gender") != "mixed"), "gender"),
        "barred": all_of(entered.height),
        "people": all_of(entered.height),
        "nationality": (having(in_groups, among=of_groups), of_groups.height),
        "country": ("world" in earlier["level"], is_world),
        "transfers": (earlier.height > 0, 1),
        "limits": all_of(is_world),
        "substitutes": all_of(facts[SUBSTITUTIONS].height),
        "cards": all_of(facts[CARDS].height + facts[DISQUALIFICATIONS].height),
        "appeals": all_of(facts[APPEALS].height + facts[PROTESTS].height),
    }
