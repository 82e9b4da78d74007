"""Withheld athletes. Notebooks read a copy of the store that holds no trace of who they are."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl
from anyascii import anyascii
from rapidfuzz import fuzz

from analytics.facts import championship, register
from analytics.facts.championship import (
    ATHLETES,
    CHAMPIONSHIP,
    ENTRANT_KEY,
    ENTRIES,
    EVENT_KEY,
    EVENTS,
    PLACES,
    RESULTS,
)
from analytics.facts.document import Document, Facts
from analytics.facts.identity import merged_ids, with_merges, with_new_ids
from analytics.facts.names import PARTICLES, likeness
from analytics.facts.register import ADJUSTMENTS, ALIASES, BALANCES, MERGES, WITHHELD
from analytics.intake.cells.words import words_of
from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.store.store import Store

_MASK = re.compile(r"withheld-[0-9a-f]{10}")


def is_masked(id: str) -> bool:
    return bool(_MASK.fullmatch(id))


def no_name(lang: str) -> str:
    return catalogue(lang)("Name withheld")


def _words(text: str) -> frozenset[str]:
    """In Latin letters, so that a name matches in any alphabet."""
    return frozenset(words_of(anyascii(text)))


def _holds(word: str, part: str) -> bool:
    """A long part of a name counts inside "TeamZuloaga", and with one letter in seven respelt."""
    if len(part) < 5:
        return part == word
    return len(word) + 1 >= len(part) and fuzz.partial_ratio(part, f" {word} ") >= 85


def _listed(facts: Facts) -> list[tuple[str, str]]:
    return pl.concat(facts[t].select("athlete", "name") for t in (ATHLETES, BALANCES)).rows()


@dataclass(frozen=True)
class Withholding:
    """Hides, in the store's `revision`, those whom the register withholds at `decided_at`."""

    store: Store
    revision: int
    decided_at: int

    @cached_property
    def _facts(self) -> Facts:
        return self.store.facts(self.revision)

    @cached_property
    def known(self) -> Facts:
        """Enough to tell who is who. Most of a store is its matches."""
        return self.store.facts(self.revision, without=[RESULTS])

    @cached_property
    def _decided(self) -> Facts:
        same = self.decided_at == self.revision
        return self.known if same else self.store.facts(self.decided_at, without=[RESULTS])

    @cached_property
    def _registered(self) -> set[str]:
        merged = merged_ids(self._decided)
        people = {merged.get(one, one) for one in self._decided[WITHHELD]["athlete"]}
        return people | {old for old, new in merged.items() if new in people}

    @cached_property
    def _ever(self) -> set[tuple[str, str]]:
        return self.store.names_ever(self.decided_at) if self._registered else set()

    @cached_property
    def _mistaken(self) -> set[tuple[str, str]]:
        """Other ids that had a name like theirs until that was corrected, each with that name.

        Earlier revisions and releases still have those.
        """
        corrected = self._ever.difference(_listed(self._decided))
        return {
            (id, name)
            for id, name in corrected
            if name and any(likeness(name, own) for own in self._spellings)
        }

    @cached_property
    def athletes(self) -> frozenset[str]:
        """Every id that they have had, less a mistaken one that is somebody else's."""
        in_use = {id for id, _name in _listed(self._decided)} if self._mistaken else set()
        return frozenset(self._registered | ({id for id, _name in self._mistaken} - in_use))

    @cached_property
    def _secret(self) -> str:
        """Never published, so nobody can make the mask of an id that they guess."""
        return str(self.store.history().select("time", "sha256").row(0))

    def mask(self, id: str) -> str:
        """The same in every release, so that movement can be measured."""
        return f"withheld-{hashlib.sha256(f'{self._secret}{id}'.encode()).hexdigest()[:10]}"

    def current_ids(self, published: Iterable[str]) -> dict[str, str]:
        """Each id of an earlier release, with the id that the athlete is published under now."""
        ids, merged = set(published), merged_ids(self.known)
        unmasked = {}
        if any(map(is_masked, ids)):
            unmasked = {self.mask(one): one for one in {*self.store.athlete_ids(), *merged}}
        people = {id: merged.get(own := unmasked.get(id, id), own) for id in ids}
        return {id: self.mask(one) if one in self.athletes else one for id, one in people.items()}

    def redirects(self) -> dict[str, str]:
        """Merged athletes' old ids, with the new. A withheld athlete's lead nowhere."""
        return {o: n for o, n in merged_ids(self.known).items() if n not in self.athletes}

    def is_named_in(self, text: str) -> bool:
        """Whether free text has one of their ids, or a word of one of their names."""
        words = _words(text)
        by_id = any(words >= _words(one) for one in self.athletes if len(one) > 2)
        return by_id or any(_holds(word, part) for word in words for part in self._parts)

    def _is_singled_out_by(self, text: str) -> bool:
        """Whether it has a word of their names that is in nobody else's."""
        return any(_holds(word, part) for word in _words(text) for part in self._own_parts)

    def warnings(self) -> Iterator[str]:
        """For each name that may give them away, but belongs to others and so is not hidden."""
        if not self.athletes:
            return
        facts = self._masked("")
        named = (CHAMPIONSHIP, "name"), (ENTRIES, "entrant"), (ENTRIES, "team"), (ATHLETES, "club")
        texts = {text for table, column in named for text in facts[table][column].drop_nulls()}
        for text in sorted(filter(self._is_singled_out_by, texts)):
            yield _(
                "“{text}” is published, and has a word of a withheld athlete's name. If it gives"
                " them away, import it under another name and publish again.",
                text=text,
            )

    @cached_property
    def _spellings(self) -> set[str]:
        aliases = (f[ALIASES].select("athlete", "name").rows() for f in (self.known, self._decided))
        named = self._ever.union(*aliases)
        return {name for id, name in named if name and id in self._registered}

    @cached_property
    def _names(self) -> list[frozenset[str]]:
        """The words of each spelling of their names."""
        return list(map(_words, self._spellings))

    @cached_property
    def _parts(self) -> set[str]:
        return {part for name in self._names for part in name if len(part) > 2}

    @cached_property
    def _own_parts(self) -> set[str]:
        listed = set(_listed(self.known)) - self._mistaken
        others = {name for id, name in listed if name and id not in self.athletes}
        return self._parts - PARTICLES - _words(" ".join(others))

    def public_store(
        self, scratch: Path, lang: str, *, without: Collection[str] = ()
    ) -> tuple[Path, int | None]:
        """The store and revision to publish from, `without` some championships.

        If there is anything to leave out, that is a copy in the folder `scratch`.
        """
        if not self.athletes and not without:
            return self.store.path, self.revision
        facts = self._masked(no_name(lang)) if self.athletes else self._facts
        documents = [Document(register.KIND, register.ID, facts)]
        for id in facts[CHAMPIONSHIP]["championship"]:
            if id not in without:
                own = facts.where(championship.KIND, pl.col("championship") == id)
                documents.append(Document(championship.KIND, id, own))
        file = scratch / "public.duckdb"
        Store(file).commit(documents, after=0, action="import", reason=None)
        return file, None

    def _masked(self, name: str) -> Facts:
        masks = {one: self.mask(one) for one in self.athletes}
        merges = self._facts[MERGES].filter(~pl.col("duplicate").is_in(list(masks)))
        facts = with_new_ids(with_merges(self._facts), masks).replacing(MERGES, merges)
        is_theirs = pl.col("athlete").is_in(list(masks.values()))
        mistaken = ["\0".join(pair) for pair in self._mistaken]
        is_mistaken = pl.concat_str("athlete", "name", separator="\0").is_in(mistaken)
        nameless = (
            pl.when(is_theirs | is_mistaken).then(pl.lit(name)).otherwise("name").alias("name")
        )
        reasons = facts[ADJUSTMENTS]["reason"].drop_nulls().unique()
        telling = is_theirs | pl.col("reason").is_in([r for r in reasons if self.is_named_in(r)])
        for table, columns in {
            ATHLETES: (nameless, pl.when(~is_theirs).then("club")),
            BALANCES: (nameless,),
            ADJUSTMENTS: (pl.when(~telling).then("reason"),),
        }.items():
            facts = facts.replacing(table, facts[table].with_columns(*columns))
        for table in (ALIASES, WITHHELD):
            facts = facts.replacing(table, facts[table].clear())
        return self._with_masked_entrants(facts, is_theirs, name)

    def _with_masked_entrants(self, facts: Facts, is_theirs: pl.Expr, name: str) -> Facts:
        """An entrant's id is often made of its members' ids or names, and a team's name may be."""
        modalities = facts[EVENTS].select(*EVENT_KEY, "modality")
        entries = facts[ENTRIES].filter(is_theirs).join(modalities, on=EVENT_KEY)
        masks: dict[tuple[str, ...], str] = {}

        def nameless(id: str) -> str:
            """For an entrant that pages show by its id."""
            return f"{name} ({self.mask(id)[-6:]})"

        for *event, entrant, team, modality in entries.select(
            *EVENT_KEY, "entrant", "team", "modality"
        ).rows():
            is_team = modality == "teams" and team is None
            if not is_team or self.is_named_in(entrant) or entrant in self.athletes:
                masks[*event, entrant] = nameless(entrant) if is_team else self.mask(entrant)
            if team and self.is_named_in(team):
                masks[*event, team] = nameless(team)
        # An entrant with no entries is shown as it was typed, and they may be one of its members.
        typed = pl.concat(facts[table].select(ENTRANT_KEY) for table in (PLACES, RESULTS)).unique()
        teams = facts[ENTRIES].select(*EVENT_KEY, entrant="team")
        entered = set(pl.concat([facts[ENTRIES].select(ENTRANT_KEY), teams]).rows())
        for *event, entrant, modality in typed.join(modalities, on=EVENT_KEY).rows():
            may_be_theirs = modality != "individual" and (*event, entrant) not in entered
            is_in_full = any(words <= _words(entrant) for words in self._names if words)
            if is_in_full or (may_be_theirs and self._is_singled_out_by(entrant)):
                masks.setdefault((*event, entrant), nameless(entrant))
        keys = {"\0".join(key): mask for key, mask in masks.items()}

        def masked(column: str) -> pl.Expr:
            key = pl.concat_str(*EVENT_KEY, column, separator="\0")
            return key.replace_strict(keys, default=pl.col(column)).alias(column)

        return Facts(
            {
                table: rows.with_columns(masked(c) for c in ("entrant", "team") if c in rows)
                if table.document == championship.KIND and keys
                else rows
                for table, rows in facts.tables.items()
            }
        )
