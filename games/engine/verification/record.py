"""A published record, read as people save it."""

from typing import Annotated, Any, BinaryIO

import charset_normalizer
import msgspec
from msgspec import Meta, Struct

from games.engine import json_limits
from games.engine.chance import Draw
from games.engine.types import Outcome

FORMAT = 1
MAX_RECORD_MIB = 32
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1"]

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{0,64}\Z")]
HexBytes = Annotated[str, Meta(pattern=r"\A([0-9a-fA-F]{2}){0,32}\Z")]


class Unreadable(Exception):
    """The file is not a record. The message is one line that says why."""


class Broken(Exception):
    """The record does not hold. The message is one line that says where."""


class Step(Struct, frozen=True):
    seat: int | None
    move: Any
    cause: str
    further_moves: list[Any] = []
    stand_in: bool = False

    @property
    def moves(self) -> list[Any]:
        has_moves = self.move is not None or self.further_moves
        return [self.move, *self.further_moves] if has_moves else []


class Player(Struct, frozen=True):
    bot: Any = None


class Record(Struct, frozen=True):
    server_seed: HexBytes
    commitment: Hex
    seeds: list[Hex]
    game: str
    version: int
    options: dict[str, Any]
    loadouts: list[str | None]
    steps: list[Step]
    draws: list[Draw]
    outcome: Outcome | None
    seats: list[Player] = []
    status: str = ""
    format: int = FORMAT
    built_in: bool | None = None
    """For a slug that may mean two games, whether this is the one that comes with Parlour."""


def read_record(file: BinaryIO) -> Record:
    data = file.read((MAX_RECORD_MIB << 20) + 1)
    if len(data) > MAX_RECORD_MIB << 20:
        raise Unreadable(f"It is over {MAX_RECORD_MIB} MiB, which no record is.")
    values = _parse(data)
    if isinstance(values, dict) and values.keys() >= {"code", "message"}:
        raise Unreadable(f"It is the site's refusal, not a record: {values['message']!r:.200}")
    try:
        record = msgspec.convert(values, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"It is not a game's record: {error!s:.200}.") from None
    if record.format != FORMAT:
        raise Unreadable(f"It has format {record.format}, and this Parlour reads format {FORMAT}.")
    return record


def _parse(data: bytes) -> Any:
    if not data.strip():
        raise Unreadable("It is empty.")
    # A legacy code page can garble only players' names, which no check reads.
    text = str(
        charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best() or ""
    )
    if text.lstrip().startswith("<"):
        raise Unreadable("It is a web page. Save the file behind the game's download link.")
    try:
        json_limits.check(text.encode(errors="replace"), json_limits.MAX_RECORD_VALUES)
        return msgspec.json.decode(text)
    except json_limits.TooComplex as error:
        raise Unreadable(f"It is nested too deeply, or too big, to be a record. {error}") from None
    except msgspec.DecodeError as error:
        raise Unreadable(f"It is not JSON: {error!s:.200}.") from None
