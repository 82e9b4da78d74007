"""The classification rules that an export keeps beside its tables."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from analytics.errors import InputError
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder
from analytics.intake.layouts.parts import RULES_SHEET, Part
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.overlay import Overlay, read_overlay

RULES_FILE = f"{RULES_SHEET}.toml"


def rules_beside(path: Path, parts: Sequence[Part], intake: Intake) -> ClassificationRules | None:
    try:
        overlay = _overlay(path, parts, intake)
    except InputError as error:
        intake.problems += error.problems
        return None
    if overlay is None:
        return None
    if problems := list(overlay.problems()):
        intake.problems += problems
        return None
    return ClassificationRules.model_validate(overlay.sections.get("classification", {}))


def _overlay(path: Path, parts: Sequence[Part], intake: Intake) -> Overlay | None:
    if is_folder(path) and (path / RULES_FILE).is_file():
        return read_overlay(path / RULES_FILE)
    sheet = next((part.sheet for part in parts if part.sheet.tab == RULES_SHEET), None)
    if sheet is None or sheet.cells.is_empty():
        return None
    lines = {line: first or "" for line, first, *_rest in sheet.cells.rows()}
    text = "\n".join(lines.get(line, "") for line in range(1, max(lines) + 1))
    try:
        return Overlay(sheet.file, tomllib.loads(text), text=text)
    except (ValueError, RecursionError) as error:
        cure = _("Keep one `key = value` a row, or remove the sheet to use the rules in force.")
        intake.refuse(_("These rules cannot be read: {reason}.", reason=error), cure, sheet.file)
        return None
