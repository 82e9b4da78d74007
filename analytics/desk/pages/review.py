"""What every change passes through: its problems, its questions, its effects, and a button."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from zoneinfo import available_timezones

import polars as pl
from markupsafe import Markup

from analytics.desk import markup
from analytics.desk.controls import Controls, Widget, setter
from analytics.desk.jobs.review import Review, options_for
from analytics.desk.markup import local, note
from analytics.desk.pages.effects import column_in_words, effects
from analytics.errors import Problem
from analytics.importing.matching import NEW, Question
from analytics.intake.context import SheetProblem
from analytics.intake.formats.files import ENCODINGS
from analytics.intake.layouts.saved_headers import IGNORE
from analytics.language import _, ngettext
from analytics.rules.people import Listing

_AT_A_TIME = 15


class DeskPage:
    """A page shows its own `widgets`, except while one of its changes is under review."""

    title: str
    review: Review | None = None
    _takes_files = False
    _most = _AT_A_TIME

    def widgets(self, ui: Controls) -> Iterable[Widget | None]:
        raise NotImplementedError

    def stored(self) -> None:
        """The change under review has been confirmed."""

    def start(self, review: Review, dropped: dict[str, bytes] | None = None) -> None:
        if dropped:
            review.receive(dropped)
        self.review, self._takes_files, self._most = review, bool(dropped), _AT_A_TIME

    def drawn(self, ui: Controls) -> Iterable[Widget | None]:
        return self._reviewed(ui, self.review) if self.review else self.widgets(ui)

    def _reviewed(self, ui: Controls, review: Review) -> Iterator[Widget | None]:
        title = _("Check before storing") if review.change else _("Something needs your attention")
        back = ui.button(
            _("Cancel") if self._takes_files else _("Go back"), partial(self._cancel, review)
        )
        yield ui.row(ui.heading(title, _("Nothing is stored until you confirm.")), back)
        yield _reading(ui, review)
        yield self._who_is_who(ui, review)
        problems = review.problems if self._takes_files else _once_each(review.problems)
        if count := len(problems):
            title = ngettext("One problem", "{count} problems", count)
            yield ui.card(title, *self._problems(ui, review, "fault", problems))
        if count := len(review.warnings):
            title = ngettext("One thing to look at", "{count} things to look at", count)
            yield ui.card(title, *self._problems(ui, review, "warning", review.warnings))
        if review.change:
            yield ui.card(_("What would change"), *effects(ui, review.change))
            yield ui.notes("warning", map(_unanswered, review.questions[:_AT_A_TIME]))
            yield self._confirmation(ui, review)
        if self._takes_files:
            yield _files(ui, review)

    def _problems(
        self, ui: Controls, review: Review, tone: str, problems: Sequence[Problem]
    ) -> Iterator[Widget]:
        shown = []
        for problem in problems[: self._most]:
            rows = review.rows_of(problem).head(_AT_A_TIME)
            labels = {name: name for name in rows.columns[1:]}
            if rows.height and not self._takes_files:
                # The desk wrote this file, so its name and its lines would tell the user nothing.
                problem, rows = replace(problem, file="", lines=()), rows.drop("line")
                # An apostrophe there keeps a name from being run as a formula.
                rows = rows.with_columns(pl.col(pl.String).str.replace(r"^'([=+@-])", "$1"))
                labels = {name: column_in_words(name) for name in labels}
            shown.append(note(tone, _with_choice(problem)))
            if rows.height:
                shown.append(markup.table(rows.select(one for one in rows if one.count()), labels))
        yield ui.html(*shown)
        if len(problems) > self._most:
            yield ui.button(_("Show more"), setter(self, "_most", self._most + _AT_A_TIME))

    def _who_is_who(self, ui: Controls, review: Review) -> Widget | None:
        if not (review.questions or review.presumed or review.same):
            return None
        asked = [one for q in review.questions[:_AT_A_TIME] for one in _question(ui, review, q)]
        for name in review.presumed[: self._most]:
            text = _("{name} is taken for an athlete who is stored already.", name=name)
            new = ui.button(_("Someone new"), partial(review.count_as_new, name))
            asked.append(ui.row(ui.text(text), new))
        if review.same:
            answered = ngettext(
                "One name is settled.", "{count} names are settled.", len(review.same)
            )
            asked.append(
                ui.row(ui.text(answered), ui.button(_("Ask again"), review.forget_answers))
            )
        return ui.card(_("Is this the same athlete?"), *asked)

    def _confirmation(self, ui: Controls, review: Review) -> Widget | None:
        change = review.change
        if not change or all(one.status == "unchanged" for one in change.documents):
            return None
        label = _("Reason for the correction. It is kept, and may be published.")
        reason = ui.field(label, review.form, "reason", "wide") if change.needs_reason else None
        confirm = ui.button(_("Confirm and store"), partial(self._confirm, review), "main")
        return ui.row(reason, confirm)

    def _confirm(self, review: Review) -> Markup:
        revision = review.confirm()
        self.review = None
        self.stored()
        return note("done", _("Stored as revision {revision}.", revision=revision), arrives=True)

    def _cancel(self, review: Review) -> None:
        review.discard()
        self.review = None


def _once_each(problems: Sequence[Problem]) -> list[Problem]:
    """A typed score goes into each partner's row, so its problem would be shown twice."""
    found: dict[object, Problem] = {}
    for one in problems:
        first = found.setdefault(key := (one.fault, one.cure, one.file), one)
        found[key] = replace(first, lines=tuple(sorted({*first.lines, *one.lines})))
    return list(found.values())


def _unanswered(question: Question) -> str:
    return _(
        "You have not said who {name} is. If you confirm now, they are stored as someone new, and"
        " their points are not added to those of the stored athlete.",
        name=question.name,
    )


def _with_choice(problem: Problem) -> Problem | str:
    """If a list on the page can settle the problem, its cure says so."""
    if options_for(problem) or (isinstance(problem, SheetProblem) and problem.headers):
        above = _("You can settle this above, under How to read it.")
        return replace(problem, cure=f"{markup.for_the_desk(problem.cure)} {above}")
    return problem if problem.cure or problem.file else problem.fault


def _question(ui: Controls, review: Review, question: Question) -> Iterator[Widget]:
    new = ui.button(_("Someone new"), partial(review.answer, question, NEW))
    yield ui.row(ui.notes("plain", [_described(question.athlete)]), new)
    for other in question.candidates:
        same = ui.button(_("The same person"), partial(review.answer, question, other.athlete))
        known = _("Already stored, with the id {athlete}, at {championship}").format_map(
            vars(other)
        )
        yield ui.row(ui.text(_described(other), known), same)


def _described(one: Listing) -> str:
    born = _("born {date}", date=local().date(one.birth_date)) if one.birth_date else ""
    return " · ".join(filter(None, (one.name, one.federation, born)))


def _reading(ui: Controls, review: Review) -> Widget | None:
    """Lists that settle what the files leave open."""
    unsaid: dict[str | None, str] = {None: _("Choose…")}
    choices = []
    for name in review.options:
        label, words = _option(name)
        choices.append(ui.choice(label, review.options, name, unsaid | words, then=review.check))
    for header, meanings in review.meanings.items():
        words = {one: column_in_words(one) for one in meanings} | {IGNORE: _("Do not read it")}
        label = _("The column '{header}' is", header=header)
        remember = partial(review.remember, header)
        choices.append(ui.choice(label, review.columns, header, unsaid | words, then=remember))
    about = _("What you say of a column is remembered for later files.") if review.meanings else ""
    return ui.card(_("How to read it"), ui.row(*choices), about=about) if choices else None


def _option(name: str) -> tuple[str, dict[str, str]]:
    match name:
        case "dates":
            orders = {"day-first": _("Day, then month"), "month-first": _("Month, then day")}
            return _("The dates give"), orders
        case "decimal":
            return _("The decimal mark is"), {
                "comma": _("A comma: 1,5"),
                "point": _("A point: 1.5"),
            }
        case "pair_penalties":
            counts = {"once": _("Once"), "sum": _("Twice: add them")}
            return _("A penalty on both partners counts"), counts
        case "encoding":
            return _("The text's encoding is"), {one: one for one in ENCODINGS}
    zones = sorted(one for one in available_timezones() if re.match(r"[A-Z][a-z]{3,}/|UTC", one))
    return _("The time zone is"), {one: one for one in zones}


def _files(ui: Controls, review: Review) -> Widget:
    listed = [
        ui.row(ui.text(file.name), ui.button(_("Leave out"), partial(review.remove, file)))
        if len(review.files) > 1
        else ui.text(file.name)
        for file in review.files
    ]
    again = ui.drop(_("Mend the file, save it, and drop it here again"), review.receive)
    return ui.card(_("Your files"), *listed, again)
