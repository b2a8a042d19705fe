"""How large an input may be. Each limit is far above real use, and keeps memory under 2 GB."""

from citewell.rag.errors import InputError

MEGABYTE = 1_000_000

ABSTRACT_CHARACTERS = 50_000
FIELD_CHARACTERS = 2_000  # a title, a venue, a link or one author's name
AUTHORS = 20_000
RECORD_CHARACTERS = 10 * MEGABYTE  # one line, row or tagged record, with the fields that we ignore
WHOLE_FILE_BYTES = 100 * MEGABYTE  # formats that cannot be streamed
JSON_VALUES = 10_000_000  # in one JSON document
XML_TAGS = 2_000_000
SHEET_CELLS = 10_000_000
UNPACKED_WORKBOOK_BYTES = 300 * MEGABYTE
GZIP_RATIO = 200  # text packs about five to one; checked once past GZIP_FREE_BYTES
GZIP_FREE_BYTES = 10 * MEGABYTE
NESTING = 100  # JSON, XML, and braces in LaTeX
PDF_BYTES = 200 * MEGABYTE
PDF_MEMORY_BYTES = 1000 * MEGABYTE
PDF_SECONDS = 20


def too_large(what: str, limit: int, unit: str) -> InputError:
    """The refusal of something that is over a limit, naming both."""
    amount = f"{limit // MEGABYTE} MB" if unit == "bytes" else f"{limit:,} {unit}"
    return InputError(f"{what} is over the limit of {amount}")
