"""`[branding]`: whose name, logo and colour the reports carry."""

import re
from typing import Annotated

from pydantic import Field, field_validator

from analytics.language import _
from analytics.rulebook.section import CHOICE, Label, Section


class Branding(Section):
    name: Annotated[str, Field(max_length=120), CHOICE, Label("Name")] = ""
    """The federation's name, as it heads every report."""

    logo: Annotated[str, CHOICE, Label("Logo")] = ""
    """Its logo: a PNG, JPEG or SVG file, by its path from the rulebook file."""

    colour: Annotated[str, CHOICE, Label("Colour")] = "#14365C"
    """Its colour, like #14365C. A light one is darkened where it must carry text."""

    signatories: Annotated[tuple[str, ...], Field(max_length=6), CHOICE, Label("Signatories")] = ()
    """Who signs the bulletin, by office; empty for the president, the technical committee and the
    statistician.
    """

    address: Annotated[str, CHOICE, Label("Address of the site")] = ""
    """Where the site is published, for its sitemap; empty for none."""

    @field_validator("address")
    @classmethod
    def _on_the_web(cls, address: str) -> str:
        if not re.fullmatch(r"(https?://[^\s/?#]+[^\s?#]*)?", address):
            raise ValueError(_('an address is like "https://example.org/ranking"'))
        return address

    @field_validator("colour")
    @classmethod
    def _hexadecimal(cls, colour: str) -> str:
        if not re.fullmatch(r"#[0-9A-Fa-f]{6}", colour):
            raise ValueError(_('a colour is # and six hexadecimal digits, like "#14365C"'))
        return colour.upper()
