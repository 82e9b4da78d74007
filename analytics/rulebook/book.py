"""A whole rulebook, and the list of its settings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from analytics.rulebook.branding import Branding
from analytics.rulebook.challenge import ChallengeRules
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.committee import DisciplineRules, EligibilityRules, LimitRules
from analytics.rulebook.pairing import FormatRules, PairingRules
from analytics.rulebook.ranking import QualificationRules, RankingRules
from analytics.rulebook.section import Basis, Label, Section, Strict

Correction = Literal["absent_but_for_byes", "below_the_published_top", "gender_recorded_later"]


@dataclass(frozen=True)
class Setting:
    section: str
    key: str
    value: Any
    file: str | None  # the user's file that sets it, if any

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def basis(self) -> Basis:
        return SECTIONS[self.section].basis(self.key)

    @property
    def label(self) -> Label:
        return SECTIONS[self.section].label(self.key)


class Rulebook(Strict):
    """Every setting in force. It survives a round trip through JSON, as a release needs."""

    book: str
    classification: ClassificationRules = Field(default_factory=ClassificationRules)
    ranking: RankingRules
    qualification: QualificationRules = Field(default_factory=QualificationRules)
    pairing: PairingRules = Field(default_factory=PairingRules)
    discipline: DisciplineRules = Field(default_factory=DisciplineRules)
    eligibility: EligibilityRules = Field(default_factory=EligibilityRules)
    limits: LimitRules = Field(default_factory=LimitRules)
    format: FormatRules = Field(default_factory=FormatRules)
    challenge: ChallengeRules = Field(default_factory=ChallengeRules)
    branding: Branding = Field(default_factory=Branding)

    # The name of the user's file that sets each "section.key".
    set_by: dict[str, str] = Field(default_factory=dict)
    # The classification keys that override those a championship was played under.
    what_if: tuple[str, ...] = ()
    # Corrections of this software to leave out, so that an older release can be worked out again.
    uncorrected: tuple[Correction, ...] = ()

    def settings(self) -> Iterator[Setting]:
        for name in BOOKS[self.book]:
            for key, value in getattr(self, name):
                yield Setting(name, key, value, self.set_by.get(f"{name}.{key}"))

    def official(self) -> "Rulebook":
        """This book, leaving every championship the rules that it was played under."""
        return self.model_copy(update={"what_if": ()})

    def classification_for(self, played_under: ClassificationRules) -> ClassificationRules:
        """The rules to classify a stored championship by."""
        changes = {key: getattr(self.classification, key) for key in self.what_if}
        return played_under.model_copy(update=changes)


SECTIONS: dict[str, type[Section]] = {
    name: field.annotation
    for name, field in Rulebook.model_fields.items()
    if isinstance(field.annotation, type) and issubclass(field.annotation, Section)
}

# The built-in books, and the sections that mean something in each.
BOOKS = {
    "idf": tuple(section for section in SECTIONS if section != "challenge"),
    "dcs": ("challenge", "ranking", "branding"),
}
