"""Who is who in a championship that is about to be stored. Nobody is matched on a guess."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from analytics.errors import Problem
from analytics.facts.document import Document, Facts
from analytics.facts.identity import with_new_ids
from analytics.facts.register import ALIASES
from analytics.importing.names import SAME_WORDS, likeness, words
from analytics.importing.people import Listing, People

NEW = "new"

# Given an athlete and who they might be, answers with an id, with NEW, or with None if unsure.
Chooser = Callable[[Listing, Sequence[Listing]], str | None]


class Matcher:
    """Gives ids to the athletes who came with names alone, and doubts ids that came reused."""

    def __init__(
        self,
        known: Facts,
        *,
        used_ids: Collection[str],
        same: Mapping[str, str],
        choose: Chooser | None,
    ) -> None:
        """`same` gives the id, or NEW, for a name written alone or as "Name (FEDERATION)"."""
        self.people = People.of(known)
        rows = known[ALIASES].select("name", "federation", "athlete").iter_rows()
        self.aliases = {(words(name), federation): athlete for name, federation, athlete in rows}
        self.same = {words(name): athlete for name, athlete in same.items()}
        self.unasked = {words(name): name for name in same}
        self.choose = choose
        self.used_ids = set(used_ids)
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []

    def identify(self, document: Document, unidentified: Collection[str]) -> Document:
        listings = Listing.all_in(document.facts)
        with_ids = [one for one in listings if one.athlete not in unidentified]
        self.warnings += [doubt for one in with_ids for doubt in self._doubts(one)]
        taken = {self.people.person(one.athlete): one for one in with_ids}
        without_ids = [one for one in listings if one.athlete in unidentified]
        for one in listings:
            for key in _answer_keys(one):
                self.unasked.pop(key, None)
        # The certain go first, so that their ids are no longer candidates for the others.
        new_ids = {}
        for find in (self._certain, self._chosen):
            for one in without_ids:
                if one.athlete not in new_ids and (athlete := find(one, taken)):
                    new_ids[one.athlete] = athlete
                    self._take(athlete, one, taken)
        for one in listings:
            self.people.add(replace(one, athlete=new_ids.get(one.athlete, one.athlete)))
        return replace(document, facts=with_new_ids(document.facts, new_ids))

    def unused_answers(self) -> list[Problem]:
        """A mistyped answer would leave its athlete to be matched against the user's word."""
        cure = "Spell the name as the file does."
        faults = (
            f"--same names '{name}', who is in none of the files." for name in self.unasked.values()
        )
        return [Problem(fault, cure) for fault in faults]

    def _take(self, athlete: str, one: Listing, taken: dict[str, Listing]) -> None:
        if (other := taken.setdefault(self.people.person(athlete), one)) is not one:
            fault = f"'{other.name}' and '{one.name}' would both be athlete {athlete}."
            cure = "List a person once, or give two people their ids in an `athlete` column."
            self.problems.append(Problem(fault, cure, one.file, (other.line, one.line)))

    def _certain(self, one: Listing, taken: Collection[str]) -> str | None:
        told = self._told(one)
        if told not in (None, NEW):
            return told if told and self.people.listings(told) else None
        namesakes = [other for other, why in self.people.named_like(one.name) if why in SAME_WORDS]
        # An earlier import of this championship has settled the question already.
        settled = [
            other
            for other in namesakes
            if (other.championship, other.name) == (one.championship, one.name)
            and other.federation == one.federation
        ]
        if len(settled) == 1 and (not told or len(self.people.listings(settled[0].athlete)) == 1):
            return settled[0].athlete
        fitting = [
            other
            for other in namesakes
            if not any(map(one.contradicts, self.people.listings(other.athlete)))
            and (other.federation == one.federation or _born_together(one, other))
        ]
        persons = {self.people.person(other.athlete) for other in fitting}
        certain = len(persons) == 1 and persons.isdisjoint(taken) and not told
        return persons.pop() if certain else None

    def _told(self, one: Listing) -> str | None:
        answers = (self.same[key] for key in _answer_keys(one) if key in self.same)
        return next(answers, self.aliases.get((words(one.name), one.federation)))

    def _chosen(self, one: Listing, taken: Collection[str]) -> str | None:
        candidates = {
            self.people.person(other.athlete): other for other, _ in self.people.candidates_for(one)
        }
        free = [other for person, other in sorted(candidates.items()) if person not in taken]
        answer = self._told(one) or (self.choose(one, free) if self.choose and free else None)
        if answer == NEW or (answer is None and not free):
            return self._fresh_id()
        if answer is not None and self.people.listings(answer):
            return answer
        fault = (
            f"'{one.name}' ({one.federation}) has no id, and may be {' or '.join(map(str, free))}."
            if answer is None
            else f"'{one.name}' is said to be athlete {answer}, but there is no such id."
        )
        cure = (
            f'Say which with --same "{one.name}=ID", or --same "{one.name}={NEW}" for someone'
            " new; or give the file an `athlete` column."
        )
        self.problems.append(Problem(fault, cure, one.file, (one.line,)))
        return None

    def _fresh_id(self) -> str:
        """A number and not the name, since sanctions are announced by id."""
        ids = (f"N{number:05d}" for number in count(1))
        fresh = next(athlete for athlete in ids if athlete not in self.used_ids)
        self.used_ids.add(fresh)
        return fresh

    def _doubts(self, one: Listing) -> Iterator[Problem]:
        earlier = self.people.listings(one.athlete)
        born = {other.birth_date for other in earlier} - {None}
        if earlier and not any(likeness(one.name, other.name) for other in earlier):
            fault = f"'{one.name}' has the id of {earlier[-1]}."
        elif born and one.birth_date and one.birth_date not in born:
            dated = next(other for other in earlier if other.birth_date)
            fault = f"'{one.name}' is born on {one.birth_date} here, unlike {dated}."
        else:
            return
        cure = "If they are two people, give one another id, or their points will be added up."
        yield Problem(fault, cure, one.file, (one.line,))


def _answer_keys(one: Listing) -> tuple[tuple[str, ...], ...]:
    """An answer may be for "Name (FEDERATION)", with the name in either order, or for the name."""
    name = words(one.name)
    return words(f"{one.name} ({one.federation})"), (*name, *words(one.federation)), name


def _born_together(one: Listing, other: Listing) -> bool:
    return one.birth_date is not None and one.birth_date == other.birth_date
