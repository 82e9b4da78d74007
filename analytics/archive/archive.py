"""`Archive`: every question about the stored IDF championships. Other modules calculate."""

import atexit
import shutil
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, cached_property, lru_cache
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from analytics.analysis import outlook, participation, progress
from analytics.analysis.careers import Careers, changes, sanctions
from analytics.analysis.explanation import explanation, ranking_history
from analytics.analysis.federations import medals, performance, turnout
from analytics.analysis.federations.medals import rank_federations
from analytics.analysis.impact.championships import ChampionshipHistory
from analytics.analysis.impact.proposal import Proposed, read_proposals
from analytics.analysis.impact.replay import Replay, TableName, named_table
from analytics.analysis.movement import movement
from analytics.analysis.tables.declared import TABLES, known_table, meanings
from analytics.analysis.tables.rows import ArchiveTables
from analytics.archive import lookup, pairing, ranking_lists, tables
from analytics.archive.ranking_lists import with_names
from analytics.archive.revision import AtRevision, Day, WhichList
from analytics.archive.standings import events_of, participants_of, standings_notices, standings_of
from analytics.arguments import as_date
from analytics.errors import DominorankError, UnknownNameError, warn_of
from analytics.facts import register
from analytics.facts.championship import CATEGORIES, CHAMPIONSHIP, GENDERS, LEVELS, MODALITIES
from analytics.facts.document import is_register
from analytics.facts.spellings import chosen
from analytics.facts.table import SOURCE
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language
from analytics.language.catalogue import Notice, catalogue
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.steps import as_stored
from analytics.rules import discipline
from analytics.rules.calculation import Calculation
from analytics.rules.competition_numbers import by_number
from analytics.rules.finality import finality
from analytics.rules.lists import RankingList, last_end
from analytics.rules.pairing.next_round import NextRound
from analytics.rules.ranking.ordering import qualify
from analytics.shipped import PathLike, shipped

# These load NumPy and SciPy, which no other query should wait for.
if TYPE_CHECKING:
    from analytics.analysis.simulation.study import Simulation
    from analytics.analysis.strength.study import StrengthStudy

SIMULATED_ENTRANTS, SIMULATED_EVENTS = 256, 5_000


class Archive(AtRevision):
    """The store at one revision, under one rulebook. Its answers are polars frames.

    `store` defaults as on the command line, and `revision` to the latest. `rules` is a rulebook or
    its file; the classification keys that it sets override those of every championship.

    In any query:

    - `athlete` is an id or a name that only one athlete has, and None is everybody.
    - `as_of` is by default the day that the last championship ended.
    - `proposal` is a rulebook's file, the name of an example such as "best-four", settings like
      `{"ranking": {"per_win": 2}}`, or a list from `rank_results`.

    >>> from analytics import sample_archive
    >>> sample_archive().ranking().columns[:5]
    ['place', 'athlete', 'name', 'federation', 'points']
    """

    # Championships, their classifications and the ranking.

    def championships(self) -> pl.DataFrame:
        """The stored championships, oldest first."""
        return self._facts[CHAMPIONSHIP].drop(*SOURCE).sort("end", "start", "championship")

    def events(self, championship: str | None = None) -> pl.DataFrame:
        """The events in programme order, with their `entrants` and how far each has been played."""
        return events_of(self._one_or_all(championship))

    def classification_rules(self, championship: str) -> ClassificationRules:
        """The rules that classify a championship here: its own, with any what-if on top."""
        return self._narrowed(championship).rules[championship]

    def standings(self, championship: str, event: str, *, round: int | None = None) -> pl.DataFrame:
        """An event's classification, or as it stood after `round`, with names and federations."""
        return standings_of(self._narrowed(championship, event), round)

    def standings_notices(
        self, championship: str, event: str, *, round: int | None = None
    ) -> list[Notice]:
        """Whether that table is unfinished, partial, or a what-if."""
        return standings_notices(self._narrowed(championship, event), round)

    def ranking(
        self,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """The ranking list of a date: by default, the day that the last championship ended.

        Narrowing it to a `gender`, `federation` or `club` renumbers the list, but not the events.
        """
        return self._list(as_of, category, modality, gender, federation, club).table

    def ranking_notices(
        self,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """Its edition, what it leaves out, and whether its points are only an example."""
        listed = self._list(as_of, category, modality, gender, federation, club)
        later = [] if as_of else ranking_lists.later_points(listed, self._facts)
        return [*listed.notices, *later]

    def compare_ranking(
        self,
        published: PathLike,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
        options: ReadOptions | None = None,
    ) -> pl.DataFrame:
        """That list beside the one in the file `published`, with each athlete's `difference`."""
        from analytics.importing.published_list import compare_published
        from analytics.rules.people import People

        ours = self._list(as_of, category, modality, gender, federation, club).table
        people = People(self._store.facts(self.revision))
        table, doubts = compare_published(ours, Path(published), people, options or ReadOptions())
        warn_of(doubts)
        return table

    # How a championship's places and points came about.

    def progress(self, championship: str, event: str) -> pl.DataFrame:
        """An event's classification after each `round`. It is empty where there are no rounds."""
        return progress.progress(self._narrowed(championship, event))

    def matches(self, championship: str, event: str) -> pl.DataFrame:
        """A row for each athlete or fixed pair in each match, with partner and opponents."""
        return progress.match_sheets(self._narrowed(championship, event))

    def close_places(self, championship: str, event: str) -> pl.DataFrame:
        """The places that needed a tie-break: which one decided each, and by what `margin`."""
        classification = self._narrowed(championship, event).classification
        return progress.close_places(classification, self.classification_rules(championship))

    def participants(self, championship: str | None = None) -> pl.DataFrame:
        """A row for each athlete entered in each event, with their place and what it earned.

        The points are those earned there, whether or not a ranking list counts them. With no
        `championship` it covers them all, and has a column for it.
        """
        rows = participants_of(self._one_or_all(championship))
        return rows if championship is None else rows.drop("championship")

    def bonuses(self, championship: str) -> pl.DataFrame:
        """Each athlete's participation bonus from a championship (Art. 45)."""
        return participation.bonuses(self._narrowed(championship))

    # The next round.

    def pairing(self, championship: str, event: str) -> pl.DataFrame:
        """The next round (Art. 63): a row for each athlete or fixed pair, table 1 first.

        A bye comes last, with no `table` or `side`. Nothing is stored.
        """
        return pairing.named_seats(self._next_round(championship, event))

    def pairing_notices(self, championship: str, event: str) -> list[Notice]:
        """Who is left out of that round, and what else decided it."""
        return self._next_round(championship, event).notices

    def score_sheet(self, championship: str, event: str) -> pl.DataFrame:
        """That round as a results file with its scores empty.

        It has a row a table, but for teams a row an entrant: only that layout names the team.
        """
        return pairing.score_sheet(self._next_round(championship, event), event)

    # What a list rests on, and what may follow it. `which` takes the arguments of `ranking`.

    def placings(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """What a list is worked out from: a row for each athlete in each finished event."""
        listed = self._list(**which)
        return with_names(listed.placings, listed).with_columns(list=pl.lit(listed.name))

    def other_points(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """A list's balances and adjustments, each with its date as `end`."""
        listed = self._list(**which)
        return with_names(listed.other_points, listed)

    def about_ranking(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """One row: a list's date (`as_of`), the first day of its `edition`, the date of the
        `balances` that it starts from, and the `championships` that it counts, oldest first.
        """
        return ranking_lists.about(self._list(**which))

    def movement(
        self,
        championship: str | None = None,
        *,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        previous: pl.DataFrame | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """The ranking at a championship's end, or on `as_of`, with `previous_place` and the places
        `moved` up: `by_play`, `by_expiry` and `by_rules`. `rules_changed` is the same in every row.

        `previous` is the list to compare with, as `athlete`, `place` and perhaps `as_of`. By
        default it is the list of the day before that championship, or the last one, began.
        """
        held = (self._narrowed(championship).facts if championship else self._facts)[CHAMPIONSHIP]
        day = held["end"].item() if championship else self._day(as_of)
        since = ranking_lists.previous_day(day, held, previous)
        return movement(self._list(day, category, modality, gender), since, previous)

    def qualify(
        self, places: int, *, per_federation: int | None = None, **which: Unpack[WhichList]
    ) -> pl.DataFrame:
        """The whole list, with a `status`: `qualified`, `tied`, `over_quota` or `reserve`."""
        _at_least(1, places=places)
        _at_least(0, per_federation=per_federation or 0)
        listed = qualify(self._list(**which).table, places, per_federation)
        return listed.select("place", "athlete", "federation", "status", "name", "points")

    def expiring(
        self, athlete: str | None = None, *, months: int = 12, **which: Unpack[WhichList]
    ) -> pl.DataFrame:
        """A row for each `change` to an athlete's points in the coming months, if nobody plays.

        A result `ages` or `expires`, and one that was dropped then `counts`, with a negative loss.
        """
        _at_least(1, months=months)
        listed = self._list(**which)
        rows = with_names(outlook.expiring(listed, min(months, 12_000)), listed)
        return self._of(athlete or None, rows)

    def needed(
        self,
        athlete: str,
        rank: int,
        *,
        on: date | str,
        level: str,
        entrants: int,
        event_modality: str | None = None,
        weight: float = 1,
        wins: int = 0,
        **which: Unpack[WhichList],
    ) -> pl.DataFrame:
        """One row: the lowest `place` at a coming event that would bring an athlete to `rank`.

        `outcome` is `place`, `taking_part`, `already` or `out_of_reach`, and `assumptions` says in
        words what the answer rests on.
        """
        day = as_date(on)
        listed = self._list(**(which | WhichList(as_of=which.get("as_of") or day)))
        _at_least(1, rank=rank, entrants=entrants)
        _at_least(0, weight=weight, wins=wins)
        event = outlook.ComingEvent(
            day=day,
            level=as_stored(level, LEVELS),
            modality=chosen(
                "modality", event_modality or listed.modality or "individual", MODALITIES
            ),
            entrants=entrants,
            weight=weight,
            wins=wins,
        )
        answer = outlook.needed(listed, self._id_of(athlete), rank, event)
        return with_names(answer, listed).with_columns(assumptions=pl.lit(str(event.assumptions())))

    # The athlete's record (Art. 18, 42). No answer has a birth date.

    def athletes(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row an athlete: their latest details, career figures and medals."""
        return self._of(athlete, self._careers(as_of).totals)

    def athlete_events(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row an event, oldest first, with the figures of just the matches that they played."""
        return self._of(athlete, self._careers(as_of).events)

    def athlete_meetings(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row for each partner and each opponent, the most frequent first."""
        return self._of(athlete, self._careers(as_of).meetings)

    def athlete_changes(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row for each transfer, and each change in the category played in."""
        careers = self._careers(as_of)
        return self._of(athlete, changes(careers.events, self._facts, careers.as_of))

    def athlete_history(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """Their place in a category's list after each change to it, and on `as_of`."""
        careers = self._careers(as_of)
        meant = None if athlete is None else self._id_of(athlete)
        days = ranking_lists.history_days(careers, self._facts, meant)
        lists = (self._list(day, category) for day, category in days)
        return self._of(athlete, ranking_history(lists))

    def athlete_sanctions(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row a sanction. For the committee: never publish it beside a name (Art. 66)."""
        return self._of(athlete, sanctions(self._facts, self._day(as_of)))

    def explain(
        self,
        athlete: str | None = None,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """A row for each event, balance and adjustment, whose `points` add up to the athlete's
        total in that list, before any rounding of totals. Each factor of a result has a column.

        `status` says whether it counts, and `expires` is the first day on which it no longer does.
        """
        listed = self._list(as_of, category, modality, gender, federation, club)
        return self._of(athlete, explanation(listed, self._careers(as_of).events))

    # Federations.

    def medals(self, championship: str | None = None) -> pl.DataFrame:
        """A row a medal, for one championship or all. A mixed pair wins one a federation."""
        return medals.medals(self._one_or_all(championship))

    def federations(self, championship: str) -> pl.DataFrame:
        """The medal table, with the athletes who took part and the points earned there."""
        return medals.medal_table(self._narrowed(championship))

    def federations_notices(self, championship: str) -> list[Notice]:
        """What that table leaves out, and whether its points are only an example."""
        return medals.medal_table_notices(self._narrowed(championship))

    def federation_entries(self, championship: str) -> pl.DataFrame:
        """Athletes entered, by federation, category and gender. No category means all of them."""
        return turnout.entries(self._narrowed(championship))

    def federation_performance(self, championship: str) -> pl.DataFrame:
        """Win rate and effectiveness a match, each with its 95% confidence interval."""
        return performance.performance(self._narrowed(championship))

    def federation_meetings(self, championship: str) -> pl.DataFrame:
        """Federation against federation: the tables at which they met, won and lost."""
        return performance.meetings(self._narrowed(championship))

    def federation_cards(self, championship: str) -> pl.DataFrame:
        """Cards per hundred matches, with a 95% confidence interval."""
        return performance.card_rates(self._narrowed(championship))

    def federation_ranking(self, *, as_of: Day = None, category: str | None = None) -> pl.DataFrame:
        """The points that count in the ranking lists of a date, by the federation that they were
        earned for. With no `category`, the lists of all categories are added together.
        """
        categories = CATEGORIES if category is None else [category]
        return rank_federations(pl.concat(self._list(as_of, one).ledger for one in categories))

    def growth(self, championship: str, *, by_federation: bool = False) -> pl.DataFrame:
        """Athletes, newcomers and returners at each championship up to this one."""
        lookup.refuse_unknown(self._facts, championship)
        return turnout.growth(self._calculation, championship, by_federation=by_federation)

    # Discipline and the audit. No answer has an athlete's name.

    def sanctions(
        self, *, as_of: Day = None, public: bool = False, championship: str | None = None
    ) -> pl.DataFrame:
        """Each athlete's `count` of cards and `status`, in the calendar year up to a date.

        The date is by default the day that the last championship ended. `public` empties `athlete`,
        and adds the competition `number` at `championship`: by default the last to have begun.
        """
        day = self._day(as_of)
        counts = discipline.sanctions(self._facts, self.rulebook.discipline, day)
        return self._by_number(counts, championship, day) if public else counts

    def suspensions(
        self, *, as_of: Day = None, public: bool = False, championship: str | None = None
    ) -> pl.DataFrame:
        """The suspensions in force or still to begin on that date, and what brought each."""
        day = self._day(as_of)
        unserved = discipline.unserved_suspensions(self._facts, day)
        periods = unserved.select("athlete", "start", "end", "championship")
        return self._by_number(periods, championship, day) if public else periods

    def finality(self, championship: str, *, as_of: Day = None) -> pl.DataFrame:
        """One row: whether the results are `provisional` or `final` today, or on another day."""
        facts = self._narrowed(championship).facts
        return finality(facts, self.rulebook.discipline, as_date(as_of or date.today()))

    def audit(self, championship: str, *, as_of: Day = None, notes: bool = True) -> pl.DataFrame:
        """A row for each departure from the regulations, gravest first; none if all is well.

        `as_of` (default: today) only decides which appeals and protests are open or overdue.
        It is quicker without `notes`, the mildest findings.
        """
        from analytics.rules.audit.checks import audit

        lookup.refuse_unknown(self._facts, championship)
        day = as_date(as_of or date.today())
        return audit(self._calculation, championship, day, notes=notes)

    def audit_checks(self, championship: str, *, lang: str | None = None) -> pl.DataFrame:
        """A row for each of the audit's checks, with the `reason` if it did not run in full.

        Its `status` is `ran`, `partly`, `could_not` or `not_needed`.

        >>> from analytics import sample_archive
        >>> checks = sample_archive().audit_checks("world-2026")
        >>> checks.filter(check="age")["status"].item()
        'ran'
        """
        from analytics.rules.audit.audited import Audited
        from analytics.rules.audit.coverage import coverage

        lookup.refuse_unknown(self._facts, championship)
        audited = Audited(self._calculation, championship, date.today())
        return coverage(audited, catalogue(lang or current_language()))

    # What a proposal would have changed.

    def impact(
        self,
        proposal: Proposed,
        *,
        show: TableName = "ranking",
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """Each athlete's place and points without and with a proposal, or the table to `show`."""
        replay = self._replay(as_of, category, modality, gender, federation, club)
        return named_table([replay.study(proposal)], show)

    def impact_notices(
        self,
        proposal: Proposed,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """What the two lists leave out, and what could not be replayed."""
        replay = self._replay(as_of, category, modality, gender, federation, club)
        return replay.study(proposal).notices

    def sweep(
        self,
        setting: str,
        *,
        proposal: Proposed | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """A row for each value, as in "ranking.per_win=0:5:1", tried on top of any `proposal`."""
        replay = self._replay(as_of, category, modality, gender, federation, club)
        return replay.sweep(setting, proposal).table

    def sweep_notices(
        self,
        setting: str,
        *,
        proposal: Proposed | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """What a replay of that setting cannot show."""
        replay = self._replay(as_of, category, modality, gender, federation, club)
        return replay.sweep(setting, proposal).notices

    # Strength and simulated events. Neither ever enters a ranking or a release.

    def strength(self) -> pl.DataFrame:
        """Each athlete's estimated `strength` in log-odds, with its 95% interval."""
        return self._estimable().athletes

    def strength_check(self) -> pl.DataFrame:
        """One row: the spread of strength, and how well held-out matches are predicted."""
        return self._estimable().check

    def strength_notices(self) -> list[Notice]:
        """How much skill the matches show."""
        return self._estimable().notices

    def simulation(
        self,
        *proposals: Proposed,
        modality: str = "individual",
        entrants: int = SIMULATED_ENTRANTS,
        events: int = SIMULATED_EVENTS,
        spread: float | None = None,
        seed: int = 1,
        workers: int | None = None,
    ) -> pl.DataFrame:
        """Plays Swiss events under the rules in force and under each proposal. It gives a row for
        each `measure` and `rules`: its `value` and `change`, each with its error.

        `spread` is the standard deviation of strength. By default the stored matches give it.
        """
        planned = simulation_of(
            self,
            proposals,
            modality=modality,
            entrants=entrants,
            events=events,
            spread=spread,
            seed=seed,
        )
        return planned.play(workers=workers)

    def simulation_notices(self, *proposals: Proposed, spread: float | None = None) -> list[Notice]:
        """What those figures rest on, and what they leave out. It plays nothing."""
        return simulation_of(self, proposals, spread=spread).notices

    # SQL.

    def tables(self) -> pl.DataFrame:
        """A row for each column of each table, with its `type` and `meaning`.

        >>> from analytics import sample_archive
        >>> sample_archive().tables().filter(table="matches", column="won")["meaning"].item()
        'Matches won: 1 or 0 in a row for one match'
        """
        return meanings()

    def table(self, name: str, *columns: str) -> pl.DataFrame:
        """One of `tables`, for the whole archive, with ids, names and dates.

        Naming the `columns` that you need saves time and memory where each match has rows.

        >>> from analytics import sample_archive
        >>> sample_archive().table("championships")["year"].to_list()
        [2022, 2023, 2024, 2025, 2026, 2026]
        """
        known = TABLES[known_table(name)].schema.names()
        if unknown := [one for one in columns if one not in known]:
            raise UnknownNameError("column", unknown[0], known)
        return self._tables.rows(name, list(dict.fromkeys(columns or known)))

    def sql(self, query: str, /, **given: object) -> pl.DataFrame:
        """The rows of a read-only query on `tables`, in DuckDB's SQL.

        A polars frame in `given` is one more table. Any other value fills the place `$name`.

        >>> from analytics import sample_archive
        >>> query = "select count(*) from championships where level = $level"
        >>> sample_archive().sql(query, level="world").item()
        3
        """
        return tables.query_tables(self.table, query, given)

    def export_tables(self, out: PathLike, *, private: bool = False) -> list[str]:
        """Writes the tables to a new `.duckdb` file, or else to a new folder of Parquet files.

        Birth dates, sanctions and the reasons for adjustments are written only with `private`.
        Returns the tables' names. The last one, `meanings`, describes the others.

        >>> from tempfile import TemporaryDirectory
        >>> from analytics import sample_archive
        >>> with TemporaryDirectory() as folder:
        ...     "sanctions" in sample_archive().export_tables(f"{folder}/tables.duckdb")
        False
        """
        return tables.export_tables(self.table, Path(out), private=private)

    # The store itself.

    def history(self, document: str | None = None) -> pl.DataFrame:
        """A row for each championship or other document that each revision changed.

        It has the `time` in UTC, the `reason`, and the source `files` with their `sha256`.
        """
        history = self._store.history().filter(pl.col("revision") <= self.revision)
        if document is None:
            return history
        if document not in history["document"]:
            if is_register(document):
                return history.filter(kind=register.KIND)
            raise UnknownNameError("championship", document, history["document"].unique())
        return history.filter(document=document)

    def duplicates(self) -> pl.DataFrame:
        """Pairs of ids that may be one person, the likeliest first."""
        from analytics.rules.people import duplicates

        return duplicates(self._store.facts(self.revision))

    def discreet(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows` with each `reason` emptied that may give a sanction or other private details."""
        from analytics.rules.privacy import discreet

        return discreet(rows, self._store.facts(self.revision)) if rows.height else rows

    # What the queries share. Each step is worked out once.

    @cached_property
    def _calculation(self) -> Calculation:
        return Calculation(self._facts, self.rulebook)

    @cached_property
    def _narrowings(self) -> Callable[[str, str | None], Calculation]:
        """Only the latest few are kept, or a long archive would be in memory twice."""
        return lru_cache(maxsize=12)(self._calculation.narrowed)

    def _narrowed(self, championship: str, event: str | None = None) -> Calculation:
        """The calculation of one championship or event, which must exist."""
        lookup.refuse_unknown(self._facts, championship, event)
        return self._narrowings(championship, event)

    def _one_or_all(self, championship: str | None) -> Calculation:
        return self._calculation if championship is None else self._narrowed(championship)

    def _day(self, as_of: Day) -> date:
        return self._list(as_of).as_of

    @cached_property
    def _lists(self) -> dict[tuple[Any, ...], RankingList]:
        return {}

    def _list(
        self,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> RankingList:
        latest = last_end(self._facts)
        if latest is None:
            raise DominorankError(
                _(
                    "{store}: No championship is stored here."
                    " Run `dominorank import`, or name another store with --store.",
                    store=self._store.path,
                )
            )
        key = (
            as_date(as_of or latest),
            chosen("category", category, CATEGORIES),
            modality and chosen("modality", modality, MODALITIES),
            gender and chosen("gender", gender, GENDERS),
            federation and lookup.federation_meant(self._facts, federation),
            lookup.club_spellings(self._facts, club) if club else (),
        )
        return self._lists.setdefault(key, RankingList(self._calculation, *key))

    @cached_property
    def _next_rounds(self) -> dict[tuple[str, str], NextRound]:
        return {}

    def _next_round(self, championship: str, event: str) -> NextRound:
        if (championship, event) not in self._next_rounds:
            coming = NextRound(self._calculation, self._narrowed(championship, event))
            pairing.refuse_unpairable(f"{championship}/{event}", coming)
            self._next_rounds[championship, event] = coming
        return self._next_rounds[championship, event]

    @cached_property
    def _careers_by_day(self) -> dict[date, Careers]:
        return {}

    def _careers(self, as_of: Day) -> Careers:
        day = self._day(as_of)
        return self._careers_by_day.setdefault(day, Careers(self._calculation, day))

    def _id_of(self, athlete: str) -> str:
        return lookup.athlete_meant(self._facts, str(athlete))

    def _of(self, athlete: str | None, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows of one athlete, or of everybody."""
        return rows if athlete is None else rows.filter(athlete=self._id_of(athlete))

    def _by_number(self, rows: pl.DataFrame, championship: str | None, day: date) -> pl.DataFrame:
        if championship is not None:
            lookup.refuse_unknown(self._facts, championship)
        return by_number(rows, self._facts, championship, day)

    def _replay(self, *which: Any) -> Replay:
        return Replay(ChampionshipHistory(self._list(*which)))

    @cached_property
    def _strength(self) -> "StrengthStudy":
        from analytics.analysis.strength.study import StrengthStudy

        return StrengthStudy(self._calculation)

    def _estimable(self) -> "StrengthStudy":
        from analytics.analysis.strength.study import FEWEST_MATCHES

        if not self._strength.has_enough:
            raise DominorankError(
                _(
                    "{store}: Estimating strength takes {fewest} played matches,"
                    " and this store has {count}. Import more results.",
                    store=self._store.path,
                    fewest=FEWEST_MATCHES,
                    count=self._strength.matches,
                )
            )
        return self._strength

    @cached_property
    def _tables(self) -> ArchiveTables:
        if not self.revision:
            raise DominorankError(
                _(
                    "{store}: Nothing is stored here. Run `dominorank import`, or name another"
                    " store with --store.",
                    store=self._store.path,
                )
            )
        return ArchiveTables(self._calculation, self._list, self.revision)


@cache
def sample_archive() -> Archive:
    """The invented sample under the built-in rulebook, in a store that lasts until Python exits.

    >>> sample_archive().championships()["championship"][0]
    'world-2022'
    """
    from analytics.importing.importer import import_files  # slow to load

    folder = mkdtemp(prefix="dominorank-sample-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    store = Path(folder, "sample.duckdb")
    import_files(shipped("data") / "sample", store=store, rules="idf")
    return Archive(store, rules="idf")


def simulation_of(
    archive: Archive,
    proposals: Proposed | Sequence[Proposed] = (),
    *,
    modality: str = "individual",
    entrants: int = SIMULATED_ENTRANTS,
    events: int = SIMULATED_EVENTS,
    spread: float | None = None,
    seed: int = 1,
) -> "Simulation":
    """The simulation itself, not yet played: its command and report need more than the table."""
    from analytics.analysis.simulation.plan import Plan, rulebooks_of

    proposed = read_proposals(proposals)
    plan = Plan(
        rulebooks=rulebooks_of(archive.rulebook, proposed),
        modality=chosen("modality", modality, MODALITIES),
        entrants=entrants,
        events=events,
        seed=seed,
    )
    from analytics.analysis.simulation.study import Simulation

    return Simulation(plan, archive._strength, spread, proposed)


def _at_least(least: int, **numbers: float) -> None:
    for name, number in numbers.items():
        if not number >= least:
            raise DominorankError(_("{name} must be at least {least}.", name=name, least=least))
