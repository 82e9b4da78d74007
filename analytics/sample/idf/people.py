"""The sample's invented athletes, and the stock of names that they are drawn from."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np


@dataclass(frozen=True)
class NameStock:
    female: str
    male: str
    family: str
    family_names: int = 1
    feminine_ending: str = ""


_SPANISH = NameStock(
    "Adela Amparo Beatriz Celia Dalia Elvira Fabiola Graciela Inés Irene Leonor Lucía Maite"
    " Marisol Mireya Nélida Noemí Odalis Pilar Rocío Sonia Verónica Xiomara Yolanda Zulema",
    "Abelardo Adrián Aníbal Baltasar Benigno Camilo Dámaso Efraín Eladio Fermín Gonzalo Heriberto"
    " Hernán Isidro Jacinto Joaquín Leandro Lisandro Marcial Néstor Octavio Ovidio Ramiro Rogelio"
    " Saúl Teodoro Ulises Valentín Wilfredo",
    "Acevedo Alcántara Almonte Aponte Arrieta Barragán Benavides Berríos Briceño Camacho Carrasco"
    " Cedeño Colmenares Córdova Escalona Espinal Figueroa Galindo Guevara Ibáñez Jaramillo Lozada"
    " Marcano Matos Mejía Montaño Negrón Núñez Olivares Oropeza Pacheco Peralta Quiñones Rondón"
    " Salcedo Sepúlveda Tavárez Tejada Urbina Valdés Villalba Zambrano",
    family_names=2,
)
_ENGLISH = NameStock(
    "Althea Bernice Claudette Delia Eunice Glenda Hyacinth Ione Lorna Marva Nerissa Odette Verna",
    "Alton Barrington Carlyle Delroy Elwin Fitzroy Garfield Hollis Irvin Leland Merrick Norris"
    " Orville Percival Roderick Selwyn Thaddeus Wendell",
    "Applewhaite Ashmeade Blenman Brathe Cadogan Dunkerly Eversley Fairclough Goodridge Haughton"
    " Inniss Kellman Lashley Maycock Nembhard O'Garro Pennant Quarless Rowbotham Sandiford"
    " Thorbourne Walrond Yearwood",
)
_PORTUGUESE = NameStock(
    "Aparecida Benedita Conceição Dalva Iracema Jandira Lúcia Marlene Neusa Zélia",
    "Adalberto Anselmo Cícero Edmilson Geraldo Jurandir Moacir Osvaldo Sebastião Valdir",
    "Alcântara Assunção Brandão Cavalcanti Falcão Gusmão Macedo Paixão Queiroz Sampaio Tenório",
    family_names=2,
)
_RUSSIAN = NameStock(
    "Алевтина Валерия Вероника Галина Дарья Зинаида Инна Клавдия Лидия Раиса Таисия Ульяна",
    "Анисим Аркадий Вениамин Всеволод Геннадий Демьян Елисей Захар Игнат Лаврентий Макар Прохор"
    " Родион Савелий Тимофей Фёдор",
    "Берестнев Вересов Гречишников Дубравин Ельников Журавков Заречнев Калинников Ложкарёв"
    " Мельничев Озерцов Полынин Рябинкин Снегирьков Туманцев Хмелёв Черёмухин Ясенев",
    feminine_ending="а",
)
_ABKHAZ = NameStock(
    "Амра Асида Гунда Камила Мактина Наала Саида Хибла Эсма",
    "Адгур Алхас Астамур Баграт Батал Дамей Инал Кан Наур Темыр Эшсоу",
    "Авидзба Агрба Амичба Аргун Барциц Допуа Кварчия Ладария Пилия Тарба Хагба Чачхалия",
)

# Each federation's code, how many adults it has, and their names.
FEDERATIONS: dict[str, tuple[int, NameStock]] = {
    "VEN": (84, _SPANISH),
    "DOM": (72, _SPANISH),
    "PUR": (52, _SPANISH),
    "MEX": (52, _SPANISH),
    "CUB": (36, _SPANISH),
    "PAN": (36, _SPANISH),
    "COL": (44, _SPANISH),
    "CRC": (20, _SPANISH),
    "NIC": (16, _SPANISH),
    "USA": (44, _ENGLISH),
    "JAM": (28, _ENGLISH),
    "BAR": (16, _ENGLISH),
    "CAN": (12, _ENGLISH),
    "BRA": (20, _PORTUGUESE),
    "ESP": (36, _SPANISH),
    "RUS": (32, _RUSSIAN),
    "ABH": (28, _ABKHAZ),
    "KAZ": (12, _RUSSIAN),
}
EURASIA = ("ESP", "RUS", "ABH", "KAZ")
AMERICAS = tuple(code for code in FEDERATIONS if code not in EURASIA)


_JUNIORS = 36
_SHARE_OF_WOMEN = 0.28


@dataclass(frozen=True)
class Person:
    athlete: str
    name: str
    federation: str
    gender: str
    birth_date: date
    strength: float
    junior: bool


def people(random: np.random.Generator) -> list[Person]:
    """Adults, and juniors who are 15 or 16 in mid-2024, so that some have turned 18 by mid-2026."""
    codes = list(FEDERATIONS)
    adults = [(code, False) for code, (count, _) in FEDERATIONS.items() for _ in range(count)]
    juniors = [(codes[number % 9], True) for number in range(_JUNIORS)]
    tradition = {code: random.normal(0, 0.1) for code in codes}
    named: dict[str, Person] = {}
    for number, (code, junior) in enumerate([*adults, *juniors], 1001):
        gender = "female" if random.random() < _SHARE_OF_WOMEN else "male"
        name = _name(random, FEDERATIONS[code][1], gender)
        while name in named:
            name = _name(random, FEDERATIONS[code][1], gender)
        first, days = (date(2007, 8, 1), 680) if junior else (date(1952, 1, 1), 18_000)
        born = first + timedelta(int(random.integers(days)))
        strength = tradition[code] + random.normal(0, 0.25)
        named[name] = Person(str(number), name, code, gender, born, strength, junior)
    return list(named.values())


def _name(random: np.random.Generator, names: NameStock, gender: str) -> str:
    given = random.choice((names.female if gender == "female" else names.male).split())
    family = random.choice(names.family.split(), names.family_names, replace=False)
    return " ".join([given, *family]) + (names.feminine_ending if gender == "female" else "")
