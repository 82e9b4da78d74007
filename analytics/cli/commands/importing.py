"""Commands that bring files into the store."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from analytics.archive.standings import read_event
from analytics.cli import options
from analytics.cli.changes import Into, Round, make_and_tell, tell_preview
from analytics.cli.doubtful_names import Same, answers, asking
from analytics.cli.option_groups import FOR_LOOSE_FILES, read_options
from analytics.cli.output import print_lines, tell, tell_warnings
from analytics.errors import DominorankError, all_or_problems
from analytics.importing import published_list
from analytics.importing.importer import import_files, is_importable
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language, ngettext
from analytics.language.catalogue import catalogue


def check(
    paths: options.Paths,
    into: Into = None,
    round: Round = None,
    goal: options.Goal = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: Same = None,
    *,
    reading: Annotated[ReadOptions, read_options(*FOR_LOOSE_FILES, "time_zone")],
) -> None:
    """Find every problem in files, and show what importing them would change. Stores nothing.

    That includes the ranking. It takes whatever `import` takes, and loose results files too.

    Example: `dominorank check worlds-2025.xlsx`
    """

    def check_whole(whole: list[Path]) -> None:
        change = import_files(
            whole,
            store=store,
            rules=rules,
            options=reading,
            same=answers(same),
            check_only=True,
            into=into,
            round=round,
        )
        tell_preview(change)

    whole = [path for path in paths if into or is_importable(path, reading)]
    checks = [
        partial(_check_loose, path, goal, rules, reading) for path in paths if path not in whole
    ]
    if goal is not None and not checks:
        raise DominorankError(_("--goal is only for loose files. An event has a goal of its own."))
    if round is not None and not whole:
        raise DominorankError(_("--round is for one sheet of results. Give its event with --into."))
    all_or_problems([*checks, partial(check_whole, whole)] if whole else checks)
    tell(_("No problems in the files. Nothing was stored."))


def _check_loose(path: Path, goal: int | None, rules: str | None, reading: ReadOptions) -> None:
    event, warnings = read_event(path, goal, rules, reading)
    tell_warnings(warnings)
    modality = catalogue(current_language()).word("modality", event.events["modality"].item())
    found = ngettext(
        "{file}: {modality}, {count} entrant",
        "{file}: {modality}, {count} entrants",
        event.classification.height,
        file=path,
        modality=modality.lower(),
    )
    print_lines([found])


def import_(
    paths: options.Paths,
    into: Into = None,
    round: Round = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: Same = None,
    *,
    reading: Annotated[ReadOptions, read_options("pair_penalties", "time_zone")],
) -> None:
    """Store championships, a round's sheet, balances or challenge weeks: all of them, or none.

    Repeat it as rounds come in. Changing what is stored needs a reason, and the earlier version
    is kept. A championship keeps the classification rules that it is first imported under.

    Example: `dominorank import worlds-2025.xlsx --reason "Table 4 was mistyped"`

    Example: `dominorank import round-3.csv --into worlds-2025/pairs`
    """
    with asking() as choose:
        make_and_tell(
            lambda: import_files(
                paths,
                store=store,
                rules=rules,
                reason=reason,
                options=reading,
                same=answers(same),
                choose=choose,
                into=into,
                round=round,
            )
        )


def take_over(
    file: Annotated[Path, typer.Argument(help="The list: names or ids, and points.")],
    date: Annotated[
        str, typer.Option("--date", metavar="DATE", help="The list's date, like 2024-12-31.")
    ],
    category: options.Category = "open",
    modality: Annotated[str | None, typer.Option(help="If it is one modality's list.")] = None,
    gender: Annotated[str | None, typer.Option(help="For the rows that give none.")] = None,
    federation: Annotated[str | None, typer.Option(help="For new athletes with none.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only show what would change.")] = False,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
    same: Same = None,
    *,
    reading: Annotated[ReadOptions, read_options("sheets")],
) -> None:
    """Store a ranking list that was kept elsewhere, as balances for later results to add to.

    The balances stand for everything up to their date. Names are matched as on import.

    Example: `dominorank take-over ranking-2024.xlsx --date 2024-12-31 --check`
    """
    taking_over = partial(
        published_list.take_over,
        file,
        date=date,
        category=category,
        modality=modality,
        gender=gender,
        federation=federation,
        store=store,
        rules=rules,
        reason=reason,
        options=reading,
        same=answers(same),
    )
    if check:
        tell_preview(taking_over(check_only=True))
        tell(_("No problems in the files. Nothing was stored."))
    else:
        with asking() as choose:
            make_and_tell(lambda: taking_over(choose=choose))
