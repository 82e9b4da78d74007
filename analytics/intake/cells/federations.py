"""One code for each federation: its country's Olympic code, or else its ISO one."""

import re
from functools import cache

from analytics.intake.cells.words import fold, nearest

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

# Members that the territory names do not cover.
_OWN_NAMES = {"ABH": {"en": "Abkhazia", "es": "Abjasia", "ru": "Абхазия"}}
_OTHER_SPELLINGS = {
    "ABH": ("ABK", "Abjazia", "Abkhasia"),
    "CUW": ("Kòrsou", "Curasao"),
    "DOM": ("RD", "Rep. Dominicana", "R. Dominicana", "Rep. Dom.", "Dominicana", "Dominican Rep."),
    "GBR": ("UK", "Great Britain", "Gran Bretaña"),
    "MEX": ("Méjico",),
    "NED": ("Holland", "Holanda", "The Netherlands"),
    "PUR": ("Pto. Rico", "P. Rico"),
    "RUS": ("Russian Federation", "Federación Rusa", "Federación de Rusia"),
    "USA": ("EE. UU.", "EUA", "United States of America", "Estados Unidos de América"),
}
_SPELLINGS = {fold(text): code for code, texts in _OTHER_SPELLINGS.items() for text in texts}


def federation_code(written: str) -> str:
    """The code for a code or a name in English, Spanish or Russian. Anything else is unchanged."""
    if re.fullmatch("[A-Z]{3}", written):
        return _SPELLINGS.get(fold(written)) or _OLYMPIC.get(written, written)
    return _codes().get(_key(written), written)


def federation_name(code: str, locale: str) -> str:
    """A federation's name in `locale`. A code that stands for no known country is its own name."""
    if names := _OWN_NAMES.get(code):
        return names.get(locale[:2], names["en"])
    from babel import Locale

    territories = Locale.parse(locale.replace("-", "_")).territories
    return str(territories.get(_territories().get(code, ""), code))


def mistaken_for(written: str) -> str | None:
    """The code of the country that an unknown name seems to be a slip of."""
    if len(written) <= 4 or _key(written) in _codes():
        return None
    return _codes().get(nearest(written, _codes()) or "")


def _key(written: str) -> str:
    return fold(re.sub(r"(?i)\bst\b", "saint", written.replace("&", "and")))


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
    from babel import Locale

    codes = {fold(iso): code for iso, code in _OLYMPIC.items()}
    names = [Locale(language).territories for language in ("en", "es", "ru")]
    for code, territory in _territories().items():
        spellings = (code, territory, *(own.get(territory, code) for own in names))
        codes |= dict.fromkeys(map(_key, spellings), code)
    for code, own_names in _OWN_NAMES.items():
        codes |= dict.fromkeys(map(_key, (code, *own_names.values())), code)
    return codes | _SPELLINGS
