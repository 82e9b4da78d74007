"""One setting tried at many values, to find where the top of the list changes."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any

import polars as pl

from analytics.analysis.impact.comparison import MOVED, SPEARMAN, TOP
from analytics.analysis.impact.history import History
from analytics.analysis.impact.proposal import SettingChange
from analytics.arguments import as_date
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.championship import MODALITIES
from analytics.language import N_, _
from analytics.language.catalogue import Notice
from analytics.rulebook.book import SECTIONS, Rulebook
from analytics.rulebook.loading import overlaid
from analytics.rulebook.section import CHOICE, Section

MOST_VALUES = 201

Value = bool | int | Decimal | str

_NUMBER = r"-?[0-9]{1,12}(?:\.[0-9]{1,12})?"
_FORMS = N_("Write SETTING=FROM:TO:STEP or SETTING=A,B,C, like ranking.participation_bonus=0:50:5.")
_IN_EDITION = re.compile(r"ranking\.editions\.([0-9]{4}-[0-9]{2}-[0-9]{2})\.(.+)")
_REORDERS = N_(
    "A change to the classification also reorders the table between rounds, and rounds are paired"
    " from that table. Other pairings could have given other results."
)
_NAMES = pl.List(pl.String)
_STEPS: dict[str, pl.DataType | type[pl.DataType]] = {
    "leader": _NAMES,
    "leader_changes": pl.Boolean,
    "top_ten_changes": pl.Boolean,
    "top_ten_in": _NAMES,
    "top_ten_out": _NAMES,
}


@dataclass(frozen=True)
class Sweep:
    """`section.key`, or the `part` of it that is one entry or step, at each of `values`.

    With `since`, it changes only from that day. Every other setting is as in `rulebook`.
    """

    history: History
    rulebook: Rulebook
    setting: str
    section: str
    key: str
    part: tuple[str, ...]
    since: date | None
    values: tuple[Value, ...]

    def __post_init__(self) -> None:
        _checked = self._rulebooks  # refuses a bad value before any work is done

    def _change(self, value: Value, since: date | None) -> SettingChange:
        current = _in_force(self.rulebook, self.section, since).model_dump(include={self.key})
        after = _replaced(current[self.key], self.part, value)
        before = self.history.applied(self.section, self.key, since)
        return SettingChange(self.section, self.key, before, after, True, since)

    @cached_property
    def _rulebooks(self) -> list[Rulebook]:
        # A later edition may have its own table. Only the swept part of that table changes.
        later = [
            one.start
            for one in self.rulebook.ranking.editions
            if self.part and self.key in one.changes and one.start > (self.since or date.min)
        ]
        days = (self.since, *later)
        return [
            overlaid(self.rulebook, [self._change(value, day).overlay for day in days])
            for value in self.values
        ]

    @cached_property
    def _lists(self) -> list[pl.DataFrame]:
        # Each list is too small for polars to keep every core busy.
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(self.history.places, self._rulebooks))

    @cached_property
    def _column(self) -> pl.Series:
        if all(type(value) in (int, Decimal) for value in self.values):
            return pl.Series("value", [float(value) for value in self.values])
        return pl.Series("value", [str(value).lower() for value in self.values])

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row a value. The leader and the top ten are compared with the value before, and
        `moved` and `spearman` with the baseline.
        """
        tops = [_top_ten(table) for table in self._lists]
        rows = [_step(*both) for both in pairwise([tops[0], *tops])]
        steps = pl.DataFrame(rows, schema=_STEPS).insert_column(0, self._column)
        baseline = self.history.listing(self.history.baseline).table
        turns = pl.select(turn=pl.int_range(len(self._lists), dtype=pl.Int32))
        before = turns.join(baseline.select("athlete", place_before="place"), how="cross")
        after = pl.concat(
            table.lazy().select("athlete", turn=turn, place_after="place")
            for turn, table in enumerate(self._lists)
        )
        compared = (
            before.lazy()
            .join(after, on=["turn", "athlete"], how="full", coalesce=True)
            .group_by("turn")
            .agg(moved=MOVED.sum().cast(pl.Int64), spearman=SPEARMAN)
            .collect()
        )
        in_turn = turns.join(compared, on="turn", how="left", maintain_order="left")
        return steps.hstack(in_turn.select(pl.col("moved").fill_null(0), "spearman"))

    @cached_property
    def notices(self) -> list[Notice]:
        """What a replay of this setting cannot show."""
        gaps = self.history.gaps([self._change(self.values[-1], self.since)], self._rulebooks[-1])
        reorders = [Notice("impact_reorders", text=_REORDERS)] * (self.section == "classification")
        return [*self.warnings, *gaps, *reorders]

    @cached_property
    def warnings(self) -> list[Notice]:
        """Whether the setting applies to nothing stored. Then the sweep proves nothing."""
        return self.history.without_effect([self._change(one, self.since) for one in self.values])

    @cached_property
    def places(self) -> pl.DataFrame:
        """A row a value for each athlete who is in the top ten at any of them."""
        rows = pl.concat(
            table.with_columns(value=pl.lit(value))
            for value, table in zip(self._column, self._lists, strict=True)
        )
        return rows.filter(pl.col("place").min().over("athlete") <= TOP)


def _in_force(rulebook: Rulebook, section: str, day: date | None) -> Section:
    return rulebook.ranking.on(day) if section == "ranking" else getattr(rulebook, section)


def _step(earlier: dict[str, tuple[int, str]], top: dict[str, tuple[int, str]]) -> dict[str, Any]:
    leaders, earlier_leaders = (
        {one: name for one, (place, name) in first.items() if place == 1}
        for first in (top, earlier)
    )
    return {
        "leader": list(leaders.values()),
        "leader_changes": leaders != earlier_leaders,
        "top_ten_changes": top != earlier,
        "top_ten_in": [name for one, (_, name) in top.items() if one not in earlier],
        "top_ten_out": [name for one, (_, name) in earlier.items() if one not in top],
    }


def _top_ten(table: pl.DataFrame) -> dict[str, tuple[int, str]]:
    rows = takewhile(lambda row: row["place"] <= TOP, table.iter_rows(named=True, buffer_size=20))
    return {row["athlete"]: (row["place"], row["name"]) for row in rows}


def _replaced(whole: Any, part: tuple[str, ...], value: Value) -> Any:
    """A list's items count from 1. A list of words is written as `wins+countback`."""
    if not part:
        return (
            [word for word in str(value).split("+") if word] if isinstance(whole, tuple) else value
        )
    if isinstance(whole, dict):
        return whole | {part[0]: _replaced(whole.get(part[0]), part[1:], value)}
    return [
        _replaced(item, part[1:], value) if str(nth) == part[0] else item
        for nth, item in enumerate(whole or (), 1)
    ]


def read_sweep(text: str, history: History, rulebook: Rulebook) -> Sweep:
    """The sweep that `text` asks for, with every other setting as in `rulebook`."""
    setting, _equals, values = (part.strip() for part in text.partition("="))
    if not values:
        raise DominorankError(
            f"{_('The sweep {text} has no values.', text=repr(text))} {_(_FORMS)}"
        )
    name, since = setting, None
    if dated := _IN_EDITION.fullmatch(setting):
        name, since = f"ranking.{dated[2]}", as_date(dated[1])
    known = {".".join(path): path for path in _sweepable(history, rulebook, since)}
    if name.partition(".")[0] in set(SECTIONS) - set(history.replayable):
        raise DominorankError(
            _(
                "{setting} cannot be replayed, so it cannot be swept."
                " Choose a setting of: {sections}.",
                setting=name,
                sections=", ".join(history.replayable),
            )
        )
    if name not in known:
        raise UnknownNameError("setting with a single value called", name, known)
    section, key, *part = known[name]
    return Sweep(history, rulebook, setting, section, key, tuple(part), since, _values(values))


def _sweepable(
    history: History, rulebook: Rulebook, since: date | None
) -> Iterator[tuple[str, ...]]:
    levels = set(history.held["level"])
    unset = {"level_weight": levels, "best_per_level": levels}
    unset |= {"modality_weight": {*MODALITIES}, "best_per_modality": {*MODALITIES}}
    for section in history.replayable:
        settings = _in_force(rulebook, section, since)
        for key, value in settings.model_dump().items():
            if key in ("criteria", "tie_breaks"):
                yield section, key
            elif settings.basis(key) != CHOICE:
                yield from _single_values((section, key), value)
                yield from ((section, key, entry) for entry in sorted(unset.get(key, ())))


def _single_values(path: tuple[str, ...], value: object) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict | tuple):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _single_values((*path, str(name)), item)
    else:
        yield path


def _values(text: str) -> tuple[Value, ...]:
    if ":" in text:
        span = re.fullmatch(rf"({_NUMBER}):({_NUMBER})(?::({_NUMBER}))?", text.replace(" ", ""))
        if span is None:
            raise DominorankError(
                f"{_('{text} is not a range of numbers.', text=repr(text))} {_(_FORMS)}"
            )
        first, last, step = map(Decimal, span.groups("1"))
        if step <= 0 or last < first:
            raise DominorankError(
                _("The range '{text}' must go upwards, in steps above 0.", text=text)
            )
        count = min(int((last - first) / step), MOST_VALUES) + 1
        words = [f"{first + index * step:f}" for index in range(count)]
    else:
        words = text.split(",")
    if len(words) > MOST_VALUES:
        raise DominorankError(
            _("A sweep may try {most} values at most. Take longer steps.", most=MOST_VALUES)
        )
    return tuple(dict.fromkeys(_value(word.strip()) for word in words))


def _value(word: str) -> Value:
    if re.fullmatch(_NUMBER, word):
        number = Decimal(word)
        return int(number) if number == int(number) else number
    return {"true": True, "false": False}.get(word, word)
