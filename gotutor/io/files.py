"""Open a file, workbook or DataFrame as text, within the limits, and name it in any complaint."""

import csv
import gzip
import io
import logging
import os
import re
import tempfile
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from bs4 import UnicodeDammit
lazy import openpyxl

from gotutor.errors import InputError
from gotutor.io import limits
from gotutor.io.summary import some

PathLike = str | os.PathLike[str]
type Source = PathLike | pd.DataFrame

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it takes an empty file for a garbled one


@contextmanager
def reading(source: Source) -> Iterator[str]:
    """Give the text of a file of data. An InputError inside the block gains the file's name."""
    with naming(source):
        yield _text(source)


@contextmanager
def naming(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.__suppress_context__ and isinstance(error.__context__, InputError):
            raise  # it names a second file, read inside this block
        name = "The DataFrame" if isinstance(source, pd.DataFrame) else Path(source).name
        raise InputError(f"{name}: {error}") from None


def _text(source: Source) -> str:
    """Give text with plain newlines. A workbook or a DataFrame becomes a table with tabs."""
    with opened(source) as stream:
        is_workbook = stream.read(4) == b"PK\x03\x04"
        while stream.read(2**20):  # measured first, so that refusing it takes no memory
            limits.MEGABYTES.check(stream.tell() / 1e6)
        stream.seek(0)
        text = _sheet_text(stream.read()) if is_workbook else decoded(stream.read()).unicode_markup
    if not text or text.isspace():
        raise InputError("The file is empty.")
    if "\0" in text[: limits.LINE_LENGTH.most]:
        raise InputError("This is not a text file. Save it as UTF-8 text, CSV or .xlsx.")
    if re.match(r"\s*<(!doctype|html|head|body|\?xml)", text, re.IGNORECASE):
        raise InputError("This is a web page or XML, not the data. Download the raw file.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # re.sub would hold every line
    limits.LINES.check(text.count("\n"))
    return text


@contextmanager
def opened(source: Source) -> Iterator[io.BytesIO | io.BufferedReader | gzip.GzipFile]:
    """Give a stream of a file's bytes, unpacked if it is gzipped."""
    try:
        if isinstance(source, pd.DataFrame):
            yield io.BytesIO(source.to_csv(sep="\t").encode())
        else:
            with Path(source).expanduser().open("rb") as file:
                yield gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise InputError("The file is cut off or damaged. Download it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {source} ({error.strerror or error}).") from None


def decoded(content: bytes) -> UnicodeDammit:
    """A byte-order mark decides, or else the first of these that fits. Excel writes the second."""
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])


@contextmanager
def plain_file(text: str) -> Iterator[str]:
    """Lend goatools what it needs: the path of a plain file."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "plain.txt")).write_text(text, encoding="utf-8")
        yield str(path)


def stem(path: Source) -> str:
    """Name a data set or a class after its file.

    >>> stem("data/exons.fasta.gz")
    'exons'
    """
    name = "table" if isinstance(path, pd.DataFrame) else Path(path).name
    name = unicodedata.normalize("NFC", name)  # macOS may store é as e and an accent
    return Path(re.sub(r"(?i)\.gz$", "", name)).stem


def _sheet_text(content: bytes) -> str:
    """Not by pandas, which would read an error such as #DIV/0! as an empty cell."""
    try:
        file = io.BytesIO(content)
        unpacked = sum(part.file_size for part in zipfile.ZipFile(file).filelist)
        limits.WORKBOOK_MEGABYTES.check(unpacked / 1e6)
        limits.WORKBOOK_GROWTH.check(unpacked / len(content))
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        tables = []
        for sheet in sheets:
            sheet.reset_dimensions()  # the size that a sheet declares is often wrong
            head = sheet.iter_rows(max_row=50, values_only=True)
            wide = sum(len(row) - row.count(None) > 1 for row in head)
            if wide > 1 and sheet.sheet_state == "visible":
                tables.append(sheet)
        if len(tables) > 1:
            titles = some(sheet.title for sheet in tables)
            raise InputError(f"Several sheets hold a table ({titles}). Keep only one.")
        writer, cells = csv.writer(text := io.StringIO(), "excel-tab", lineterminator="\n"), 0
        for row in (tables or sheets)[0].values:
            writer.writerow("" if value is None else " ".join(str(value).split()) for value in row)
            limits.CELLS.check(cells := cells + max(len(row), 1))
            limits.WORKBOOK_MEGABYTES.check(text.tell() / 1e6)  # cells may share one long string
        return text.getvalue()
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(
            "This is a zip archive or a damaged workbook. Unzip it, or save it as CSV."
        ) from error
