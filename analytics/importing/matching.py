"""Who is who in what is about to be stored. Nobody is matched on a guess."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from analytics.errors import InputError, Problem
from analytics.facts.document import Facts
from analytics.facts.names import SAME_WORDS, Words, likeness, words
from analytics.language import _, current_language
from analytics.language.catalogue import catalogue
from analytics.rules.people import Listing, People, doubles

NEW = "new"

# Given an athlete and who they might be, answers with an id, with NEW, or with None if unsure.
Chooser = Callable[[Listing, Sequence[Listing]], str | None]


def either(choices: Iterable[object]) -> str:
    from babel.lists import format_list

    return format_list(
        [str(one) for one in choices], "or", locale=catalogue(current_language()).locale
    )


@dataclass(frozen=True)
class Question:
    """Is `athlete` one of `candidates`? Answer with `same={question.name: ID or "new"}`."""

    athlete: Listing
    candidates: Sequence[Listing]

    @property
    def name(self) -> str:
        one = self.athlete
        return f"{one.name} ({one.federation})" if one.federation else one.name

    @property
    def choices(self) -> str:
        return either(self.candidates)


class UnsettledNamesError(InputError):
    """Some names may be known athletes. `questions` holds each, with its candidates."""

    def __init__(self, problems: Sequence[Problem], questions: Sequence[Question]) -> None:
        self.questions = list(questions)
        super().__init__(problems)


class Matcher:
    """Gives ids to the athletes who came with names alone, and doubts the ids of the others."""

    def __init__(
        self,
        people: People,
        *,
        used_ids: Collection[str] = (),
        same: Mapping[str, str] | None = None,
        choose: Chooser | None = None,
    ) -> None:
        """`same` gives the id, or NEW, for a name written alone or as "Name (FEDERATION)"."""
        self.people = people
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.questions: list[Question] = []
        self._same = {words(name): athlete for name, athlete in (same or {}).items()}
        self._unused = {words(name): name for name in same or ()}
        self._about_names: set[Words] = set()  # the answers that are for a name with no id
        self._choose = choose
        self._newcomers: list[Listing] = []
        self._said_to_be_new: set[Listing] = set()
        self._with_own_id: set[str] = set()
        # An id appears in the address of the athlete's page, so it must not contain the name.
        self._fresh_ids = (id for n in count(1) if (id := f"N{n:05d}") not in used_ids)

    def identify(
        self, listings: Sequence[Listing], unidentified: Collection[str], keep: Collection[str] = ()
    ) -> dict[str, str]:
        """The id for each of `unidentified`. Those in `keep` keep theirs if they are new."""
        unidentified = set(unidentified)
        with_ids = [one for one in listings if one.athlete not in unidentified]
        without_ids = [one for one in listings if one.athlete in unidentified]
        self.warnings += [doubt for one in with_ids for doubt in self._doubts(one)]
        self._with_own_id |= {one.athlete for one in with_ids}
        self._about_names |= {key for one in without_ids for key in _answer_keys(one)}
        for key in (key for one in listings if self._unused for key in _answer_keys(one)):
            self._unused.pop(key, None)
        taken = {self.people.person(one.athlete): one for one in with_ids}
        ids: dict[str, str] = {}
        # Certain matches go first, so that their ids are no longer candidates for the others.
        for find in (self._certain, self._chosen):
            for one in without_ids:
                if one.athlete in ids or (athlete := find(one, taken)) is None:
                    continue
                if athlete == NEW:
                    athlete = one.athlete if one.athlete in keep else next(self._fresh_ids)
                ids[one.athlete] = athlete
                self._take(athlete, one, taken)
        for one in listings:
            named = replace(one, athlete=ids[one.athlete]) if one.athlete in ids else one
            if one.athlete in ids or one.athlete not in unidentified:
                if not self.people.listings(named.athlete) and one not in self._said_to_be_new:
                    self._newcomers.append(named)
                self.people.add(named)
        return ids

    def raise_problems(self) -> None:
        # If a misspelt answer were ignored, its athlete could be matched against the user's wish.
        problems = self.problems + [
            Problem(
                _("--same names '{name}', who is in none of the files.", name=name),
                _("Spell the name as the file does."),
            )
            for name in self._unused.values()
        ]
        for question in self.questions:
            one = question.athlete
            fault = _("'{name}' has no id, and may be {choices}.")
            if one.federation:
                fault = _("'{name}' ({federation}) has no id, and may be {choices}.")
            values = {"name": one.name, "federation": one.federation, "choices": question.choices}
            problems.append(_problem(fault.format_map(values), _cure(one), one))
        if self.questions:
            raise UnsettledNamesError(problems, self.questions)
        if problems:
            raise InputError(problems)

    def merges(self) -> dict[str, str]:
        """Each new id that the user says is a known athlete, with that athlete."""
        merges = {}
        for one in self._newcomers:
            told = self._told_of_id(one)
            if told is not None and told not in (NEW, one.athlete):
                if self.people.listings(told):
                    merges[one.athlete] = self.people.person(told)
                else:
                    self._refuse_unknown(one, told)
        return merges

    def doubt_newcomers(self, facts: Facts) -> list[Question]:
        """Warns of each new id that may be someone known. `facts` include the newcomers."""
        unsettled = [one for one in reversed(self._newcomers) if not self._told_of_id(one)]
        candidates: dict[Listing, list[Listing]] = {}
        for one, other, _why in doubles(facts, unsettled, strict=True) if unsettled else ():
            if self._told_of_id(other) != NEW:
                candidates.setdefault(one, []).append(other)
        questions = [Question(one, candidates[one]) for one in unsettled[::-1] if one in candidates]
        for question in questions:
            one = question.athlete
            fault = _("'{name}' has the new id {athlete}, but may be {choices}.")
            fault = fault.format(name=one.name, athlete=one.athlete, choices=question.choices)
            cure = _(
                "If they are one person, run `dominorank athletes merge {other} {athlete}` after"
                " the import, or their points will be split.",
                other=question.candidates[0].athlete,
                athlete=one.athlete,
            )
            self.warnings.append(_problem(fault, cure, one))
        return [one for one in questions if one.athlete.athlete in self._with_own_id]

    def _take(self, athlete: str, one: Listing, taken: dict[str, Listing]) -> None:
        if (other := taken.setdefault(self.people.person(athlete), one)) is not one:
            fault = _(
                "'{other}' and '{name}' would both be athlete {athlete}.",
                other=other.name,
                name=one.name,
                athlete=athlete,
            )
            cure = _("List a person once, or give two people their ids in an `athlete` column.")
            self.problems.append(Problem(fault, cure, one.file, (other.line, one.line)))

    def _certain(self, one: Listing, taken: Collection[str]) -> str | None:
        """The id that the user gave, or that of the only athlete whom the name can mean."""
        told = self._told(one)
        if told not in (None, NEW):
            return told if told and self.people.listings(told) else None
        namesakes = [other for other, why in self.people.named_like(one.name) if why in SAME_WORDS]
        # An earlier import of this championship or list has settled the question already.
        settled = {
            other.athlete
            for other in namesakes
            if (other.championship, other.name) == (one.championship, one.name)
            and one.federation in (None, other.federation)
        }
        if len(settled) == 1 and (not told or self._is_only_in(min(settled), one.championship)):
            return settled.pop()
        persons = {
            self.people.person(other.athlete)
            for other in namesakes
            if one.agrees_with(other)
            and not any(map(one.contradicts, self.people.listings(other.athlete)))
        }
        certain = len(persons) == 1 and persons.isdisjoint(taken) and not told
        return persons.pop() if certain else None

    def _is_only_in(self, athlete: str, championship: str) -> bool:
        return all(one.championship == championship for one in self.people.listings(athlete))

    def _told(self, one: Listing) -> str | None:
        """The user's answer for a name with no id: in `same`, or else in the aliases."""
        answers = (self._same[key] for key in _answer_keys(one) if key in self._same)
        return next(answers, self.people.alias_of(one))

    def _told_of_id(self, one: Listing) -> str | None:
        """The user's answer for an athlete who came with a new id."""
        keys = (key for key in _answer_keys(one) if key not in self._about_names)
        return next((self._same[key] for key in keys if key in self._same), None)

    def _chosen(self, one: Listing, taken: Collection[str]) -> str | None:
        """An id, or NEW, or None while it is unsettled."""
        candidates = {
            self.people.person(other.athlete): other
            for other, _why in self.people.candidates_for(one)
        }
        free = [other for person, other in sorted(candidates.items()) if person not in taken]
        answer = self._told(one) or (self._choose(one, free) if self._choose and free else None)
        if not answer:
            self.questions += [Question(one, free)] if free else []
            return None if free else NEW
        if answer == NEW:
            self._said_to_be_new.add(one)
        if answer == NEW or self.people.listings(answer):
            return answer
        self._refuse_unknown(one, answer)
        return None

    def _refuse_unknown(self, one: Listing, athlete: str) -> None:
        fault = _("'{name}' is said to be athlete {athlete}, but there is no such id.")
        fault = fault.format(name=one.name, athlete=athlete)
        self.problems.append(_problem(fault, _cure(one), one))

    def _doubts(self, one: Listing) -> Iterator[Problem]:
        earlier = self.people.listings(one.athlete)
        dated = [other for other in earlier if other.birth_date]
        if earlier and not any(likeness(one.name, other.name) for other in earlier):
            fault = _("'{name}' has the id of {other}.", name=one.name, other=earlier[-1])
        elif one.birth_date and dated and all(one.birth_date != o.birth_date for o in dated):
            fault = _("'{name}' is born on {date} here, unlike {other}.")
            fault = fault.format(name=one.name, date=one.birth_date, other=dated[0])
        else:
            return
        cure = _("If they are two people, give one another id, or their points will be added up.")
        yield _problem(fault, cure, one)


def _problem(fault: str, cure: str, one: Listing) -> Problem:
    return Problem(fault, cure, one.file, (one.line,))


def _cure(one: Listing) -> str:
    return _(
        'Say which with --same "{name}=ID", or --same "{name}=new" for someone new. Or give the'
        " file an `athlete` column.",
        name=one.name,
    )


def _answer_keys(one: Listing) -> tuple[Words, ...]:
    """An answer may be for "Name (FEDERATION)", with the name in either order, or for the name."""
    name = words(one.name)
    if not one.federation:
        return (name,)
    return words(f"{one.name} ({one.federation})"), (*name, *words(one.federation)), name
