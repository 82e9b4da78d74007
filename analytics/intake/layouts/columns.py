"""Which position of a sheet each column is read from, and what is lacking or left unread."""

import re
from collections.abc import Sequence
from functools import cache

import polars as pl

from analytics.facts.spellings import spelling_files
from analytics.intake.cells.values import typed
from analytics.intake.cells.words import all_nearest, any_of, bare, spaced
from analytics.intake.context import Intake, SheetProblem, quoted
from analytics.intake.layouts.forms import (
    BY_TABLE,
    MIS_TORNEOS,
    OWN_FIGURES,
    SDR,
    SEATS,
    header_list,
    headers_for,
    local_header,
)
from analytics.intake.layouts.headers import Header, spellings
from analytics.intake.layouts.saved_headers import IGNORE, how_to_map
from analytics.language import _, ngettext

# Leaving one of these unread would change who wins.
_TROUBLES = ("penalty", "incident")
_DECISIVE = (*_TROUBLES, "points", "scores", "no_show", "card")
_MOST_NAMED = 20


def refuse_missing(readings: Sequence[Header], intake: Intake) -> None:
    """One problem for a header row that lacks columns. `readings` has one for each layout."""
    best = min(readings, key=lambda one: (_gaps(one), -len(one.columns)))
    widest = max(readings, key=lambda one: len(one.columns))
    best = widest if len(widest.columns) >= 2 * len(best.columns) else best
    if four := _four_athletes(readings):
        considered = [best]
        fault = _(
            "Four columns are headed '{header}', which does not show who the partners are.",
            header=quoted(four),
        )
        cure = _("Head them {names}: the first two are one side.", names=header_list(SEATS))
    elif all(other is best or _outdoes(best, other) for other in readings):
        considered, (fault, cure) = [best], _lacking(best)
    else:
        # Another program's export is only worth naming if it is the likeliest.
        considered = [
            one for one in readings if one is best or one.layout not in (MIS_TORNEOS, SDR)
        ]
        fault, cure = _unclear(considered)
    unknown = tuple(dict.fromkeys(text for one in considered for text in one.unknown))
    strange = [quoted(text) for text in best.unknown if all(text in r.unknown for r in readings)]
    if strange and (len(considered) > 1 or not best.columns):
        names = ", ".join(f"'{text}'" for text in strange[:_MOST_NAMED])
        fault += " " + _("These headers are not known: {headers}.", headers=names)
    meanings = tuple(dict.fromkeys(name for one in considered for name in one.absent))
    file, lines = best.sheet.file, (best.line,)
    intake.problems.append(SheetProblem(fault, cure, file, lines, unknown, (*meanings, IGNORE)))


def _four_athletes(readings: Sequence[Header]) -> str | None:
    """The header, if four columns are all headed like `Jugador`. Any two could be partners."""
    athlete = set(map(bare, headers_for("athlete", "entrant")))
    texts = [
        t for one in readings if one.layout is BY_TABLE for t in one.unknown if bare(t) in athlete
    ]
    return texts[0] if len(texts) == len(SEATS) else None


def _gaps(header: Header) -> int:
    return len(header.missing) + len(header.unusually_absent)


def _outdoes(one: Header, other: Header) -> bool:
    """Whether `one` is clearly the better reading: it knows most headers, and `other` adds few."""
    known = [name for name in one.meanings.values() if name != IGNORE]
    is_sound = len(known) == len(one.columns) and 2 * len(one.meanings) > len(one.texts)
    is_ahead = _gaps(one) < _gaps(other) or len(known) >= 2 * len(other.columns)
    return is_sound and is_ahead and 4 * len(other.meanings.keys() - one.meanings) <= len(known)


def rename_to(header: str, name: str) -> str:
    cure = _("If '{header}' is {name}, rename it.", header=quoted(header), name=header_list([name]))
    return f"{cure} {how_to_map(quoted(header), name)}"


def _lacking(header: Header) -> tuple[str, str]:
    missing, unknown = header.missing, header.unknown
    fault = ngettext(
        "There is no column {names}.",
        "There are no columns {names}.",
        len(missing),
        names=header_list(missing),
    )
    guesses = [(text, n) for text in unknown for n in missing if _near(text, header) == {n}]
    # With one header wrong, it is likely to be the one that is not known.
    if not guesses and len(missing) == 1:
        guesses = [(text, missing[0]) for text in unknown if len(unknown) == 1 or text == "#"]
    body = header.sheet.cells.filter(pl.col("line") > header.line).head(5)
    at = {text: position for position, text in header.texts.items()}
    for text, name in guesses:
        if _suits(body[at[text]], name, header):
            return fault, rename_to(text, name)
    cure = _("Add what is missing, or rename the column that holds it.")
    return fault, f"{cure} {how_to_map(_('Your header'), missing[0])}"


def _unclear(readings: Sequence[Header]) -> tuple[str, str]:
    kinds = (
        _("As {kind}, it lacks {names}.", kind=_(one.layout.title), names=header_list(one.missing))
        for one in readings
    )
    cure = _("Give the columns the headers of the kind that this is.")
    cure += f" {how_to_map(_('Your header'), readings[0].missing[0])}"
    return " ".join([_("It is not clear what kind of table this is."), *kinds]), cure


def _near(text: str, header: Header) -> set[str]:
    """The absent columns that `text` seems to be a slip of. `Puntos` fits either side's points."""
    if bare(text) in _other_headers():
        return set()
    known, absent = spellings(header.layout), set(header.absent)
    return {known[w] for w in all_nearest(bare(text), [w for w in known if known[w] in absent])}


@cache
def _other_headers() -> set[str]:
    """A header that is right for some table, such as `fecha`, is not taken for a typing mistake."""
    names = {name for own in spelling_files().values() for name in own.get("headers", ())}
    return set(map(bare, headers_for(*names - {*_TROUBLES})))


def _suits(cells: pl.Series, name: str, header: Header) -> bool:
    """Whether the cells could be read as that column. A wrong guess would make things worse."""
    column = next(column for column in header.layout.columns if column.name == name)
    return not name.startswith(OWN_FIGURES) and not typed(cells, column, Intake().options).faults


def column_positions(header: Header, body: pl.DataFrame, intake: Intake) -> dict[str, str]:
    """The position of each column of a whole header. Any other that holds data is reported."""
    filled = [at for at in header.sheet.positions if body[at].count()]
    chosen = {}
    for column in header.layout.columns:
        if own := [at for at, name in header.meanings.items() if name == column.name]:
            rivals = [at for at in own if at in filled] or own[:1]
            chosen[column.name] = _one_of(body.select(rivals), column.name, header, intake)
    for at in filled:
        if at not in header.texts:
            _report_headless(body, at, header, intake)
        elif at not in header.meanings:
            _report_unknown(body[at], header, intake)
    return chosen


def _problem(fault: str, cure: str, header: Header, positions: Sequence[str]) -> SheetProblem:
    """A problem with some headers of a sheet that can be read all the same."""
    texts, meanings = tuple(header.texts[at] for at in positions), (*header.absent, IGNORE)
    file, lines, usual = header.sheet.file, (header.line,), header.unusually_absent
    return SheetProblem(fault, cure, file, lines, texts, meanings, is_unread=False, usual=usual)


def _one_of(rivals: pl.DataFrame, name: str, header: Header, intake: Intake) -> str:
    """Of several columns that all mean `name`, the position of the one with the usual header."""
    if all(cells.equals(rivals.to_series()) for cells in rivals.get_columns()[1:]):
        return rivals.columns[0]
    texts = {at: quoted(header.texts[at]) for at in rivals.columns}
    usual = {bare(local_header(name, lang)) for lang in spelling_files()}
    first = [at for at in texts if bare(texts[at]) in usual]
    kept = (first or rivals.columns)[0]
    fault = _(
        "The columns {headers} each mean {name}, and they differ.",
        headers=", ".join(f"'{text}'" for text in texts.values()),
        name=header_list([name]),
    )
    cure = _("Remove or rename one.")
    # A header cannot be ignored if it is spelt like the one that is kept.
    if others := [at for at in texts if bare(texts[at]) != bare(texts[kept])]:
        cure += f" {how_to_map(texts[others[0]], IGNORE)}"
    if len(first) == 1 and not name.startswith(_DECISIVE):
        fault += " " + _("Only '{header}' is read.", header=texts[kept])
        intake.warnings.append(_problem(fault, cure, header, others))
    else:
        intake.problems.append(_problem(fault, cure, header, others))
    return kept


def _report_unknown(cells: pl.Series, header: Header, intake: Intake) -> None:
    """`cells` is named for its position."""
    text = quoted(header.texts[cells.name])
    alike = _near(text, header)
    near = min(alike) if len(alike) == 1 and "%" not in text else None
    near = near if near and _suits(cells, near, header) else None
    has_troubles = any(name.startswith(_TROUBLES) for name in header.layout.schema)
    sounds_like = re.search(rf"\b({any_of('troubles')}|w ?o\b)", spaced(text))
    is_refused = has_troubles and (sounds_like or any(n.startswith(_TROUBLES) for n in alike))
    if is_refused:
        fault = _("The column '{header}' is not known, and may hold penalties or incidents.")
        cure = _("Rename it, or remove it if it changes no result.")
    else:
        fault = _("The column '{header}' is not known, and is ignored.")
        cure = _("To hear no more of it, remove it.")
    if near and (near.startswith(_DECISIVE) or not is_refused):
        cure = rename_to(text, near)
    else:
        cure += f" {how_to_map(text, IGNORE)}"
    problem = _problem(fault.format(header=text), cure, header, [cells.name])
    (intake.problems if is_refused else intake.warnings).append(problem)


def _report_headless(body: pl.DataFrame, at: str, header: Header, intake: Intake) -> None:
    sheet = header.sheet
    rows = body.select("line", cell=at, file=pl.lit(sheet.file)).drop_nulls("cell")
    if sheet.width_of and int(at) >= sheet.width_of(header.line):
        intake.refuse_rows(
            rows,
            _("This row has more cells than the header."),
            _('Remove the extra ones, or put "quotes" around a value that holds the separator.'),
        )
    else:
        fault = _("Column {number} has no header, and is ignored.", number=int(at) + 1)
        intake.warn_rows(rows.head(1), fault, _("Give it one if it should be read."))
