"""An athlete's places over time. Hundreds of pages each have one, so it is drawn directly."""

from collections.abc import Sequence
from datetime import date
from math import log
from xml.sax.saxutils import escape

from analytics.language.catalogue import Catalogue
from analytics.reporting.charts import BLUE, GREY, INK, MUTED, PHONE_WIDTH, THEME, WIDTH
from analytics.reporting.exhibits import Figure

_HEIGHT, _TOP, _BOTTOM, _SIDE = 150, 26, 114, 24
_LABEL_ROOM = 30


def place_chart(places: Sequence[tuple[date, int]], say: Catalogue, *, title: str = "") -> Figure:
    """`places` are of two or more dates, oldest first. A better place is higher.

    >>> from analytics.reporting import catalogue
    >>> place_chart([(date(2025, 6, 1), 9), (date(2026, 6, 1), 2)], catalogue()).alt
    'From place 9 on 1 June 2025 to place 2 on 1 June 2026.'
    """
    (since, first), (until, last) = places[0], places[-1]
    alt = say(
        "From place {first} on {since} to place {last} on {until}.",
        first=first,
        since=since,
        last=last,
        until=until,
    )
    desk, phone = (_drawn(places, say, width) for width in (WIDTH, PHONE_WIDTH))
    return Figure(desk, alt, title=title, phone_svg=phone)


def _drawn(places: Sequence[tuple[date, int]], say: Catalogue, width: int) -> str:
    first, last = places[0][0], places[-1][0]
    best, worst = (log(extreme(place for _, place in places)) for extreme in (min, max))

    def x(day: date) -> int:
        return round(_SIDE + (width - 2 * _SIDE) * (day - first).days / (last - first).days)

    def y(place: int) -> int:
        share = (log(place) - best) / (worst - best) if worst > best else 0.5
        return round(_TOP + (_BOTTOM - _TOP) * share)

    years = [date(year, 1, 1) for year in range(first.year + 1, last.year + 1)]
    points = [(x(day), y(place), place) for day, place in places]
    line = " ".join(f"{left},{top}" for left, top, _ in points)
    marks = [
        *(f'<path d="M{x(day)} 8V{_BOTTOM + 14}" stroke="{GREY}"/>' for day in years),
        *_labels([(x(day), _HEIGHT - 8, str(day.year)) for day in years], MUTED),
        f'<polyline points="{line}" fill="none" stroke="{BLUE}" stroke-width="2"/>',
        *(f'<circle cx="{left}" cy="{top}" r="4" fill="{BLUE}"/>' for left, top, _ in points),
        *_labels([(left, top - 10, say.number(place)) for left, top, place in points], INK),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{_HEIGHT}"'
        f' viewBox="0 0 {width} {_HEIGHT}" font-family="{THEME["font"]}" font-size="12"'
        f' text-anchor="middle">{"".join(marks)}</svg>'
    )


def _labels(labels: Sequence[tuple[int, int, str]], colour: str) -> list[str]:
    """Where two would overlap, the later is kept."""
    kept: list[tuple[int, int, str]] = []
    for label in reversed(labels):
        if not kept or kept[-1][0] - label[0] >= _LABEL_ROOM:
            kept.append(label)
    return [f'<text x="{x}" y="{y}" fill="{colour}">{escape(text)}</text>' for x, y, text in kept]
