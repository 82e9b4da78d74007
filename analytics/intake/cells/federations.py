"""One code for each federation: its country's Olympic code, or else its ISO one."""

import re
from functools import cache

from analytics.facts.spellings import spelling_files, spelt
from analytics.intake.cells.words import any_of, fold, folded, nearest, words_of

# Each ISO 3166 code that differs from the Olympic one. BRN is left out: it is Bahrain's
# Olympic code as well as Brunei's ISO one.
_ISO_AND_OLYMPIC = """
    ABW:ARU AGO:ANG ARE:UAE ASM:ASA ATG:ANT BFA:BUR BGD:BAN BGR:BUL BHR:BRN BHS:BAH BLZ:BIZ BMU:BER
    BRB:BAR BTN:BHU BWA:BOT CHE:SUI CHL:CHI COG:CGO CRI:CRC CYM:CAY DEU:GER DNK:DEN DZA:ALG FJI:FIJ
    GIN:GUI GMB:GAM GNB:GBS GNQ:GEQ GRC:GRE GRD:GRN GTM:GUA HND:HON HRV:CRO HTI:HAI IDN:INA IRN:IRI
    KHM:CAM KNA:SKN KWT:KUW LBY:LBA LKA:SRI LSO:LES LVA:LAT MCO:MON MDG:MAD MMR:MYA MNG:MGL MRT:MTN
    MUS:MRI MWI:MAW MYS:MAS NER:NIG NGA:NGR NIC:NCA NLD:NED NPL:NEP OMN:OMA PHL:PHI PRI:PUR PRT:POR
    PRY:PAR PSE:PLE SAU:KSA SDN:SUD SLB:SOL SLV:ESA SVN:SLO SYC:SEY TCD:CHA TGO:TOG TON:TGA TWN:TPE
    TZA:TAN URY:URU VCT:VIN VGB:IVB VIR:ISV VNM:VIE VUT:VAN WSM:SAM ZAF:RSA ZMB:ZAM ZWE:ZIM
"""
_OLYMPIC = dict(pair.split(":") for pair in _ISO_AND_OLYMPIC.split())
_FORMER = ("DDR", "FXX", "TMP", "YMD", "ZAR", "XKK", "ZZZ")


def federation_code(written: str) -> str:
    """The code for a code or a country's name in any known language. Anything else is unchanged.

    >>> [federation_code(text) for text in ("Curazao", "CUR", "Antigua", "Club Norte")]
    ['CUW', 'CUW', 'ANT', 'Club Norte']
    """
    if re.fullmatch("[A-Z]{3}", written):
        return _other_spellings().get(fold(written)) or _OLYMPIC.get(written, written)
    if code := _codes().get(_key(written)):
        return code
    # A name beside its code, as in `Venezuela (VEN)`.
    codes = {_codes().get(_key(part)) for part in re.split(r"\(| - ", written) if part.strip()}
    return (codes.pop() if len(codes) == 1 else None) or written


def federation_name(code: str, locale: str) -> str:
    """A federation's name in `locale`. A code that stands for no known country is its own name."""
    if territory := _territories().get(code):
        return _territory_names(locale).get(territory, code)
    own = spelt("federations", code, lang=locale[:2]) or spelt("federations", code)
    return own[0] if own else code


def mistaken_for(written: str) -> str | None:
    """The code of the country that an unknown federation seems to be a slip or the start of."""
    key = _key(written)
    if len(key) < 3 or written in _territories() or key in _codes():
        return None
    started = {code for name, code in _codes().items() if name.startswith(key)}
    if len(started) == 1:
        return started.pop()
    return _codes().get(nearest(key, _codes()) or "") if len(key) > 4 else None


def _key(written: str) -> str:
    """The same for `St. Kitts & Nevis` and `Saint Kitts and Nevis`."""
    words = ("saint" if word == "st" else word for word in words_of(written))
    return "".join(word for word in words if word not in folded("and")) or fold(written)


@cache
def _territory_names(locale: str) -> dict[str, str]:
    from babel import Locale, UnknownLocaleError

    try:
        return dict(Locale.parse(locale.replace("-", "_")).territories)
    except (UnknownLocaleError, ValueError):
        return {}


@cache
def _other_spellings() -> dict[str, str]:
    codes = {code for own in spelling_files().values() for code in own.get("federations", ())}
    return {_key(text): code for code in codes for text in (code, *spelt("federations", code))}


@cache
def _territories() -> dict[str, str]:
    """Each code with its two-letter territory."""
    from babel.core import get_global

    not_iso = {*_FORMER, *_OLYMPIC.values()}
    return {"BRU": "BN", "KOS": "XK"} | {
        _OLYMPIC.get(iso, iso): territories[0]
        for iso, territories in get_global("territory_aliases").items()
        if re.fullmatch("[A-Z]{3}", iso) and len(territories) == 1
        if territories[0] in get_global("territory_languages") and iso not in not_iso
    }


@cache
def _codes() -> dict[str, str]:
    """Each known spelling's code."""
    codes = {fold(iso): code for iso, code in _OLYMPIC.items()}
    short: dict[str, str] = {}
    for code, territory in _territories().items():
        names = [_territory_names(lang).get(territory, code) for lang in spelling_files()]
        codes |= dict.fromkeys(map(_key, (code, territory, *names)), code)
        # `Antigua y Barbuda` is also called by its first half.
        short |= {_key(re.split(f" (?:&|{any_of('and')}) ", name)[0]): code for name in names}
    return short | codes | _other_spellings()
