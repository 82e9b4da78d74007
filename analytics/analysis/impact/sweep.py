"""One setting tried at many values, to find where the top of the list changes."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import polars as pl

from analytics.analysis.impact.comparison import MOVED, TOP, agreement, compare_lists
from analytics.analysis.impact.history import History
from analytics.analysis.impact.proposal import Change, with_setting
from analytics.errors import DominorankError, UnknownNameError
from analytics.language.notice import Notice
from analytics.rulebook.book import SECTIONS, Rulebook
from analytics.rulebook.section import CHOICE

MOST_VALUES = 201

Value = bool | int | Decimal | str

_NUMBER = r"-?[0-9]{1,12}(?:\.[0-9]{1,12})?"
_FORMS = "Write SETTING=FROM:TO:STEP or SETTING=A,B,C, like ranking.participation_bonus=0:50:5."
_NAMES = pl.List(pl.String)
_STEPS: dict[str, pl.DataType | type[pl.DataType]] = {
    "leader": _NAMES,
    "leader_changes": pl.Boolean,
    "top_ten_changes": pl.Boolean,
    "top_ten_in": _NAMES,
    "top_ten_out": _NAMES,
    "moved": pl.Int64,
    "spearman": pl.Float64,
}


@dataclass(frozen=True)
class Sweep:
    """`section.key`, or one `entry` of it if it is a table, at each of `values` in `rulebook`."""

    history: History
    rulebook: Rulebook
    section: str
    key: str
    entry: str | None
    values: tuple[Value, ...]

    def __post_init__(self) -> None:
        for value in self.values:
            self._rulebook_at(value)  # refuses a bad value before any work is done

    @property
    def setting(self) -> str:
        return ".".join(filter(None, [self.section, self.key, self.entry]))

    def _rulebook_at(self, value: Value) -> Rulebook:
        if self.entry is None:
            return with_setting(self.rulebook, self.section, self.key, value)
        table = getattr(getattr(self.rulebook, self.section), self.key)
        return with_setting(self.rulebook, self.section, self.key, {**table, self.entry: value})

    @cached_property
    def _lists(self) -> list[pl.DataFrame]:
        return [self.history.listing(self._rulebook_at(value)).table for value in self.values]

    @cached_property
    def _column(self) -> pl.Series:
        if all(type(value) in (int, Decimal) for value in self.values):
            return pl.Series("value", [float(value) for value in self.values])
        return pl.Series("value", [str(value).lower() for value in self.values])

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row a value. The leader and the top ten are set against the value before it, and
        `moved` and `spearman` against the baseline.
        """
        baseline = self.history.listing(self.history.baseline).table
        rows = []
        for previous, table in zip([self._lists[0], *self._lists], self._lists, strict=False):
            top, earlier = _first(table, TOP), _first(previous, TOP)
            compared = compare_lists(baseline, table)
            rows.append(
                {
                    "leader": [name for _, name in _first(table, 1).values()],
                    "leader_changes": _first(table, 1) != _first(previous, 1),
                    "top_ten_changes": top != earlier,
                    "top_ten_in": [name for one, (_, name) in top.items() if one not in earlier],
                    "top_ten_out": [name for one, (_, name) in earlier.items() if one not in top],
                    "moved": compared.filter(MOVED).height,
                    "spearman": agreement(compared).spearman,
                }
            )
        return pl.DataFrame(rows, schema=_STEPS).insert_column(0, self._column)

    @cached_property
    def notices(self) -> list[Notice]:
        """What a replay of this setting cannot show."""
        before = self.history.applied(self.section, self.key)
        change = Change(self.section, self.key, before, self.values[-1], replayed=True)
        gaps = self.history.gaps([change], self._rulebook_at(self.values[-1]))
        return [*gaps, *([Notice("impact_reorders")] if self.section == "classification" else [])]

    @cached_property
    def places(self) -> pl.DataFrame:
        """A row a value for each athlete who is in the top ten at any of them."""
        rows = pl.concat(
            table.select("athlete", "name", "place", "points").with_columns(value=pl.lit(value))
            for value, table in zip(self._column, self._lists, strict=True)
        )
        return rows.filter(pl.col("place").min().over("athlete") <= TOP)


def _first(table: pl.DataFrame, top: int) -> dict[str, tuple[int, str]]:
    rows = table.filter(pl.col("place") <= top).select("athlete", "place", "name")
    return {athlete: (place, name) for athlete, place, name in rows.iter_rows()}


def read_sweep(text: str, history: History, rulebook: Rulebook) -> Sweep:
    """The sweep that `text` asks for, with every other setting as in `rulebook`."""
    name, _, values = (part.strip() for part in text.partition("="))
    if not values:
        raise DominorankError(f"The sweep '{text}' has no values. {_FORMS}")
    known = _sweepable(history, rulebook)
    if name.partition(".")[0] in set(SECTIONS) - set(history.replayable):
        raise DominorankError(
            f"{name} cannot be replayed, so it cannot be swept. Choose from: {', '.join(known)}."
        )
    if name not in known:
        raise UnknownNameError("setting with a single value called", name, known)
    return Sweep(history, rulebook, *known[name], _values(values))


def _sweepable(history: History, rulebook: Rulebook) -> dict[str, tuple[str, str, str | None]]:
    known: dict[str, tuple[str, str, str | None]] = {}
    for one in rulebook.settings():
        if one.section not in history.replayable or one.basis == CHOICE:
            continue
        if isinstance(one.value, dict):
            known |= {f"{one.name}.{entry}": (one.section, one.key, entry) for entry in one.value}
        elif not isinstance(one.value, tuple):
            known[one.name] = (one.section, one.key, None)
    return known


def _values(text: str) -> tuple[Value, ...]:
    if ":" in text:
        span = re.fullmatch(rf"({_NUMBER}):({_NUMBER})(?::({_NUMBER}))?", text.replace(" ", ""))
        if span is None:
            raise DominorankError(f"'{text}' is not a range of numbers. {_FORMS}")
        first, last, step = map(Decimal, span.groups("1"))
        if step <= 0 or last < first:
            raise DominorankError(f"The range '{text}' must go upwards, in steps above 0.")
        count = min(int((last - first) / step), MOST_VALUES) + 1
        words = [f"{first + index * step:f}" for index in range(count)]
    else:
        words = text.split(",")
    if len(words) > MOST_VALUES:
        raise DominorankError(f"A sweep may try {MOST_VALUES} values at most. Take longer steps.")
    return tuple(dict.fromkeys(_value(word.strip()) for word in words))


def _value(word: str) -> Value:
    if re.fullmatch(_NUMBER, word):
        number = Decimal(word)
        return int(number) if number == int(number) else number
    return {"true": True, "false": False}.get(word, word)
