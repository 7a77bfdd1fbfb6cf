"""Sequences with ids and no classes, from FASTA, GenBank or EMBL, through Biopython."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TextIO

import pandas as pd
lazy from Bio import SeqIO
lazy from Bio.SeqIO.FastaIO import SimpleFastaParser

from gotutor.errors import InputError
from gotutor.io import limits
from gotutor.io.files import PathLike, decoded, naming, opened, reading
from gotutor.io.letters import Cleaner
from gotutor.io.summary import Report, some

PIECE = 2**18  # letters
_CONTINUED = "\0"  # the title that we give to each further piece of a FASTA record
# A cell may start with ">" too, but then the next line is another row, with separators.
_FORMATS = re.compile(
    r"^(?:(?P<genbank>LOCUS {2})|(?P<embl>ID {3}\S+;)|(?P<fastq>@.*\n.*\n\+)"
    r"|(?P<fasta> *>.*\n(?:[;#].*\n|\s*\n)*+[^,;\t>\n]++\s*$))",
    re.MULTILINE,
)

Block = tuple[str, str, Sequence[Any]]  # an id, the letters as they were written, and features


class Piece(NamedTuple):
    """A record's DNA, or some of it. The piece that starts at 0 opens the record."""

    record: str
    start: int
    dna: str  # empty for an odd record
    features: Sequence[Any] = ()


def read_records(path: PathLike, report: Report | None = None) -> pd.Series:
    """Give a file's sequences as upper-case DNA, by id and in the file's order.

    A record with no DNA keeps its place, as the one unknown base "N", and so does a repeated id.
    These are named in the `report`, or without one in a warning.

    >>> from gotutor.resources import bundled
    >>> read_records(bundled("data") / "human-regions.embl.gz").str.len().to_dict()
    {'AF129756.1': 184666, 'Z69719.1': 33760, 'U01317.1': 73308}
    """
    noted = Report() if report is None else report
    with reading(path) as text:
        ids, _, sequences, _ = zip(*parse_records(text, noted), strict=True)
    if report is None and noted.rows():
        warnings.warn(f"In {path}:\n{noted}", stacklevel=2)
    return pd.Series([dna or "N" for dna in sequences], pd.Index(ids, name="id"), name="sequence")


def stream_pieces(path: PathLike, report: Report) -> Iterator[Piece]:
    """Give FASTA in pieces, so that no chromosome has to fit in memory, and other records whole."""
    with naming(path), opened(path) as stream:
        head = decoded(stream.read(limits.LINE_LENGTH.most))
        if record_format((head.unicode_markup or "").replace("\r", "\n")) == "fasta":
            stream.seek(0)
            with io.TextIOWrapper(stream, head.original_encoding, errors="replace") as file:
                yield from _cleaned(_fasta_blocks(file, PIECE, report), report)
            return
    with reading(path) as text:
        yield from parse_records(text, report)


def record_format(text: str) -> str | None:
    """Name the format of the first record, below any title."""
    found = _FORMATS.search(text, endpos=limits.LINE_LENGTH.most)
    return found.lastgroup if found else None


def parse_records(text: str, report: Report) -> Iterator[Piece]:
    """Give each record whole, within the limits."""
    if (form := record_format(text)) in (None, "fastq"):
        raise InputError("Found no sequence in FASTA, GenBank or EMBL format. Convert it to FASTA.")
    if form != "fasta" and "//" not in text[-1000:]:
        raise InputError("The last record is cut off: it does not end in //.")
    file = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of StringIO's memory
    blocks = _fasta_blocks(file, len(text), report) if form == "fasta" else _entries(file, form)
    bases = 0
    for number, piece in enumerate(_cleaned(blocks, report), start=1):
        limits.SEQUENCES.check(number)
        limits.RECORD_BASES.check(bases := bases + len(piece.dna))
        yield piece


def _entries(file: TextIO, form: str | None) -> Iterator[Block]:
    try:
        for entry in SeqIO.parse(file, form):
            name = entry.name if entry.id in ("", ".", "<unknown id>") else entry.id
            yield name, str(entry.seq) if entry.seq.defined else "", entry.features
    except (ValueError, AssertionError, IndexError) as error:
        raise InputError(f"A record is cut off or damaged ({some([str(error)], 200)}).") from None


def _fasta_blocks(file: TextIO, most: int, report: Report) -> Iterator[Block]:
    """Biopython holds a whole record, so one of more than `most` letters is passed as several."""

    def lines() -> Iterator[str]:
        held = None
        while line := file.readline(most):
            if (line := line.removeprefix("\ufeff").strip())[:1] in ";#":
                continue
            if line.startswith(">"):
                held = 0
            elif held is None:
                report.left_out["lines above the first record"].append(line)
                continue
            elif held < most:
                held += len(line)
            else:
                yield f">{_CONTINUED}"
                held = len(line)
            yield line

    for title, letters in SimpleFastaParser(lines()):
        yield [*title.split(), ""][0], letters, ()


def _cleaned(blocks: Iterable[Block], report: Report) -> Iterator[Piece]:
    cleaner, seen, number, piece = Cleaner(report), set(), 0, Piece("", 0, "")
    for name, letters, features in blocks:
        if name != _CONTINUED:
            number += 1
            if (name := name or f"sequence_{number}") in seen:
                report.changed["repeated ids, each kept"].append(name)
            seen.add(name)
            yield (piece := Piece(name, 0, cleaner.clean(letters, name), features))
        elif piece.dna:
            name, start = piece.record, piece.start + len(piece.dna)
            if not (dna := cleaner.clean(letters, name)):  # to go on would shift every later place
                raise InputError(f"{name} holds something other than DNA after base {start:,}.")
            yield (piece := Piece(name, start, dna))
    cleaner.finish()
