"""The audit's findings in words: where, what is wrong, and what would resolve it."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

import polars as pl

from analytics.errors import Problem
from analytics.language.catalogue import Catalogue, catalogue
from analytics.rules.audit.finding import BLOCKING, SEVERITIES

_MOST_LISTED = 12
_WORDED = dict.fromkeys(("where", "finding", "cure", "rows"), pl.String)
# The values that are codes, each with the prefix of its words in the catalogue.
_CODED = {"category": "category", "own_category": "category", "gender": "gender"}


def worded(findings: pl.DataFrame, say: Catalogue) -> pl.DataFrame:
    """`Archive.audit`'s frame with `where`, `finding`, `cure` and the `rows` concerned."""
    words = [_words(finding, say) for finding in findings.iter_rows(named=True)]
    return findings.hstack(pl.DataFrame(words, _WORDED, orient="row"))


def as_problems(findings: pl.DataFrame, lang: str = "en") -> list[Problem]:
    """Findings in the form of an import's warnings."""
    return [
        Problem(
            f"{row['championship']}/{row['where']}: {row['finding']}",
            row["cure"],
            row["file"] or "",
            tuple(row["lines"]),
        )
        for row in worded(findings, catalogue(lang)).iter_rows(named=True)
    ]


def verdict(findings: pl.DataFrame, say: Catalogue) -> str:
    """How many findings there are of each severity, and whether publication is blocked."""
    if findings.is_empty():
        return say("audit.clean")
    counts = {severity: (findings["severity"] == severity).sum() for severity in SEVERITIES}
    parts = [say(f"audit.count.{name}", count=count) for name, count in counts.items() if count]
    return say("audit.blocked" if counts[BLOCKING] else "audit.not_blocked", counts=parts)


def finality_sentence(finality: pl.DataFrame, say: Catalogue) -> str:
    """Why the results are provisional or final, from `Archive.finality`'s one row."""
    row = finality.row(0, named=True)
    waiting = row["open_appeals"] + row["open_protests"]
    if row["declared_final"]:
        return say("finality.declared", day=row["declared_final"])
    if waiting:
        return say("finality.waiting", count=waiting)
    return say(f"finality.{row['status']}", day=row["appeals_until"])


def _words(finding: Mapping[str, Any], say: Catalogue) -> tuple[str, str, str, str]:
    given = json.loads(finding["values"])
    values = {name: _value(name, value, say) for name, value in given.items()}
    place = [
        say(f"audit.at.{name}", count=len(given[name]) if name == "rounds" else 1, at=values[name])
        for name in ("rounds", "round", "table", "hand")
        if given.get(name) not in (None, [])
    ]
    key = f"finding.{finding['code']}"
    return (
        ", ".join(filter(None, [finding["event"], *place])),
        say(f"{key}.what", **values),
        say(f"{key}.cure", **values),
        _rows(finding, say),
    )


def _value(name: str, value: Any, say: Catalogue) -> object:
    if name.endswith("_day"):
        return date.fromisoformat(value)
    if name in _CODED:
        return say(f"{_CODED[name]}.{value}")
    if name == "reasons":
        return [say(f"audit.reason.{reason}") for reason in value]
    if name == "differences":
        return "; ".join(_difference(say, **difference) for difference in value)
    if isinstance(value, list) and len(value) > _MOST_LISTED + 1:
        return [*value[:_MOST_LISTED], say("audit.more", count=len(value) - _MOST_LISTED)]
    return value


def _difference(say: Catalogue, figure: str, published: int | None, calculated: int | None) -> str:
    nothing = say("audit.no_figure")
    return say(
        "audit.difference",
        figure=say(f"column.{figure}").lower(),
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
            texts.append(say("audit.lines", first=numbers[0], last=numbers[-1]))
        else:
            texts += [say("audit.line", line=number) for number in numbers]
    return texts
