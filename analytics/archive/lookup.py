"""Which championship, athlete, federation or club a user means. An unknown one is refused."""

import polars as pl

from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, EVENTS
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids
from analytics.facts.register import BALANCES
from analytics.intake.cells.words import fold
from analytics.language import _
from analytics.rules.athlete_details import athletes_as_of

_MOST_LISTED = 12


def refuse_unknown(facts: Facts, championship: str, event: str | None = None) -> None:
    known = facts[CHAMPIONSHIP]["championship"].to_list()
    if championship not in known:
        raise UnknownNameError("championship", championship, known)
    events = facts[EVENTS].select("championship", "event").rows()
    if event is not None and (championship, event) not in events:
        names = (f"{held}/{other}" for held, other in events if held == championship)
        raise UnknownNameError("event", f"{championship}/{event}", names)


def federation_meant(facts: Facts, given: str) -> str:
    from analytics.intake.cells.federations import federation_code

    known = {*facts[ATHLETES]["federation"], *facts[BALANCES]["federation"]}
    if (code := given if given in known else federation_code(given)) not in known:
        raise UnknownNameError("federation", given, known)
    return code


def club_spellings(facts: Facts, given: str) -> tuple[str, ...]:
    """A club may be stored several times, with other capitals or accents."""
    known = facts[ATHLETES]["club"].drop_nulls().unique()
    if not (spellings := tuple(club for club in known.sort() if fold(club) == fold(given))):
        raise UnknownNameError("club", given, known)
    return spellings


def athlete_meant(facts: Facts, given: str) -> str:
    """The id for an id, a merged id, or a name or part of one that only one athlete has had."""
    athlete = merged_ids(facts).get(given, given)
    known = pl.concat(facts[table].select("athlete", "name") for table in (ATHLETES, BALANCES))
    if athlete in known["athlete"]:
        return athlete
    if known.is_empty():
        raise UnknownNameError("athlete", given, ())
    from analytics.facts.names import likeness, words

    listed: list[tuple[str, str]] = known.unique().rows()
    whole = {one for one, name in listed if words(name) == words(given)}
    found = whole or {one for one, name in listed if set(words(given)) <= set(words(name))}
    if len(found) == 1:
        return found.pop()
    if found:
        fault = _(
            "'{name}' could be {count} athletes. Give the id of the one you mean:",
            name=given,
            count=len(found),
        )
        raise DominorankError(fault + _listing(facts, found))
    alike = {one for one, name in listed if likeness(given, name)}
    cure = (
        _("Did you mean:") if alike else _("Give an id or a name as `dominorank ranking` shows it.")
    )
    fault = _("There is no athlete '{name}'.", name=given)
    raise DominorankError(f"{fault} {cure}{_listing(facts, alike)}")


def _listing(facts: Facts, athletes: set[str]) -> str:
    people = athletes_as_of(facts).select("athlete", "name", "federation").rows()
    lines = [f"\n  {one}  {name} ({code})" for one, name, code in people if one in athletes]
    return "".join(lines[:_MOST_LISTED]) + ("\n  …" if len(lines) > _MOST_LISTED else "")
