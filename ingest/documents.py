"""An input, gzipped or not, as bytes, text or a stream of lines."""

import gzip
import io
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath
from typing import IO, cast

import charset_normalizer

from citewell.ingest import limits
from citewell.rag.errors import InputError

_SAMPLE_BYTES = 8 * limits.MEGABYTE
_HEAD_CHARACTERS = 200_000
# With every code page to choose from, a few accents in English text pick the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


class Document:
    """Reads a seekable stream, each time from its start. The caller closes the stream."""

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self.name = name
        self.suffix = PurePath(name.lower().removesuffix(".gz")).suffix
        self._file = stream
        self._packed_size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        self._packed = stream.read(2) == b"\x1f\x8b"
        stream.seek(0)
        self._stream = cast(IO[bytes], gzip.open(stream)) if self._packed else stream  # noqa: SIM115

    def start(self, size: int) -> bytes:
        """The first `size` bytes."""
        self._stream.seek(0)
        return self._stream.read(size)

    def content(self, limit: int = limits.WHOLE_FILE_BYTES) -> bytes:
        """Every byte, for the formats that cannot be streamed."""
        if self._packed_size > limit or len(content := self.start(limit + 1)) > limit:
            raise limits.too_large("the size of a file in this format", limit, "bytes")
        return content

    def text(self) -> str:
        """The whole text, with plain line ends."""
        text = self.content().decode(self._encoding).lstrip("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Each line with its end. Unicode's own line separators do not end one."""
        encoding = self._encoding
        self._stream.seek(0)
        reader = io.TextIOWrapper(self._stream, encoding)
        unpacked = allowed = 0
        try:
            while line := reader.readline(limits.RECORD_CHARACTERS + 1):
                if len(line) > limits.RECORD_CHARACTERS:
                    raise limits.too_large("a line", limits.RECORD_CHARACTERS, "characters")
                unpacked += len(line)
                if self._packed and unpacked > allowed:
                    allowed = self._unpacked_limit(unpacked)
                # Files joined with `cat` carry a byte order mark at each seam.
                yield line.lstrip("\ufeff")
        finally:
            if not self._stream.closed:
                reader.detach()

    @cached_property
    def head(self) -> str:
        """The opening text, from which the format is told."""
        head = self._sample[: 4 * _HEAD_CHARACTERS].decode(self._encoding, "ignore")
        head = head[:_HEAD_CHARACTERS].lstrip("\ufeff")
        if len(_BINARY.findall(head)) > len(head) // 100:
            raise InputError("it is a binary file, not text")
        return head.replace("\r\n", "\n").replace("\r", "\n")

    def _unpacked_limit(self, unpacked: int) -> int:
        """How far the file may unpack, going by how much of it has been read."""
        limit = max(limits.GZIP_FREE_BYTES, limits.GZIP_RATIO * self._file.tell())
        if unpacked > limit:
            what = "the unpacked size of this gzip file"
            raise limits.too_large(what, limits.GZIP_RATIO, "times its packed size")
        return limit

    @cached_property
    def _sample(self) -> bytes:
        sample = self.start(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES and (end := sample.rfind(b"\n")) > 0:
            return sample[: end + end % 2]  # whole characters, in UTF-16 too
        return sample

    @cached_property
    def _encoding(self) -> str:
        matches = charset_normalizer.from_bytes(
            self._sample, cp_isolation=_ENCODINGS, threshold=0.6
        )
        # Its ranking puts cp1252 above UTF-8 for a short text with an arrow in it.
        match = min(matches, key=lambda one: one.encoding != "utf_8", default=None)
        if match is None:
            raise InputError(
                "it is a binary file, or text in an unknown encoding; save it as UTF-8"
            )
        return match.encoding
