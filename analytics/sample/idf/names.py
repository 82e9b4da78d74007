"""The sample's federations, and the common names that its athletes' names are put together from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Names:
    female: str
    male: str
    family: str
    family_names: int = 1
    feminine_ending: str = ""


_SPANISH = Names(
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
_ENGLISH = Names(
    "Althea Bernice Claudette Delia Eunice Glenda Hyacinth Ione Lorna Marva Nerissa Odette Verna",
    "Alton Barrington Carlyle Delroy Elwin Fitzroy Garfield Hollis Irvin Leland Merrick Norris"
    " Orville Percival Roderick Selwyn Thaddeus Wendell",
    "Applewhaite Ashmeade Blenman Brathe Cadogan Dunkerly Eversley Fairclough Goodridge Haughton"
    " Inniss Kellman Lashley Maycock Nembhard O'Garro Pennant Quarless Rowbotham Sandiford"
    " Thorbourne Walrond Yearwood",
)
_PORTUGUESE = Names(
    "Aparecida Benedita Conceição Dalva Iracema Jandira Lúcia Marlene Neusa Zélia",
    "Adalberto Anselmo Cícero Edmilson Geraldo Jurandir Moacir Osvaldo Sebastião Valdir",
    "Alcântara Assunção Brandão Cavalcanti Falcão Gusmão Macedo Paixão Queiroz Sampaio Tenório",
    family_names=2,
)
_RUSSIAN = Names(
    "Алевтина Валерия Вероника Галина Дарья Зинаида Инна Клавдия Лидия Раиса Таисия Ульяна",
    "Анисим Аркадий Вениамин Всеволод Геннадий Демьян Елисей Захар Игнат Лаврентий Макар Прохор"
    " Родион Савелий Тимофей Фёдор",
    "Берестнев Вересов Гречишников Дубравин Ельников Журавков Заречнев Калинников Ложкарёв"
    " Мельничев Озерцов Полынин Рябинкин Снегирьков Туманцев Хмелёв Черёмухин Ясенев",
    feminine_ending="а",
)
_ABKHAZ = Names(
    "Амра Асида Гунда Камила Мактина Наала Саида Хибла Эсма",
    "Адгур Алхас Астамур Баграт Батал Дамей Инал Кан Наур Темыр Эшсоу",
    "Авидзба Агрба Амичба Аргун Барциц Допуа Кварчия Ладария Пилия Тарба Хагба Чачхалия",
)

# Each federation's code, how many adults it has, and their names.
FEDERATIONS: dict[str, tuple[int, Names]] = {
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
