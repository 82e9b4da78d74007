"""`[branding]`: whose name, logo and colour the reports carry."""

import re
from typing import Annotated

from pydantic import Field, field_validator

from analytics.rulebook.section import CHOICE, Section


class Branding(Section):
    name: Annotated[str, Field(max_length=120), CHOICE] = ""
    logo: Annotated[str, CHOICE] = ""
    colour: Annotated[str, CHOICE] = "#14365C"
    signatories: Annotated[tuple[str, ...], Field(max_length=6), CHOICE] = ()

    @field_validator("colour")
    @classmethod
    def _hexadecimal(cls, colour: str) -> str:
        if not re.fullmatch(r"#[0-9A-Fa-f]{6}", colour):
            raise ValueError('a colour is # and six hexadecimal digits, like "#14365C"')
        return colour.upper()
