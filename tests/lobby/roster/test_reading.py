"""Lists as people keep them."""

import io
import zipfile

import openpyxl
import pytest
from django.utils import translation
from odf import opendocument, table, text

from accounts.refusal import Refusal
from lobby.roster import files, people, workbook
from lobby.site.uploads import MAX_UPLOAD_BYTES

TWO = [("Ann Smith", "ann@x.org"), ("Bob Jones", "bob@x.org")]


def read(content):
    found = people.read(content.encode() if isinstance(content, str) else content)
    assert [person.problem for person in found.people if person.problem] == []
    return [(person.wanted_name, person.email) for person in found.people]


def refusal(content):
    with pytest.raises(Refusal) as caught:
        read(content)
    return caught.value.message


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def ods(rows, **repeats):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Members")
    for values in rows:
        row = table.TableRow(**repeats)
        for value in values:
            cell = table.TableCell(valuetype="string")
            cell.addElement(text.P(text=value))
            row.addElement(cell)
        sheet.addElement(row)
    document.spreadsheet.addElement(sheet)
    return saved(document)


@pytest.mark.parametrize(
    "content",
    [
        *(f"Name{s}Email\nAnn Smith{s}ann@x.org\nBob Jones{s}bob@x.org" for s in ",;\t|，: "),
        "E-MAIL ADDRESS;Fee;SURNAME;first_name\rann@x.org;1,5;Smith;Ann\rbob@x.org;2;Jones;Bob",
        "Club, 2026\nAsk sec@x.org\n\nName,Mail\n,\nAnn Smith,ann@x.org\n\nBob Jones,bob@x.org",
        "\ufeffsep=;\r\nFull name;Email\r\nSmith, Ann;ann@x.org\r\nJones,Bob;bob@x.org\r\n",
        "Name,Email\n Ann\xa0 Smith\u200b , mailto:ann@X.org\nBob Jones,Bob <bob@x.org>;",
        "Name,Surname,Contact\nAnn,Smith,ann@x.org\nBob,Jones,bob@x.org\nTotal: 2,,",
        "Name,Surname,Email\nAnn Smith,Smith,ann@x.org\nBob,Jones,bob@x.org",
        "Who,Email\nAnn Smith,ann@x.org\nBob Jones,bob@x.org",
        "Name,Email\nAnn Smith,ann@x.org\nEmail,Name\nbob@x.org,Bob Jones",
        "Name,Nickname,Email\nAnnabel S,Ann Smith,ann@x.org\nBob Jones,-,bob@x.org",
        'Name,Notes,Email\nAnn Smith,"two\nlines",ann@x.org\nBob Jones,,bob@x.org',
        "1;ann@x.org;Smith, Ann\n2;bob@x.org;Jones, Bob",
        '"Ann Smith" <ann@x.org>\nBob Jones <bob@x.org>',
        "Name,Email\nAnn Smith,ann@x.org\nBob Jones,bob@x.org".encode("utf-16"),
    ],
)
def test_one_list_written_in_many_ways(content):
    assert read(content) == TWO


@pytest.mark.parametrize(
    "content",
    [
        "Name\nSmith, Ann\nBob Jones",
        "Ann Smith\nBob Jones",
        "Ann Smith;5\nBob Jones;10",
        "Members\nNo,Name\n1,Ann Smith\n2,Bob Jones",
        "Name,Email,Kind,Contact by\nAnn Smith,,Member,Email\nBob Jones,,Player,Mail",
        "Member #,First,Last\n1,Ann,Smith\n2,,Bob Jones",
        "Name,Email,Parent's email\nAnn Smith,,mum@x.org\nBob Jones,,",
    ],
)
def test_a_list_without_addresses(content):
    assert read(content) == [("Ann Smith", ""), ("Bob Jones", "")]


@pytest.mark.parametrize(
    ("language", "encoding", "content", "name"),
    [
        ("ru", "cp1251", "Фамилия;Имя;Эл. почта\nПетров;Иван;a@x.org", "Иван Петров"),
        ("zh-hans", "gbk", "姓名,邮箱\n王伟,a@x.org", "王伟"),
        ("en", "utf-8", "名,姓,电子邮件\n伟,王,a@x.org", "王伟"),
        ("en", "cp1252", "Name,Email\nZoë Müller,a@x.org", "Zoë Müller"),
    ],
)
def test_other_languages_and_code_pages(language, encoding, content, name):
    with translation.override(language):
        assert read(content.encode(encoding)) == [(name, "a@x.org")]


def test_every_visible_sheet_with_a_list_is_read():
    book = xlsx(
        Notes=[["Fees are due in May"]],
        Seniors=[[], [None, "Name", "Email"], [None, *TWO[0]]],
        Juniors=[["Email", "Name"], TWO[1][::-1], ["bond@x.org", 7]],
        Former=[["Name", "Email"], ["Carl", "carl@x.org"]],
    )
    book["Former"].sheet_state = "hidden"
    found = people.read(saved(book))
    assert [(person.place, person.name) for person in found.people] == [
        ("Row 3 of “Seniors”", "Ann Smith"),
        ("Row 2 of “Juniors”", "Bob Jones"),
        ("Row 3 of “Juniors”", "7"),
    ]
    assert "“Notes” is left out" in found.notes[0]


def test_an_ods_file():
    assert read(ods([["Our club"], ["Name", "Email"], *TWO])) == TWO


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bob,bob@", "“bob@” is not an email address"),
        ("Bob,bob jones@x.org", "is not an email address"),
        ("Bob,bob@x.org; rob@x.org", "several addresses"),
        ("Bob,,bob@x.org", "not in the column of addresses"),
        ("#REF!,bob@x.org", "error message"),
        ("B" * 200 + ",bob@x.org", "too long"),
    ],
)
def test_a_doubtful_row_has_its_number_and_cause(row, cause):
    ann, bob = people.read(f"Name,Email\nAnn,n/a\n\n{row}".encode()).people
    assert (ann.problem, bob.place) == ("", "Row 4")
    assert cause in bob.problem


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n \n", "empty"),
        ("Name,Email\n", "nobody is listed"),
        ("\nAnn,London,ann@x.org", "Row 2: it is not clear which column holds the names"),
        ("Name,Name\nAnn,Smith", "Row 1: two columns are headed “Name”"),
        ("Name,Mum,Dad\nAnn,m@x.org,d@x.org", "Row 1: columns B and C both hold"),
        ('Name,Notes\nAnn,"open\nBob,\nCarl,', "Row 2 has a quotation mark"),
        ("Имя;Почта\nИван Петров;a@x.org".encode("cp1251"), "CSV UTF-8"),
        ("%PDF-1.7", "cannot be read"),
        (b"PK\x03\x04 cut short", "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(content, message):
    assert message in refusal(content)


def test_the_limits_on_size_and_rows():
    assert "5 MB" in refusal(b"a" * (MAX_UPLOAD_BYTES + 1))
    assert "at most 10000 rows" in refusal("Name\n" + "Ann\n" * 2 * files.MAX_ROWS)


def test_a_small_file_that_unfolds_to_a_huge_one_is_refused():
    sparse = xlsx(Members=[["Name"], ["Ann"]])
    sparse["Members"]["XFD1048576"] = "stray"
    packed = io.BytesIO(saved(xlsx(Members=[["Name"], ["Ann"]])))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(workbook.MAX_UNPACKED_BYTES))
    repeated = ods([["Ann"] * 50], numberrowsrepeated=1_000_000)
    for content in (saved(sparse), packed.getvalue(), repeated):
        assert "too large" in refusal(content)
