"""The headings that a list's columns are known by."""

import re
import unicodedata
from enum import Enum

MAX_LENGTH = 60


class Role(Enum):
    NAME = "name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    NICKNAME = "nickname"
    EMAIL = "email"


# Headings are compared in lower case, with nothing but their letters. Where a list has two of one
# role, the one that comes earlier here is used.
_SPELLINGS = {
    Role.NAME: """
        fullname name membername playername realname firstandlastname firstnameandlastname
        firstnamelastname lastnamefirstname nameandsurname namesurname yourname studentname
        nameemail nameandemail names member player person participant student pupil members players
        фио полноеимя фамилияимя имяфамилия фамилияиимя имяифамилия фамилияимяотчество фамилияио
        имяучастника имяигрока фиоучастника участник игрок членклуба ученик
        姓名 全名 真实姓名 会员姓名 成员姓名 学生姓名 名称 会员 成员 玩家 选手
    """,
    Role.FIRST_NAME: """
        firstname firstnames givenname givennames forename forenames christianname first fname
        namefirst имя 名 名字
    """,
    Role.LAST_NAME: "lastname surname familyname secondname last lname namelast фамилия 姓 姓氏",
    Role.NICKNAME: """
        nickname username displayname screenname handle alias login
        ник никнейм псевдоним логин имяпользователя 昵称 暱稱 用户名 网名
    """,
    Role.EMAIL: """
        email emailaddress mail emailaddr emails
        почта электроннаяпочта элпочта адресэлектроннойпочты электронныйадрес эладрес емейл имейл
        еmail 邮箱 电子邮箱 电子邮件 邮件 邮箱地址 电子邮件地址 电邮 郵箱 電子郵件
    """,
}
_HEADINGS = {
    spelling: (role, rank)
    for role, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}


def find(cells: list[str]) -> dict[Role, list[int]]:
    """Return the columns that a row would name if it were the header, the likeliest first."""
    if any("@" in cell for cell in cells):
        return {}
    found = [(known, column) for column, cell in enumerate(cells) if (known := _look_up(cell))]
    columns: dict[Role, list[int]] = {}
    for (role, _rank), column in sorted(found, key=lambda each: each[0][1]):
        columns.setdefault(role, []).append(column)
    return columns


def mentions_email(heading: str) -> bool:
    return re.search(r"(?i)mail|почт|邮|郵", heading) is not None


def _look_up(cell: str) -> tuple[Role, int] | None:
    if not cell or len(cell) > MAX_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", cell).casefold()
    # A heading may have a remark in brackets, or be given in two languages.
    for part in (text, re.sub(r"\(.*\)", "", text), *text.split("/")):
        if known := _HEADINGS.get("".join(filter(str.isalpha, part))):
            return known
    return None
