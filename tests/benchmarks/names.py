"""Recall and false alarms of the name matcher: `python -m tests.benchmarks.names`.

The people are invented, and a model wrote both their names and the ways of misspelling them.
"""

import random
import time
from collections.abc import Callable
from functools import reduce

import polars as pl
from anyascii import anyascii

from analytics.facts.championship import ATHLETES
from analytics.facts.document import Facts
from analytics.rules.people import Listing, People

words = str.split

PEOPLE, STRANGERS, FEDERATIONS = 3000, 1000, 18
MEN = words("""
    José Luis Carlos Juan Jesús Ángel Ramón Andrés Héctor Óscar Iván Rubén Miguel Pedro Rafael
    Manuel Francisco Antonio Jorge Alberto Eduardo Ricardo Fernando Víctor Raúl Julio César
    Félix Omar Wilmer Yoel Nelson Gustavo Hernán Joaquín Tomás Edwin Orlando Guillermo Alejandro
""")
WOMEN = words("""
    María Ana Carmen Rosa Inés Lucía Sofía Yolanda Celia Irene Beatriz Mónica Verónica Raquel
    Gloria Patricia Teresa Isabel Dolores Yamilé Xiomara Noemí Belén Marisol Zoraida Adriana Luz
    Nélida Margarita Guadalupe
""")
SURNAMES = words("""
    García Rodríguez González Pérez Martínez Hernández López Sánchez Ramírez Díaz Torres Gómez
    Fernández Jiménez Álvarez Vásquez Castillo Morales Reyes Cruz Ortiz Núñez Peña Muñoz Rojas
    Medina Suárez Guzmán Vargas Romero Mendoza Herrera Castro Rivera Flores Acosta Méndez Chávez
    Ríos Salazar Marín León Rondón Briceño Zambrano Quintero Villalobos Cedeño Ibáñez Montaner
    Brito Batista Polanco Almonte Tavárez Betancourt Echeverría Urdaneta Valdés Cárdenas Benítez
    Figueroa Maldonado Colón Santiago Vega Ayala Cabrera Paredes Espinoza Aguilar Navarro Ponce
    Escobar Carrillo Bermúdez Zúñiga Ordóñez Arévalo Barrios
""")
SHORT = {"María": "Ma.", "Francisco": "Fco.", "Antonio": "Ant.", "Guadalupe": "Gpe.", "José": "J."}
CONTRACTED = {
    "María": "Mª",
    "Francisco": "Fco",
    "Rodríguez": "Rguez.",
    "González": "Glez",
    "Hernández": "Hdez.",
    "Fernández": "Fdez",
    "Martínez": "Mtnez.",
    "Santiago": "Stgo",
}
NICKNAMES = {"José": "Pepe", "Francisco": "Paco", "Jesús": "Chucho", "Dolores": "Lola"}
SOUNDS = (("z", "s"), ("v", "b"), ("ll", "y"), ("H", ""), ("j", "g"), ("ce", "se"), ("ñ", "ny"))
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абкдефгхийклмнопкрстуввхиз")

Name = list[str]  # The given name, and then one or two surnames.
rng = random.Random(1)


def slip(text: str) -> str:
    at, letter = rng.randrange(len(text) - 1), rng.choice("aeiourslnt")
    typed = rng.choice(["", letter, text[at] * 2, None])
    swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    return swapped if typed is None else text[:at] + typed + text[at + 1 :]


def by_ear(text: str) -> str:
    return next((text.replace(*sound) for sound in SOUNDS if sound[0] in text), text)


def all_by_ear(text: str) -> str:
    return reduce(lambda so_far, sound: so_far.replace(*sound), SOUNDS, text.lower()).title()


def whole(name: Name) -> str:
    return " ".join(name)


SPELLINGS: dict[str, Callable[[Name], str]] = {
    "capitals, no accents": lambda n: anyascii(whole(n)).upper(),
    "surnames first": lambda n: whole(n[1:]) + rng.choice([", ", " "]) + n[0],
    "a surname more or less": lambda n: whole(n[:2] if n[2:] else [*n, rng.choice(SURNAMES)]),
    "given name as an initial": lambda n: whole([f"{n[0][0]}.", *n[1:]]),
    "last surname as an initial": lambda n: whole([*n[:-1], f"{n[-1][0]}."]),
    "surname, then an initial": lambda n: f"{n[1]} {n[0][0]}",
    "abbreviation, like Fco.": lambda n: whole([SHORT.get(n[0], n[0]), *n[1:]]),
    "wrong encoding": lambda n: (
        whole(n).encode().decode(rng.choice(["cp1252", "mac_roman"]), "replace")
    ),
    "accents lost as ?": lambda n: whole(n).encode("ascii", "replace").decode(),
    "typing slip": lambda n: slip(whole(n)),
    "spelt by ear": lambda n: by_ear(whole(n)),
    "Cyrillic": lambda n: anyascii(whole(n)).lower().translate(CYRILLIC).title(),
    "initial and a slip": lambda n: whole([f"{n[0][0]}.", slip(n[1]), *n[2:]]),
    "nickname, like Pepe": lambda n: whole([NICKNAMES.get(n[0], n[0]), *n[1:]]),
    "contractions, like Rguez": lambda n: whole([CONTRACTED.get(word, word) for word in n]),
    "words run together": lambda n: whole([f"{n[0][0]}.", "".join(n[1:])]) if n[2:] else "".join(n),
    "all of it spelt by ear": lambda n: all_by_ear(whole(n)),
}


def invented(count: int) -> list[tuple[Name, str, str]]:
    """Distinct names, each with a federation and a gender. Two in three have two surnames."""
    people: dict[str, tuple[Name, str, str]] = {}
    while len(people) < count:
        given, gender = rng.choice([(MEN, "male"), (MEN, "male"), (WOMEN, "female")])
        name = [rng.choice(given), *rng.sample(SURNAMES, rng.choice([1, 2, 2]))]
        people[whole(name)] = name, f"F{rng.randrange(FEDERATIONS)}", gender
    return list(people.values())


def arrival(name: str, federation: str, gender: str) -> Listing:
    return Listing("next", "new", name, federation, gender, None, "", 0)


def main() -> None:
    everyone = invented(PEOPLE + STRANGERS)
    known, strangers = everyone[:PEOPLE], everyone[PEOPLE:]
    rows = [(str(id), whole(name), *rest) for id, (name, *rest) in enumerate(known)]
    table = pl.DataFrame(rows, ["athlete", "name", "federation", "gender"], orient="row")
    people = People(Facts().replacing(ATHLETES, table))
    print("Recall: the right athlete is among the candidates")
    for kind, spell in SPELLINGS.items():
        spelt = [(id, spell(name), name, rest) for id, (name, *rest) in enumerate(known)]
        changed = [(id, text, rest) for id, text, name, rest in spelt if text != whole(name)][:300]
        found = sum(
            any(one.athlete == str(id) for one, _ in people.candidates_for(arrival(text, *rest)))
            for id, text, rest in changed
        )
        print(f"  {kind:28} {found:3} of {len(changed):3}  {found / len(changed):.0%}")
    arrivals = [arrival(whole(name), *rest) for name, *rest in strangers]
    start = time.perf_counter()
    asked = sum(any(people.candidates_for(one)) for one in arrivals)
    seconds = time.perf_counter() - start
    at_home = sum(
        any(one.agrees_with(o) for o, _ in people.candidates_for(one)) for one in arrivals
    )
    warned = sum(any(people.candidates_for(one, strict=True)) for one in arrivals)
    print(f"False alarms, for newcomers beside {PEOPLE} known athletes")
    print(f"  with no id, asked about      {asked / STRANGERS:.1%}, in {seconds:.1f} s")
    print(f"  …in their own federation     {at_home / STRANGERS:.1%}")
    print(f"  with a new id, warned of     {warned / STRANGERS:.1%}")


if __name__ == "__main__":
    main()
