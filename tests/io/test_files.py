"""What holds for every kind of file."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gotutor import InputError, read_annotations, read_genes, read_ontology, read_sequences
from gotutor.io.files import decoded
from tests.io.samples import FASTA, GAF, GENES, OBO, PAIRS, SEQUENCES, workbook

TWO_COLUMNS = "gene\tterm\n" + "".join(f"{gene}\t{term}\n" for gene, term in PAIRS)


def ontology(path, _):
    read = read_ontology(path)
    return read.parents, read.names, read.alt_ids, read.obsolete, read.release


def annotations(path, tiny):
    return dict(read_annotations(path, tiny))


def genes(path, tiny):
    read = read_genes(path, ontology=tiny)
    assert read._repr_html_()
    return read.features.to_csv(), read.labels.to_dict()


def sequences(path, _):
    read = read_sequences(path)
    assert set("".join(read.sequences)) <= set("ACGTRYSWKMBDHVN")
    return read.sequences.tolist(), read.labels.tolist()


every_kind = pytest.mark.parametrize(
    ("read", "clean"),
    [
        (ontology, OBO),
        (annotations, GAF),
        (annotations, TWO_COLUMNS),
        (genes, GENES),
        (sequences, FASTA),
        (sequences, SEQUENCES),
    ],
    ids=["obo", "gaf", "pairs", "genes", "fasta", "sequences"],
)
SAVED_AS = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": lambda text: text.rstrip("\n"),
    "all at once": lambda text: gzip.compress(text.replace("\n", " \r\n\r\n").encode("utf-8-sig")),
}


@every_kind
@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_saved_another_way_reads_as_the_clean_one(save, tiny, read, clean, form):
    assert read(save(SAVED_AS[form](clean)), tiny) == read(save(clean), tiny)


@every_kind
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "empty"),
        (lambda _: b" \r\n", "empty"),
        (lambda _: "".encode("utf-8-sig"), "empty"),
        (lambda _: b"\n<!DOCTYPE html><html>Not found</html>", "web page"),
        (lambda text: gzip.compress(text.encode())[:-12], "cut off"),
        (lambda _: b"\xd0\xcf\x11\xe0\0\0\0\0", "text"),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(save, tiny, caplog, read, clean, spoil, cause):
    with pytest.raises(InputError, match=rf"^bad\.obo: .*{cause}"):
        read(save(spoil(clean), "bad.obo"), tiny)
    assert not caplog.text


def test_a_missing_file_or_a_folder_is_an_input_error(tmp_path):
    for path in tmp_path / "absent.fasta", tmp_path:
        with pytest.raises(InputError, match="Cannot read"):
            read_sequences(path)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decoded(f"gene,{text}".encode()).unicode_markup == f"gene,{text}"


PIECES = [*'\n\r\t,;| "#!>-.?01\0é−٣²', "", "NA", "1e999", "GO:", "[Term]\n", "class", "gene", "PK"]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)), max_size=6
)


@every_kind
@settings(max_examples=150, derandomize=True, deadline=None)
@given(edits=EDITS, end=st.sampled_from([None, None, 9, 30, -3, -9]))
@pytest.mark.filterwarnings("error")
def test_any_damage_gives_a_result_or_our_own_error(save, tiny, read, clean, edits, end):
    text = clean
    for where, length, piece in edits:
        start = int(where * len(text))
        text = text[:start] + piece + text[start + length :]
    with suppress(InputError):
        assert read(save(text[:end]), tiny)


CELLS = st.sampled_from([*PIECES, "sequence", "ACGT", "a", "b", "1,5", "2.5", "GO:0000001"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from(",\t;"))
@pytest.mark.filterwarnings("error")
def test_any_grid_gives_a_result_or_our_own_error(save, tiny, rows, delimiter):
    path = save("\n".join(map(delimiter.join, rows)))
    for read in annotations, genes, sequences:
        with suppress(InputError):
            assert read(path, tiny)


def test_a_damaged_workbook_is_an_input_error(save, tiny):
    whole = workbook(data=[line.split(",") for line in GENES.splitlines()])
    with pytest.raises(InputError, match="damaged workbook"):
        genes(save(whole[: len(whole) // 2]), tiny)
