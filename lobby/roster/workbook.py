"""A program that reads a workbook from standard input, and prints its visible sheets as JSON.

It runs as a process of its own because calamine allocates every cell between a sheet's corners,
and aborts the process if it cannot. A file of 2 KB with one far cell can ask for gigabytes.
"""

import io
import json
import sys
import zipfile

MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_MEMORY_BYTES = 512 * 1024 * 1024
MAX_CELLS = 2_000_000
MAX_OUTPUT_BYTES = 30 * 1024 * 1024
# Exit statuses. An uncaught exception also gives the first, and any other means a lack of memory.
UNREADABLE, HAS_PASSWORD, TOO_LARGE = 1, 10, 11

Rows = list[tuple[int, list[str]]]


def read(content: bytes) -> list[tuple[str, Rows]]:
    import python_calamine as calamine  # noqa: PLC0415

    try:
        if content.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                sys.exit(TOO_LARGE)
        workbook = calamine.load_workbook(io.BytesIO(content))
        sheets, cells = [], 0
        for about in workbook.sheets_metadata:
            is_shown = about.visible == calamine.SheetVisibleEnum.Visible
            if not is_shown or about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_CELLS:
                sys.exit(TOO_LARGE)
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            filled = [(number, [*map(_text, row)]) for number, row in rows if any(row)]
            sheets.append((about.name, filled))
    except calamine.PasswordError:
        sys.exit(HAS_PASSWORD)
    except calamine.CalamineError as error:
        # calamine has a far higher limit of its own, and no class for that error.
        sys.exit(TOO_LARGE if "limit" in str(error) else UNREADABLE)
    return sheets


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def main() -> None:
    if sys.platform == "linux":
        import resource  # noqa: PLC0415

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        output = json.dumps(read(sys.stdin.buffer.read()), ensure_ascii=False).encode()
    except MemoryError:
        sys.exit(TOO_LARGE)
    if len(output) > MAX_OUTPUT_BYTES:
        sys.exit(TOO_LARGE)
    sys.stdout.buffer.write(output)


if __name__ == "__main__":
    main()
