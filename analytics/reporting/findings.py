"""The audit's findings in words: where, what is wrong, and what would resolve it."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.errors import Problem
from analytics.language import N_, current_language, plural
from analytics.language.catalogue import Catalogue, catalogue
from analytics.rules.audit.codes import BLOCKING, CODES, NOTE, WARNING

_MOST_LISTED = 12
_WORDED = dict.fromkeys(("where", "finding", "cure", "rows"), pl.String)
_COUNTS = {
    BLOCKING: plural("one blocking finding", "{count} blocking findings"),
    WARNING: plural("one warning", "{count} warnings"),
    NOTE: plural("one note", "{count} notes"),
}
_PLACES = {"round": N_("round {at}"), "table": N_("table {at}"), "hand": N_("hand {at}")}
_DEPARTURES = {
    "byes": N_("who had a bye"),
    "halves": N_("who met whom"),
    "countries": N_("partners of one country in round 1"),
    "last_table": N_("the table of a leader who could not be caught"),
}
# The values that are codes, each with its kind of word.
_CODED = {"category": "category", "own_category": "category", "gender": "gender"}


class AuditFindings:
    """A championship's audit in words: its `rows`, its `verdict`, and the results' `finality`.

    >>> from analytics import sample_archive
    >>> AuditFindings(sample_archive(), "world-2022", catalogue("en")).finality[:24]
    'The time to appeal ended'
    """

    def __init__(
        self, archive: Archive, championship: str, say: Catalogue, *, as_of: Day = None
    ) -> None:
        self.rows = worded(archive.audit(championship, as_of=as_of), say)
        self.verdict = _verdict(self.rows, say)
        self.finality = _finality(archive.finality(championship, as_of=as_of), say)


def worded(findings: pl.DataFrame, say: Catalogue) -> pl.DataFrame:
    """`Archive.audit`'s frame with `where`, `finding`, `cure` and the `rows` concerned."""
    words = [_words(finding, say) for finding in findings.iter_rows(named=True)]
    return findings.hstack(pl.DataFrame(words, _WORDED, orient="row"))


def as_problems(findings: pl.DataFrame, lang: str | None = None) -> list[Problem]:
    """Findings in the form of an import's warnings."""
    return [
        Problem(
            f"{row['championship']}/{row['where']}: {row['finding']}",
            row["cure"],
            row["file"] or "",
            tuple(row["lines"]),
        )
        for row in worded(findings, catalogue(lang or current_language())).iter_rows(named=True)
    ]


def _verdict(findings: pl.DataFrame, say: Catalogue) -> str:
    """How many findings there are of each severity, and whether publication is blocked."""
    if findings.is_empty():
        return say("The audit found nothing.")
    counts = {severity: (findings["severity"] == severity).sum() for severity in _COUNTS}
    parts = [say.plural(*_COUNTS[name], int(count)) for name, count in counts.items() if count]
    if counts[BLOCKING]:
        return say(
            "The audit found {counts}. The results cannot be published as final.", counts=parts
        )
    return say("The audit found {counts}. Nothing blocks publication.", counts=parts)


def _finality(finality: pl.DataFrame, say: Catalogue) -> str:
    """Why the results are provisional or final, from `Archive.finality`'s one row."""
    row = finality.row(0, named=True)
    waiting = row["open_appeals"] + row["open_protests"]
    if row["declared_final"]:
        return say("The board declared the results final from {day}.", day=row["declared_final"])
    if waiting:
        return say.plural(
            "The results are provisional: one appeal or protest is open.",
            "The results are provisional: {count} appeals or protests are open.",
            waiting,
        )
    if row["status"] == "provisional":
        return say(
            "The results are provisional: sanctions may be appealed until {day}.",
            day=row["appeals_until"],
        )
    return say(
        "The time to appeal ended on {day}, and no appeal or protest is open.",
        day=row["appeals_until"],
    )


def _words(finding: Mapping[str, Any], say: Catalogue) -> tuple[str, str, str, str]:
    given = json.loads(finding["values"])
    values = {name: _value(name, value, say) for name, value in given.items()}
    place = [say(text, at=given[name]) for name, text in _PLACES.items() if name in given]
    if rounds := given.get("rounds"):
        place = [say(N_("rounds {at}") if rounds[1:] else _PLACES["round"], at=values["rounds"])]
    *_, what, cure = CODES[finding["code"]]
    return (
        ", ".join(filter(None, [finding["event"], *place])),
        say(what, **values) if isinstance(what, str) else say.plural(*what, **given),
        say(cure, **values),
        _rows(finding, say),
    )


def _value(name: str, value: Any, say: Catalogue) -> object:
    if name.endswith("_day"):
        return date.fromisoformat(value)
    if name in _CODED:
        return say.word(_CODED[name], value)
    if name == "reasons":
        return [say(_DEPARTURES[reason]) for reason in value]
    if name == "differences":
        return "; ".join(_difference(say, **difference) for difference in value)
    if isinstance(value, list) and len(value) > _MOST_LISTED + 1:
        return [*value[:_MOST_LISTED], say("{count} more", count=len(value) - _MOST_LISTED)]
    return value


def _difference(say: Catalogue, figure: str, published: int | None, calculated: int | None) -> str:
    nothing = say("not given")
    return say(
        "{figure} {published} in the table, {calculated} by the results",
        figure=say.column(figure).label.lower(),
        published=nothing if published is None else published,
        calculated=nothing if calculated is None else calculated,
    )


def _rows(finding: Mapping[str, Any], say: Catalogue) -> str:
    lines = {finding["file"]: finding["lines"]} if finding["file"] else {}
    for source in finding["other_rows"]:
        file, _, line = source.rpartition(":")
        lines.setdefault(file, []).append(int(line))
    return "; ".join(", ".join([file, *_runs(numbers, say)]) for file, numbers in lines.items())


def _runs(lines: Sequence[int], say: Catalogue) -> list[str]:
    """Every line by number, except that a run longer than one table's rows gives just its ends."""
    texts = []
    for _, run in groupby(enumerate(lines), lambda numbered: numbered[1] - numbered[0]):
        numbers = [str(line) for _, line in run]
        if len(numbers) > 4:
            texts.append(say("line {first} to line {last}", first=numbers[0], last=numbers[-1]))
        else:
            texts += [say("line {line}", line=number) for number in numbers]
    return texts
