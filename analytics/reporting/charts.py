"""Altair charts as inline SVG, in one colour-blind-safe theme and with local numbers."""

import hashlib
import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.exhibits import Figure

if TYPE_CHECKING:
    from altair import TopLevelMixin

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE, YELLOW, BLACK = "#56B4E9", "#CC79A7", "#F0E442", "#000000"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, BLACK, YELLOW)
# These differ in lightness as well as in hue.
GOLD, SILVER, BRONZE = "#E3B22B", "#B4BCC6", "#96562A"
INK, MUTED, GREY = "#1B2430", "#586373", "#C3CAD3"

WIDTH, PHONE_WIDTH = 720, 340
_LABELS = {"labelColor": MUTED, "labelFontSize": 12, "titleColor": MUTED, "titleFontSize": 12}
THEME: dict[str, Any] = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "background": "transparent",
    "aria": False,  # the text alternative speaks for the whole chart
    "view": {"stroke": None, "continuousWidth": 560, "continuousHeight": 260},
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelPadding": 6,
        "labelOverlap": True,
        "gridColor": "#E7EAEE",
        "domainColor": GREY,
        "ticks": False,
    },
    "axisY": {"domain": False},
    "axisX": {"labelAngle": 0},
    "legend": {**_LABELS, "orient": "top", "titleFontWeight": "normal"},
    "header": _LABELS,
    "title": {"anchor": "start", "color": INK, "fontSize": 14},
    "mark": {"color": BLUE},
    "text": {"color": INK, "fontSize": 12},
    "line": {"strokeWidth": 2},
    "range": {
        "category": list(PALETTE),
        "ramp": {"scheme": "blues"},
        "heatmap": {"scheme": "blues"},
        "diverging": {"scheme": "blueorange"},
    },
}


def chart(
    drawing: "TopLevelMixin | Mapping[str, Any]",
    say: Catalogue | None = None,
    *,
    alt: str,
    title: str = "",
    note: str = "",
    bulletin: bool = True,
) -> Figure:
    """An Altair chart, or a Vega-Lite dict, with the sentence `alt` that stands in for it.

    A single view with no width of its own is drawn twice, to fit a desk and a phone.

    >>> bars = {"data": {"values": [{"n": 9}]}, "mark": "bar", "encoding": {"x": {"field": "n"}}}
    >>> chart(bars, alt="Nine games won").svg[:4]
    '<svg'
    """
    spec = dict(drawing) if isinstance(drawing, Mapping) else specification(drawing)
    spec["config"] = _merged(THEME, spec.get("config", {}))
    lang = say.lang if say else "en"
    if "width" in spec or not {"mark", "layer"} & spec.keys():
        svg, phone_svg = _drawn(spec, lang), ""
    else:
        svg = _drawn(_fitted(spec, WIDTH), lang)
        phone_svg = _drawn(_fitted(spec, PHONE_WIDTH), lang)
    return Figure(svg, alt, title=title, note=note, phone_svg=phone_svg, bulletin=bulletin)


def specification(drawing: "TopLevelMixin") -> dict[str, Any]:
    import altair as alt

    with alt.theme.enable("none"), alt.data_transformers.enable("default", max_rows=None):
        return drawing.to_dict(validate=False)


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both else value
    return merged


def _fitted(spec: Mapping[str, Any], width: int) -> dict[str, Any]:
    narrow = {"legend": {"columns": 2}, "axisY": {"labelLimit": 130}} if width < WIDTH else {}
    autosize = {"type": "fit-x", "contains": "padding"}
    return {**spec, "width": width, "autosize": autosize, "config": _merged(narrow, spec["config"])}


def _drawn(spec: dict[str, Any], lang: str) -> str:
    import vl_convert

    numbers, dates = _locales(lang)
    svg = vl_convert.vegalite_to_svg(
        spec, format_locale=numbers, time_format_locale=dates, allowed_base_urls=[]
    )
    return _with_stable_ids(svg)


def _with_stable_ids(svg: str) -> str:
    """Vega's ids count up within a process. These depend on the drawing alone."""
    seen: dict[str, int] = {}
    pattern = re.compile(r'((?<= id=")|(?<=url\(#))(?:clip|gradient_)\d+')
    digest = hashlib.sha256(pattern.sub("", svg).encode()).hexdigest()[:8]
    return pattern.sub(lambda id: f"c{digest}-{seen.setdefault(id[0], len(seen))}", svg)


@cache
def _locales(lang: str) -> tuple[dict[str, Any], dict[str, Any]]:
    from babel import Locale, numbers

    locale = Locale.parse(catalogue(lang).locale)
    days, months = locale.days["format"], locale.months["format"]
    week = (6, 0, 1, 2, 3, 4, 5)
    return {
        "decimal": numbers.get_decimal_symbol(locale),
        "thousands": numbers.get_group_symbol(locale),
        "grouping": [3],
        "currency": ["", ""],
    }, {
        "dateTime": "%x %X",
        "date": "%d/%m/%Y",
        "time": "%H:%M:%S",
        "periods": ["AM", "PM"],
        "days": [days["wide"][day] for day in week],
        "shortDays": [days["abbreviated"][day] for day in week],
        "months": [months["wide"][month] for month in range(1, 13)],
        "shortMonths": [months["abbreviated"][month] for month in range(1, 13)],
    }
