"""Draws a week's bracket: side by side for a desk and for paper, and stacked for a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import polars as pl

from analytics.challenge.frames import discreet
from analytics.facts.challenge import SEATS
from analytics.language import N_
from analytics.language.catalogue import Catalogue
from analytics.reporting.charts import BLUE, BRONZE, GOLD, GREY, INK, MUTED, SILVER, THEME
from analytics.reporting.exhibits import Figure

_BOX, _PHONE_BOX, _GAP = 196, 330, 30
_TOP, _HEAD, _ROW, _BELOW = 28, 19, 20, 12
_PITCH = _HEAD + SEATS * _ROW + _BELOW
# What fits a sheet of paper.
_MOST_ACROSS, _MOST_DOWN = 4, 8
_MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
_THROUGH = "#E6F1F8"
_MARKS = {
    "quit": N_("quit"),
    "disconnected": N_("cut off"),
    "late": N_("late"),
    "forfeit": N_("forfeit"),
    "draw": N_("draw"),
}

Row = dict[str, Any]


@dataclass(frozen=True)
class _Stack:
    heading: str
    tables: Sequence[Sequence[Row]]


def bracket_figures(bracket: pl.DataFrame, say: Catalogue) -> list[Figure]:
    """Draws `Series.bracket`: the last rounds as one tree, after any sheets of early rounds.

    >>> from analytics import Series, import_files
    >>> from analytics.reporting import catalogue
    >>> from analytics.shipped import shipped
    >>> stored = import_files(shipped("data") / "challenge", store="weeks.duckdb", rules="dcs")
    >>> bracket_figures(Series("weeks.duckdb").bracket(), catalogue())[-1].svg[:4]
    '<svg'
    """
    rounds = list(_rounds(discreet(bracket), say))
    tree: list[_Stack] = []
    while rounds and len(tree) < _MOST_ACROSS and len(rounds[-1].tables) <= _MOST_DOWN:
        tree.insert(0, rounds.pop())
    sheets = [*(sheet for round in rounds for sheet in _sheets(round)), *([tree] if tree else [])]
    return [
        Figure(
            _side_by_side(columns, say, is_tree=columns is tree),
            say(
                "The tables of each round, with every score and who went through. The list of"
                " tables gives the same results."
            ),
            note=say(
                "Players in bold went through. “Draw” marks who came out ahead in a draw"
                " between level scores."
            )
            if columns is sheets[-1]
            else "",
            phone_svg=_stacked(columns, say),
        )
        for columns in sheets
    ]


def _rounds(bracket: pl.DataFrame, say: Catalogue) -> Iterator[_Stack]:
    for rows in bracket.drop_nulls("table").partition_by("round"):
        word = N_("The final") if rows["final"][0] else N_("Round {round}")
        in_order = rows.sort("table", "position", "seat", nulls_last=True)
        tables = [table.to_dicts() for table in in_order.partition_by("table")]
        yield _Stack(say(word, round=rows["round"][0]), tables)


def _sheets(round: _Stack) -> Iterator[list[_Stack]]:
    for start in range(0, len(round.tables), _MOST_ACROSS * _MOST_DOWN):
        tables = round.tables[start : start + _MOST_ACROSS * _MOST_DOWN]
        down = -(-len(tables) // _MOST_ACROSS)
        yield [
            _Stack("" if first else round.heading, tables[first : first + down])
            for first in range(0, len(tables), down)
        ]


def _side_by_side(columns: Sequence[_Stack], say: Catalogue, *, is_tree: bool) -> str:
    height = _PITCH * max(len(column.tables) for column in columns)
    lines, boxes = [], []
    came_from: dict[str, int] = {}
    for index, column in enumerate(columns):
        x = index * (_BOX + _GAP)
        rows_at: dict[str, int] = {}
        # Byes go to the top of the next round, so a round with byes stands at the foot.
        feeds_more = any(len(later.tables) > len(column.tables) for later in columns[index:])
        room = height // len(column.tables) if is_tree and not feeds_more else _PITCH
        top = _TOP + (height - room * len(column.tables) if is_tree else 0)
        boxes.append(_text(x, 16, column.heading, size=14, bold=True))
        for number, rows in enumerate(column.tables):
            y = top + number * room + (room - _PITCH) // 2
            boxes += _box(x, y, _BOX, rows, say)
            rows_at |= {r["member"]: y + _HEAD + n * _ROW + _ROW // 2 for n, r in enumerate(rows)}
        lines += [_line(x, came_from[who], y) for who, y in rows_at.items() if who in came_from]
        came_from = rows_at
    return _svg(len(columns) * (_BOX + _GAP) - _GAP, _TOP + height - _BELOW, [*lines, *boxes])


def _stacked(columns: Sequence[_Stack], say: Catalogue) -> str:
    parts, y = [], 0
    for column in columns:
        if column.heading:
            parts.append(_text(0, y + 18, column.heading, size=15, bold=True))
            y += _TOP
        for rows in column.tables:
            parts += _box(0, y, _PHONE_BOX, rows, say)
            y += _PITCH
    return _svg(_PHONE_BOX, y - _BELOW, parts)


def _box(x: int, y: int, width: int, rows: Sequence[Row], say: Catalogue) -> Iterator[str]:
    outline = f'<rect x="{x}" y="{y}" width="{width}" height="{_PITCH - _BELOW}" rx="4"'
    yield f'{outline} fill="#FFFFFF"/>'
    yield _text(x + 8, y + 14, say("Table {table}", table=rows[0]["table"]), size=11, fill=MUTED)
    for number, row in enumerate(rows):
        yield from _player(x, y + _HEAD + number * _ROW, width, row, say)
    yield f'{outline} fill="none" stroke="{GREY}"/>'


def _player(x: int, y: int, width: int, row: Row, say: Catalogue) -> Iterator[str]:
    placed = row["outcome"] == "placed"
    bold = row["outcome"] == "advanced" or (placed and row["position"] == 1)
    fill, base, left = MUTED if row["outcome"] == "out" else INK, y + 14, x + 8
    if bold:
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{_ROW}" fill="{_THROUGH}"/>'
    if placed:
        medal = _MEDALS.get(row["position"], "#FFFFFF")
        yield f'<circle cx="{x + 14}" cy="{y + 10}" r="8" fill="{medal}"/>'
        ink = "#FFFFFF" if medal == BRONZE else INK
        yield _text(x + 14, base, str(row["position"]), size=11, fill=ink, anchor="middle")
        left += 19
    code = row["incident"] or ("draw" if row["draw"] else None)
    mark = say(_MARKS[code]) if code else ""
    room = x + width - 36 - left - 5 * len(mark)
    yield _text(left, base, _fitted(row["name"], room), fill=fill, bold=bold)
    yield _text(x + width - 34, base, mark, size=10, fill=MUTED, anchor="end")
    score = "" if row["incident"] == "late" else say.value(row["score"])
    yield _text(x + width - 8, base, score, fill=fill, bold=bold, anchor="end")


def _fitted(name: str, room: int) -> str:
    """Cuts a name that would run into its score. Letter widths are estimates for the font."""
    used = 0.0
    for index, letter in enumerate(name):
        narrow, wide = letter in " .'fijlrtI", letter.isupper() or letter in "mw"
        used += 12 if letter >= "\u2e80" else 3.8 if narrow else 9.6 if wide else 6.9
        if used > room:
            return f"{name[: index - 1].rstrip()}…"
    return name


def _text(
    x: int,
    y: int,
    text: str,
    *,
    size: int = 12,
    fill: str = INK,
    bold: bool = False,
    anchor: str = "start",
) -> str:
    shown = escape("".join(letter if letter.isprintable() else " " for letter in text))
    style = f'font-size="{size}" fill="{fill}" font-weight="{700 if bold else 400}"'
    return f'<text x="{x}" y="{y}" {style} text-anchor="{anchor}">{shown}</text>' if text else ""


def _line(x: int, from_y: int, to_y: int) -> str:
    bend = x - _GAP // 2
    path = f"M{x - _GAP} {from_y}C{bend} {from_y} {bend} {to_y} {x} {to_y}"
    return f'<path d="{path}" fill="none" stroke="{BLUE}" stroke-opacity="0.55"/>'


def _svg(width: int, height: int, parts: Sequence[str]) -> str:
    # A unit's margin keeps the outlines whole.
    size = f'width="{width + 2}" height="{height + 2}" viewBox="-1 -1 {width + 2} {height + 2}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{THEME["font"]}">'
    return f"{opening}{''.join(parts)}</svg>"
