import pytest

from config.env import env_file
from config.env.variables import BadSetting


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(content.encode(encoding))
        return env_file.read(tmp_path / ".env")

    return read


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("PARLOUR_X = a b ", "a b"),
        ("\t export PARLOUR_X=a", "a"),
        ("\ufeffPARLOUR_X=a\r\n", "a"),
        ("PARLOUR_X=/srv/club  # the big disk", "/srv/club"),
        ("PARLOUR_X= # not yet", ""),
        ("PARLOUR_X=#$a#b='c", "#$a#b='c"),
        ("PARLOUR_X = 'a # \\b' # it's quoted", "a # \\b"),
        (r'PARLOUR_X="a \"b\" \\ C:\Users" # "c"', r'a "b" \ C:\Users'),
        ("PARLOUR_X=a\n  # PARLOUR_X=c\nPARLOUR_X=b", "b"),
    ],
)
def test_a_setting_is_read_as_people_type_it(read, line, value):
    assert read(line) == {"PARLOUR_X": value}


def test_another_programs_lines_do_not_stop_the_reading(read):
    assert read('OTHERS="two\nlines"\nother: form\nPARLOUR_X=a')["PARLOUR_X"] == "a"


@pytest.mark.parametrize("line", ["REDIS_URL: hush", "set REDIS_URL=hush", 'REDIS_URL="hush'])
def test_a_setting_that_cannot_be_read_is_named_without_its_value(read, line):
    with pytest.raises(BadSetting, match=r"Line 2 of .* REDIS_URL=value") as refusal:
        read(f"# The club\n{line}\n")
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf_16_is_refused_and_not_taken_for_an_empty_file(read, encoding):
    with pytest.raises(BadSetting, match="not UTF-8"):
        read("PARLOUR_PORT=9000\n", encoding)
