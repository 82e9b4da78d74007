"""Altair charts as inline SVG, in one colour-blind-safe theme and with local numbers."""

import hashlib
import math
import re
from collections.abc import Mapping, Sequence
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
_PAGE_HEIGHT = 900  # the tallest drawing that the PDF does not shrink
_LEAST_SCALE = 0.8  # a drawing that a phone would shrink further scrolls instead
# Ways to lay out panels, best first: how many across (None: as written), and the width of each.
_DESK_LAYOUTS = ((None, 560), (None, 270), (None, 170), (3, 170), (4, 130), (2, 270), (1, 560))
_PHONE_LAYOUTS = ((None, 240), (1, 240), (1, 150))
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

    It is drawn twice, to fit a desk and a phone, unless it is a single view with its own width.
    Panels that stand side by side may be narrowed and wrapped. What is still too wide scrolls.

    >>> bars = {"data": {"values": [{"n": 9}]}, "mark": "bar", "encoding": {"x": {"field": "n"}}}
    >>> chart(bars, alt="Nine games won").svg[:4]
    '<svg'
    """
    spec = dict(drawing) if isinstance(drawing, Mapping) else specification(drawing)
    lang = say.lang if say else "en"
    if _has_panels(spec):
        svg = _best_fit(spec, lang, _DESK_LAYOUTS, WIDTH, _PAGE_HEIGHT)
        phone_svg = _best_fit(spec, lang, _PHONE_LAYOUTS, PHONE_WIDTH, math.inf)
    elif spec.get("width", "container") != "container":
        svg, phone_svg = _drawn(_themed(spec), lang), ""
    else:
        svg, phone_svg = (_drawn(_fitted(_themed(spec), to), lang) for to in (WIDTH, PHONE_WIDTH))
    wide = _size(phone_svg or svg)[0] * _LEAST_SCALE > PHONE_WIDTH
    return Figure(
        svg, alt, title=title, note=note, wide=wide, phone_svg=phone_svg, bulletin=bulletin
    )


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


def _themed(spec: Mapping[str, Any], theme: Mapping[str, Any] = THEME) -> dict[str, Any]:
    return {**spec, "config": _merged(theme, spec.get("config", {}))}


def _has_panels(spec: Mapping[str, Any]) -> bool:
    is_faceted = {"row", "column", "facet"} & spec.get("encoding", {}).keys()
    return bool(is_faceted or not {"mark", "layer"} & spec.keys())


def _best_fit(
    spec: Mapping[str, Any],
    lang: str,
    layouts: Sequence[tuple[int | None, int]],
    width: float,
    height: float,
) -> str:
    """The first layout that fits, or else the one that has to shrink least."""
    scales = {}
    for across, each in layouts:
        view = {"continuousWidth": each, "continuousHeight": min(260, each * 3 // 4)}
        laid_out = _wrapped(spec, across) if across else spec
        svg = _drawn(_themed(laid_out, _merged(THEME, {"view": view})), lang)
        drawn_width, drawn_height = _size(svg)
        if drawn_width <= width and drawn_height <= height:
            return svg
        scales[svg] = min(width / drawn_width, height / drawn_height)
    return max(scales, key=scales.__getitem__)


def _wrapped(spec: Mapping[str, Any], across: int) -> dict[str, Any]:
    """With at most `across` panels in a row. A grid of rows by columns stays as it is."""
    match spec:
        case {"hconcat": panels, **rest} | {"concat": panels, **rest}:
            return {**rest, "concat": [_wrapped(one, across) for one in panels], "columns": across}
        case {"vconcat": panels}:
            return {**spec, "vconcat": [_wrapped(one, across) for one in panels]}
        case {"facet": {"row": _}} | {"encoding": {"row": _}}:
            return dict(spec)
        case {"facet": {"column": field}} | {"facet": field}:
            return {**spec, "facet": field, "columns": across}
        case {"encoding": {"column": field, **others}} | {"encoding": {"facet": field, **others}}:
            return {**spec, "encoding": {**others, "facet": {**field, "columns": across}}}
        case {"repeat": [*_]}:
            return {**spec, "columns": across}
    return dict(spec)


def _size(svg: str) -> tuple[float, float]:
    width, height = re.findall(r' (?:width|height)="([\d.]+)"', svg[: svg.index(">")])
    return max(float(width), 1), max(float(height), 1)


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
