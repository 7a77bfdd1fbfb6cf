import gzip

import pytest
from Bio import SeqIO

from gotutor import InputError, KmerSVM, SVMBank, WeightedDegreeSVM, load_promoters
from gotutor.io.bundled import HUMAN_REGIONS
from gotutor.io.files import reading
from gotutor.io.records import read_records, stream_pieces
from gotutor.io.summary import Report

ODD = "Lab 3\nYeast\nFive\n>a\n\n>b x\nacgu\nACGT\n>c\nSequence unavailable\n>b\nGGCC\n>p\nMEEPQ\n"


def test_an_odd_record_keeps_its_place_and_is_named(save):
    records = read_records(save(ODD), report := Report())
    assert records.index.tolist() == ["a", "b", "c", "b", "p"]
    assert records.tolist() == ["N", "ACGTACGT", "N", "GGCC", "N"]
    assert report.left_out == {
        "lines above the first record": ["Lab 3", "Yeast", "Five"],
        "empty sequences": ["a", "c"],
        "sequences that are not DNA": ["p looks like a protein"],
    }
    assert report.changed["repeated ids, each kept"] == ["b"]
    with pytest.warns(UserWarning, match=r"empty sequences: 2 \(a, c\)"):
        read_records(save(ODD))


@pytest.mark.parametrize("model", [KmerSVM, WeightedDegreeSVM, SVMBank])
def test_a_model_predicts_every_record(save, model):
    data = load_promoters()
    fitted = model().fit(data.sequences, data.labels)
    assert len(fitted.predict(read_records(save(ODD), Report()))) == 5


@pytest.mark.parametrize("form", ["fasta", "fasta-2line", "genbank", "embl"])
def test_every_format_gives_what_biopython_reads(save, form):
    with gzip.open(HUMAN_REGIONS, "rt") as file:
        theirs = list(SeqIO.parse(file, "embl"))[1]
    path = save(gzip.compress(theirs.format(form).replace("\n", "\r\n").encode()))
    assert read_records(path).to_dict() == {"Z69719.1": str(theirs.seq)}
    [ours] = stream_pieces(path, Report())
    assert len(ours.features) == (0 if "fasta" in form else len(theirs.features))


def test_a_bacterial_genome_fits_on_one_line(save):
    assert len(read_records(save(">chr\n" + "ACGT" * 10**6))["chr"]) == 4 * 10**6


def test_a_cut_off_entry_is_refused(save):
    with pytest.raises(InputError, match="cut off"):
        read_records(save(gzip.decompress(HUMAN_REGIONS.read_bytes())[:-5000]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_promised_encoding_is_read(save, encoding):
    with reading(save("mâle – mûre\r\n".encode(encoding))) as text:
        assert text == "mâle – mûre\n"
