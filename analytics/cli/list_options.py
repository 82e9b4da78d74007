"""The options that choose a ranking list and the store behind it. Several commands take them."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from analytics.cli import options

Federation = Annotated[str | None, typer.Option(help="Only the athletes of this federation.")]
Club = Annotated[str | None, typer.Option(help="Only the athletes of this club.")]


def _which(
    as_of: options.AsOf = None,
    category: options.Category = "open",
    modality: options.Modality = None,
    gender: options.Gender = None,
    federation: Federation = None,
    club: Club = None,
) -> None: ...


def chooses_a_list(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, and hands them to it as one argument, `which`."""
    own, shared = inspect.signature(command), inspect.signature(_which).parameters

    @wraps(command)
    def with_options(**given: Any) -> None:
        which = {name: given.pop(name) for name in shared}
        command(which=which, **given)

    parameters: list[inspect.Parameter] = []
    for name, parameter in own.parameters.items():
        parameters += shared.values() if name == "which" else [parameter]
    keywords = [one.replace(kind=one.KEYWORD_ONLY) for one in parameters]
    with_options.__signature__ = own.replace(parameters=keywords)  # type: ignore[attr-defined]
    with_options.__annotations__ = {one.name: one.annotation for one in keywords}
    return with_options
