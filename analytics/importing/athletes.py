"""Joining two records of one person, and withholding a name. No championship's rows change."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

import polars as pl

from analytics.errors import DominorankError, Problem, UnknownNameError, suggestion
from analytics.facts import register
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids
from analytics.facts.names import likeness
from analytics.facts.register import MERGES, WITHHELD
from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.importing.change import Change, make_change, register_change
from analytics.intake.context import Intake
from analytics.intake.layouts.tables import read_table
from analytics.intake.options import ReadOptions
from analytics.language import _
from analytics.rulebook.loading import Rules
from analytics.rules.people import DUPLICATE_COLUMNS, People
from analytics.shipped import PathLike
from analytics.store.store import Store

# What `athletes duplicates` prints, once someone has said which pairs to merge.
REVIEWED_PAIRS = FactTable(
    "list",
    "pairs",
    (
        *(FactColumn(n, Kind.TEXT, required=n in ("athlete", "other")) for n in DUPLICATE_COLUMNS),
        FactColumn("merge", Kind.FLAG, default=False),
    ),
)


def as_merges(merges: Mapping[str, str]) -> pl.DataFrame:
    """Rows of the register for each duplicate id and the id that it is read as."""
    rows = [(register.ID, *pair) for pair in merges.items()]
    return MERGES.conform(pl.DataFrame(rows, [register.KIND, "duplicate", "athlete"], orient="row"))


def merge_athletes(
    athlete: str,
    duplicate: str,
    *,
    reason: str | None = None,
    store: PathLike | None = None,
    rules: Rules = None,
    check_only: bool = False,
) -> Change:
    """From now on, reads `duplicate` as `athlete`.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> size = Path("new.csv").write_text("id,name,points\\n8,A. Gil,900")
    >>> change = take_over("new.csv", date="2025-12-31", federation="VEN", same={"A. Gil": "new"})
    >>> merge_athletes("7", "8").revision
    3
    """

    def plan(target: Store, latest: int) -> Change:
        stored = target.facts(latest)
        people = People(stored)
        kept, dropped = (_person(given, people) for given in (athlete, duplicate))
        if kept == dropped:
            fault = _("{athlete} and {duplicate} are one athlete already.")
            raise DominorankError(fault.format(athlete=athlete, duplicate=duplicate))
        rows = pl.concat([stored[MERGES], as_merges({dropped: kept})])
        doubts = _doubts(people, kept, dropped)
        return Change(stored, [register_change(stored, {MERGES: rows})], rules, doubts)

    default = _("{duplicate} is the same person as {athlete}", duplicate=duplicate, athlete=athlete)
    return make_change(store, plan, action="merge", reason=reason or default, check_only=check_only)


def merge_reviewed(
    path: PathLike,
    *,
    reason: str | None = None,
    store: PathLike | None = None,
    rules: Rules = None,
    options: ReadOptions | None = None,
    check_only: bool = False,
) -> Change:
    """Reads `other` as `athlete` for each row of a file whose `merge` says yes, in one revision.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> size = Path("new.csv").write_text("id,name,points\\n8,Ana G.,900")
    >>> change = take_over("new.csv", date="2025-12-31", federation="VEN", same={"Ana G.": "new"})
    >>> size = Path("pairs.csv").write_text("athlete,other,merge\\n7,8,yes")
    >>> merge_reviewed("pairs.csv").rows().select("row", "values").rows()
    [('duplicate 8', 'athlete 7')]
    """
    intake = Intake(options or ReadOptions())
    pairs = read_table(Path(path), REVIEWED_PAIRS, intake).filter("merge")
    if pairs.is_empty() and not intake.problems:
        cure = _("Write yes in a column `merge` beside each pair that is one person.")
        intake.refuse(_("No pair is marked to be merged."), cure, str(path))
    intake.raise_problems()
    sources = intake.take_sources()

    def plan(target: Store, latest: int) -> Change:
        stored = target.facts(latest)
        people, rows, doubts = People(stored), stored[MERGES], list(intake.warnings)
        for pair in pairs.to_dicts():
            ids, where = (pair["athlete"], pair["other"]), (pair["file"], (pair["line"],))
            for unknown in (one for one in ids if not people.listings(one)):
                fault = _("There is no athlete '{athlete}'.", athlete=unknown)
                intake.refuse(fault, suggestion(unknown, people.ids(), most_listed=3), *where)
            merged = merged_ids(Facts({MERGES: rows}))
            kept, dropped = (merged.get(one, one) for one in ids)
            if kept != dropped and not intake.problems:
                rows = pl.concat([rows, as_merges({dropped: kept})])
                doubts += [Problem(d.fault, d.cure, *where) for d in _doubts(people, *ids)]
        intake.raise_problems()
        return Change(stored, [register_change(stored, {MERGES: rows}, sources)], rules, doubts)

    default = _("Records of one person were joined")
    return make_change(store, plan, action="merge", reason=reason or default, check_only=check_only)


def _doubts(people: People, athlete: str, duplicate: str) -> list[Problem]:
    pairs = list(product(people.listings(athlete), people.listings(duplicate)))
    clashes = [(one, other) for one, other in pairs if one.contradicts(other)]
    if not clashes and any(likeness(one.name, other.name) for one, other in pairs):
        return []
    one, other = (clashes or pairs)[-1]
    fault = _("{one} and {other} differ in name.")
    if clashes:
        fault = _("{one} and {other} differ in gender or birth date.")
    cure = _("If they are two people, run `dominorank athletes unmerge {athlete}`.")
    return [Problem(fault.format(one=one, other=other), cure.format(athlete=duplicate))]


def unmerge_athlete(
    duplicate: str,
    *,
    reason: str | None = None,
    store: PathLike | None = None,
    rules: Rules = None,
    check_only: bool = False,
) -> Change:
    """Gives `duplicate` back the results that were entered under its id.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> size = Path("new.csv").write_text("id,name,points\\n8,Luz Paz,900")
    >>> change = take_over("new.csv", date="2025-12-31", federation="VEN")
    >>> merge_athletes("7", "8").revision, unmerge_athlete("8").revision
    (3, 4)
    """

    def plan(target: Store, latest: int) -> Change:
        stored = target.facts(latest)
        if duplicate not in (merged := stored[MERGES]["duplicate"]):
            fault = _("'{athlete}' is not an id that was merged away.", athlete=duplicate)
            raise DominorankError(f"{fault} {suggestion(duplicate, merged)}".strip())
        rows = stored[MERGES].filter(merged != duplicate)
        return Change(stored, [register_change(stored, {MERGES: rows})], rules)

    default = _("{athlete} is a person apart", athlete=duplicate)
    return make_change(
        store, plan, action="unmerge", reason=reason or default, check_only=check_only
    )


def withhold_athlete(
    athlete: str,
    *,
    undo: bool = False,
    reason: str | None = None,
    store: PathLike | None = None,
    check_only: bool = False,
) -> Change:
    """Leaves an athlete's name out of whatever is published from now on; `undo` puts it back.

    Their place stays. Releases that were made before are not changed.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> withhold_athlete("7").revision, withhold_athlete("7", undo=True).revision
    (2, 3)
    """

    def plan(target: Store, latest: int) -> Change:
        stored = target.facts(latest)
        people, rows = People(stored), stored[WITHHELD]
        # Lists that were published may still name someone whose results have since been withdrawn.
        was_stored = athlete in target.athlete_ids()
        person = people.person(athlete) if was_stored else _person(athlete, people)
        is_own = pl.col("athlete").replace(merged_ids(stored)) == person
        if undo:
            rows = rows.filter(~is_own)
        elif rows.filter(is_own).is_empty():
            row = pl.DataFrame({register.KIND: register.ID, "athlete": athlete})
            rows = pl.concat([rows, WITHHELD.conform(row)])
        return Change(stored, [register_change(stored, {WITHHELD: rows})], rules=None)

    # Reasons are published, so this one names nobody.
    default = _("An athlete's name is shown again") if undo else _("An athlete's name is withheld")
    action = "disclose" if undo else "withhold"
    return make_change(store, plan, action=action, reason=reason or default, check_only=check_only)


def _person(athlete: str, people: People) -> str:
    if not people.listings(athlete):
        raise UnknownNameError("athlete", athlete, people.ids())
    return people.person(athlete)
