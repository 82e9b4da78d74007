"""The exhibits of notebooks/impact.ipynb. A part with nothing to show is left out."""

from collections.abc import Sequence

import polars as pl

from analytics.analysis.impact.comparison import MOVED
from analytics.archive.archive import Archive
from analytics.archive.pinned import Day
from analytics.archive.replays import Choice, replay_of
from analytics.archive.series import Series
from analytics.errors import DominorankError
from analytics.language.catalogue import catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import (
    Bullets,
    Details,
    Exhibit,
    Group,
    Item,
    KeyFigure,
    KeyFigures,
    Note,
    Paragraph,
    Title,
)
from analytics.reporting.outline import ungrouped
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.impact import alternatives, events, ranking
from analytics.reporting.reports.impact.summary import summary
from analytics.reporting.reports.impact.wording import Wording
from analytics.reporting.tables import table
from analytics.store.location import PathLike


class ImpactReport(Headed):
    """Studies the first of `proposals` in full, and sets any others beside it."""

    _SECTION = "impact"

    def __init__(
        self,
        archive: Archive | Series,
        proposals: Sequence[PathLike],
        *,
        lang: str = "en",
        sweep: str | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        season: str | None = None,
    ) -> None:
        if not proposals:
            raise DominorankError("Name at least one proposal to study.")
        choice = Choice(
            as_of=as_of, category=category, modality=modality, gender=gender, season=season
        )
        replay = replay_of(archive, choice)
        self._studies = replay.studies(proposals)
        self._study = self._studies[0]
        self._sweep = replay.sweep(sweep, self._study) if sweep else None
        self._say = catalogue(lang)
        self._words = Wording(self._say, replay.history.scope)
        self._moves = not self._study.ranking.filter(MOVED).is_empty()
        replayed = self._study.events
        self._events = replayed if replayed and replayed.summary.height else None

    def section(self, name: str, *exhibits: Exhibit | None) -> Group:
        """`exhibits` under the heading `name`, or nothing if there are none."""
        shown = list(ungrouped(filter(None, exhibits)))
        return Group([self.heading(name), *shown] if shown else [])

    def title(self) -> Group:
        words, proposal = self._words, self._study.proposal
        title = Title(
            words("title", name=words.proposal(proposal)), words.list_name(), kicker=words("kicker")
        )
        return Group([title, Note(words("example" if proposal.example else "not_a_rule"))])

    def summary(self) -> Group:
        words = self._words
        sentences = Bullets([Item(sentence) for sentence in summary(self._study, words)])
        rules = [words("quoted", text=words.setting(one.setting)) for one in self._study.replayed]
        opening = [Paragraph(words("opening", rules=words.some(rules)))] if rules else []
        return Group([*opening, sentences, *self._notes("impact_not_replayed")])

    def _notes(self, *kinds: str) -> list[Note]:
        notices = (one for one in self._study.notices if one.code.startswith(kinds))
        return [Note(self._words.notice(notice), "warning") for notice in notices]

    def key_figures(self) -> KeyFigures | None:
        if not self._study.replayed:
            return None
        words, figures = self._words, self._study.overview.row(0, named=True)
        names = ["top_ten_joined", "up", "down", *(["new_champions"] if self._events else [])]
        return KeyFigures(
            [KeyFigure(words(f"key.{name}"), words.say.number(figures[name])) for name in names]
        )

    def changes(self) -> Exhibit | None:
        if not self._study.changes:
            return None
        words = self._words
        rows = [(words.setting(one.setting), *words.change(one)) for one in self._study.changes]
        frame = pl.DataFrame(rows, schema=["setting", "before", "after"], orient="row")
        columns = [
            words.column("setting"),
            words.column("before"),
            words.column("after", strong=True),
        ]
        return table(frame, columns, words.say, title=words("changes"), data="changes")

    def top_ten(self) -> Exhibit | None:
        if not self._study.replayed or self._study.ranking.is_empty():
            return None
        return ranking.athletes(self._study.top_ten, self._words, self._words("ranking.top_ten"))

    def biggest_moves(self) -> Group:
        return ranking.biggest_moves(self._study, self._words)

    def medals(self) -> Group:
        if self._events is None:
            return Group()
        return Group([*self._notes("impact_pairings"), events.medals(self._events, self._words)])

    def event_by_event(self) -> Group:
        return events.event_by_event(self._events, self._words) if self._events else Group()

    def gains(self) -> Group:
        groups = ranking.gains(self._study, self._words) if self._moves else Group()
        if not groups.exhibits:
            return groups
        in_one_list = self._study.ranking["places_gained"].has_nulls()
        keys = ["gains.text", *(["gains.in_both"] if in_one_list else [])]
        return Group([Paragraph(" ".join(map(self._words, keys))), groups])

    def order(self) -> Paragraph | None:
        return ranking.order(self._study, self._words) if self._study.replayed else None

    def tie_breaks(self) -> Group:
        return ranking.tie_breaks(self._study, self._words) if self._study.replayed else Group()

    def each_change(self) -> Group:
        several = len(self._study.changes) > 1 and self._study.replayed
        return alternatives.each_change(self._study, self._words) if several else Group()

    def side_by_side(self) -> Group:
        return alternatives.proposals(self._studies, self._words) if self._studies[1:] else Group()

    def sweep(self) -> Group:
        if self._sweep is None:
            return Group()
        words = self._words
        text = words(
            "sweep.on_proposal" if self._study.replayed else "sweep.alone",
            setting=words.setting(self._sweep.setting),
        )
        return Group([Paragraph(text), alternatives.sweep(self._sweep, words)])

    def limits(self) -> Bullets:
        """What a replay cannot tell, and what the records of this one lack."""
        words = self._words
        notices = [one for study in self._studies for one in study.notices]
        notices += self._sweep.notices if self._sweep else []
        texts = [words("limits.fixed")] + [
            words.notice(Notice("impact_reorders") if one.code == "impact_pairings" else one)
            for one in notices
        ]
        return Bullets([Item(text) for text in dict.fromkeys(texts)])

    def rules(self) -> Details:
        """The settings that both sides of the comparison start from, and whose word each is."""
        words, history = self._words, self._study.history
        rows = [
            (words.setting(one.name), *words.applied(one, history.applied(one.section, one.key)))
            for one in history.baseline.settings()
            if one.section in history.replayable and one.basis.kind != "choice"
        ]
        frame = pl.DataFrame(rows, schema=["setting", "before", "source"], orient="row")
        columns = [words.column(name) for name in frame.columns]
        listed = table(frame, columns, words.say, note=words("limits.rulings"))
        return Details(words("limits.rules"), [listed], bulletin=True)

    def whole_list(self) -> Exhibit | None:
        if not self._study.replayed:
            return None
        words = self._words
        listed = ranking.athletes(self._study.ranking, words, words("ranking.whole"), "impact")
        return Details(words("ranking.find"), [listed])
