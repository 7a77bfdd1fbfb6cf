import gzip
import io
import tracemalloc
import zipfile
from dataclasses import replace

import pytest

from gotutor import InputError, read_annotations, read_genes, read_ontology, read_sequences
from gotutor.io import limits
from gotutor.io.records import read_records
from tests.course import ROOT
from tests.io.samples import FASTA, GAF, GENES, OBO, workbook

LIMITS = {name: limit for name, limit in vars(limits).items() if isinstance(limit, limits.Limit)}
BOOK = workbook(data=[line.split(",") for line in GENES.splitlines()])
PAST = {
    **dict.fromkeys(["MEGABYTES", "LINES", "LINE_LENGTH", "CELLS"], GENES),
    **dict.fromkeys(["ROWS", "COLUMNS", "GENES", "CLASSES"], GENES),
    **dict.fromkeys(["WORKBOOK_MEGABYTES", "WORKBOOK_GROWTH"], BOOK),
    **dict.fromkeys(["SEQUENCES", "BASES", "PADDED_BASES", "RECORD_BASES"], FASTA),
    "TERMS": OBO,
    "ANNOTATIONS": GAF,
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_is_enforced_with_advice(save, tiny, monkeypatch, name):
    monkeypatch.setattr(limits, name, replace(LIMITS[name], most=0 if "MEGA" in name else 1))
    path = save(PAST[name])
    read = {
        FASTA: lambda: (read_records(path), read_sequences(path)),
        OBO: lambda: read_ontology(path),
        GAF: lambda: read_annotations(path, tiny),
    }.get(PAST[name], lambda: read_genes(path, ontology=tiny))
    with pytest.raises(InputError) as refusal:
        read()
    assert f"{LIMITS[name].what}. {LIMITS[name].advice}" in str(refusal.value)


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "your-data.md").read_text(encoding="utf-8")
    section = manual.partition("## Limits")[2].partition("\n## ")[0]
    assert all(f" {limit.most:,} " in section for limit in LIMITS.values())


def test_a_file_that_expands_hugely_is_refused_without_being_held(save):
    path = save(gzip.compress(b"A" * 10**7) * 1000)  # 10 GB
    tracemalloc.start()
    with pytest.raises(InputError, match="300 MB"):
        read_sequences(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_too_many_lines_are_refused_in_a_few_times_their_size(save, end):
    path = save(text := f"a,1{end}" * 2_100_000)
    tracemalloc.start()
    with pytest.raises(InputError, match="2,000,000 lines"):
        read_sequences(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(text)


def test_a_workbook_that_expands_hugely_is_refused(save):
    with zipfile.ZipFile(content := io.BytesIO(BOOK), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", "<c/>" * 10**6)
    with pytest.raises(InputError, match="Save the sheet as CSV"):
        read_sequences(save(content.getvalue()))
