"""Commands about strength and simulated events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from analytics.archive.archive import SIMULATED_ENTRANTS, SIMULATED_EVENTS, Archive, simulation_of
from analytics.cli import options
from analytics.cli.option_groups import StoredArchive
from analytics.cli.output import print_table, tell, tell_notices
from analytics.cli.publishing import report_and_tell
from analytics.errors import DominorankError
from analytics.language import _, current_language
from analytics.language.catalogue import catalogue

if TYPE_CHECKING:
    from analytics.analysis.simulation.study import Simulation

Modality = Annotated[str, typer.Option(help="individual (changing partners) or pairs.")]
Entrants = Annotated[int, typer.Option(help="Athletes or pairs in each event; 4,000 at most.")]
Events = Annotated[int, typer.Option(help="How many events to play under each rulebook.")]
Spread = Annotated[
    float | None,
    typer.Option(help="How much athletes differ, from 0 to 2. Default: estimated, else 0.25."),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same figures.")]
Workers = Annotated[
    int | None,
    typer.Option(min=1, help="How many cores to use, up to 24. Default: all, up to that limit."),
]
Export = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Only write each rulebook's first event, as invented input files."
    ),
]


def simulate(
    proposals: options.Proposals = None,
    *,
    modality: Modality = "individual",
    entrants: Entrants = SIMULATED_ENTRANTS,
    events: Events = SIMULATED_EVENTS,
    spread: Spread = None,
    seed: Seed = 1,
    workers: Workers = None,
    out: options.Report = None,
    export: Export = None,
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Play Swiss events by chance, and show what a format or a rule would do.

    It needs no store, but takes strength and scores from one that has enough matches.

    Example: `dominorank simulate seven-to-300 --entrants 400 --out reports/formats`
    """
    if out and export:
        raise DominorankError(_("--out and --export each fill a folder. Use one at a time."))
    if store and not store.is_file():
        raise DominorankError(
            _("{store}: There is no store here. Check it, or leave out --store.", store=store)
        )
    archive = Archive(store, rules=rules, revision=revision)
    chosen: dict[str, Any] = {"modality": modality, "entrants": entrants, "events": events}
    chosen |= {"spread": spread, "seed": seed}
    from analytics.reporting.simulation import SimulationStudy

    study = SimulationStudy(archive, proposals or [], catalogue(current_language()), **chosen)
    simulation = simulation_of(archive, proposals or [], **chosen)
    if export:
        _export(simulation, export)
    elif out:
        from analytics.publish.report import check_report_folder

        check_report_folder(out)
        chosen["proposals"] = [proposal.path for proposal in simulation.proposals]
        with _played_to_file(simulation, study.field, workers) as played:
            report_and_tell(
                "simulation",
                out,
                chosen | {"played": played},
                store=store,
                rulebook=archive.rulebook,
                revision=archive.revision,
            )
    else:
        with _progress(simulation, study.field) as progress:
            figures = simulation.play(workers=workers, progress=progress)
        print_table(figures, output_format)
        for paragraph in study.summary(figures):
            tell(f"\n{paragraph}")


@contextmanager
def _played_to_file(simulation: "Simulation", field: str, workers: int | None) -> Iterator[Path]:
    """Playing here, and not in the notebook's kernel, lets the user see progress."""
    with _progress(simulation, field, runs=len(simulation.spreads)) as progress:
        played = simulation.play_spreads(workers=workers, progress=progress)
    with TemporaryDirectory() as folder:
        played.write_json(file := Path(folder) / "played.json")
        yield file


@contextmanager
def _progress(
    simulation: "Simulation", field: str, runs: int = 1
) -> Iterator[Callable[[int], None]]:
    from analytics.cli.progress import shown_count

    tell_notices(simulation.notices)
    tell(field)
    with shown_count(simulation.plan.events * runs) as advance:
        yield advance


def _export(simulation: "Simulation", folder: Path) -> None:
    from analytics.facts.championship import CHAMPIONSHIP
    from analytics.importing.export import write_championship

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise DominorankError(
            _("{folder}: This exists already. Name a new or empty folder.", folder=folder)
        )
    for facts in simulation.invented():
        write_championship(facts, folder / facts[CHAMPIONSHIP]["championship"].item())
    tell(
        _(
            "Wrote invented events to {folder}. Import them only into a store of their own.",
            folder=folder,
        )
    )


def strength(
    show: Annotated[
        Literal["athletes", "check"],
        typer.Option(help="Each athlete's strength, or the spread and the held-out check."),
    ] = "athletes",
    *,
    archive: StoredArchive,
    output_format: options.Format = "table",
) -> None:
    """Estimate athletes' strength, and how well it predicts a match.

    This is not a ranking: it serves `simulate`, and never enters a release.

    Example: `dominorank strength --show check`
    """
    print_table(archive.strength_check() if show == "check" else archive.strength(), output_format)
    tell_notices(archive.strength_notices())
