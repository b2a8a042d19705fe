"""How large an input may be. Each limit is far above real use, and keeps memory under 2 GB."""

from citewell.rag.errors import InputError

MEGABYTE = 1_000_000

ABSTRACT_CHARACTERS = 50_000
FIELD_CHARACTERS = 2_000  # a title, a venue, a link or one author's name
AUTHORS = 20_000
RECORD_CHARACTERS = 10 * MEGABYTE  # one line, row or tagged record, with the fields that we ignore
WHOLE_FILE_BYTES = 100 * MEGABYTE  # formats that cannot be streamed
PARSED_VALUES = 5_000_000  # values in one JSON document, elements in XML, cells in a workbook
UNPACKED_WORKBOOK_BYTES = 300 * MEGABYTE
GZIP_RATIO = 100  # text packs about five to one; checked once past GZIP_FREE_BYTES
GZIP_FREE_BYTES = 20 * MEGABYTE
NESTING = 100  # JSON, XML, and braces in LaTeX
PDF_BYTES = 200 * MEGABYTE
PDF_PAGE_CHARACTERS = 100_000


def too_large(what: str, limit: int, unit: str) -> InputError:
    """The refusal of something that is over a limit, naming both."""
    amount = f"{limit // MEGABYTE} MB" if unit == "bytes" else f"{limit:,} {unit}"
    return InputError(f"{what} is over the limit of {amount}")
