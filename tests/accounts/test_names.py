import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import names
from accounts.models import User
from accounts.names import lookalikes

pytestmark = pytest.mark.django_db


def refusal(name):
    with pytest.raises(ValidationError) as caught:
        User.objects.create_guest(name)
    return caught.value.error_dict["name"][0].code


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Anna", "anna"),
        ("Anna", "ANNA"),
        ("Anna", " Anna  "),
        ("Anna", "\u0410nn\u0430"),  # Cyrillic
        ("Anna", "\u0430nn\u0430"),
        ("Anna", "\u0410NN\u0410"),
        ("Anna", "\u0391\u039d\u039d\u0391"),  # Greek
        ("Anna", "\u0391nn\u0430"),
        ("Anna", "Ａｎｎａ"),
        ("Anna", "𝐀𝐧𝐧𝐚"),
        ("Bill", "BILL"),
        ("Bill", "BiIl"),
        ("BILL", "BiIl"),
        ("BILL", "BlLL"),
        ("Bill", "Bi11"),
        ("Bill", "\u0392\u0399LL"),
        ("Bob", "B0B"),
        ("Tom", "\u0422\u041e\u041c"),
        ("lan", "Ian"),
        ("Иван", "иВАН"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("Strauß", "STRAUSS"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
        ("José", "Jose\u0301"),
        ("ケン", "ｹﾝ"),
        ("Mary Ann", "Mary\u3000 Ann"),
    ],
)
def test_names_that_differ_only_in_case_width_or_looks_are_one_name(one, other):
    for taken, wanted in [(one, other), (other, one)]:
        user = User.objects.create_user(taken)
        assert refusal(wanted) == "taken"
        user.delete()


def test_ordinary_names_in_any_script_all_fit_on_one_site():
    welcome = [
        *["Anna", "Анна", "Алла", "Алексей", "Ali", "All", "Ian", "Lan", "Jose", "José"],
        *["Mila", "Mia", "Lia", "Ila", "Ann", "Mary Ann", "Mary-Ann", "Mary_Ann", "Maryann"],
        *["小明", "明", "佐々木", "ルーシー", "민준", "प्रिया", "प्रिय", "น้ำ", "ကျော်", "محمد", "שרה"],
        *["Nguyễn", "player1", "player7", "42", "x" * names.MAX_LENGTH],
    ]
    assert [User.objects.create_guest(name).name for name in welcome] == welcome


@pytest.mark.parametrize(
    "character",
    "\0\t\n\x7f\x85\xa0\xad\u034f\u115f\u180b\u200b\u200d\u2028\u202e\u3164\ufe0f\ufeff"
    "\uffa0\ud800\U000e0041\U000e0100",
    ids=lambda character: f"U+{ord(character):04X}",
)
def test_invisible_characters_are_refused(character):
    assert refusal(f"An{character}na") == "invisible"
    assert refusal(f"Anna{character}") == "invisible"


@pytest.mark.parametrize("name", ["<b>", "a@b", "🎲", "\u0301a", "x" + "\u0301" * 9, "\u2800"])
def test_symbols_and_stray_marks_are_refused(name):
    assert refusal(name) == "invalid"


def test_a_name_is_neither_empty_nor_over_long():
    assert refusal("   ") == "blank"
    assert refusal("x" * (names.MAX_LENGTH + 1)) == "max_length"
    assert refusal("x" + "\u0301\u0316" * 100_000) == "max_length"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(categories=["Lu", "Ll"], max_codepoint=0x52F), min_size=1))
def test_a_name_has_one_spelling_key_in_every_case(name):
    cases = {name, name.upper(), name.lower(), name.title()}
    assert len({lookalikes.spelling_key(case) for case in cases}) == 1
