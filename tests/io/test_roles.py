"""Tables as other tools write them: each column gets the right role, or a message asks."""

import csv
import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gotutor import (
    InputError,
    gene_similarity,
    load_ontology,
    read_annotations,
    read_genes,
    read_sequences,
)
from tests.io.samples import (
    DIVISION,
    GAF,
    GENES,
    GROWTH,
    NUCLEUS,
    OBO,
    PAIRS,
    REPAIR,
    ROOT,
    SEQUENCES,
    gaf_row,
)

NAMES, CLASSES = ["COX4", "COX6", "RPL3", "RPL5"], ["Resp", "Resp", "Ribo", "Ribo"]
NUMBERS = [[0.25, 310], [0.5, 280], [-2.5, 17], [-2.25, 23]]


def table(header, row):
    """Fill in {g}ene, {x} and {y}, {c}lass, and the row's number {i}."""
    rows = enumerate(zip(NAMES, NUMBERS, CLASSES, strict=True), start=1)
    return "\n".join(
        [header, *(row.format(g=g, x=x, y=y, c=c, i=i) for i, (g, (x, y), c) in rows), ""]
    )


GEO = '!Sample_title\t"a"\t"b"\t"c"\n' * 80 + "!series_matrix_table_begin\n"
GENE_TABLES = {
    "write.csv": table('"","name","heat","cold","class"', '"{g}","subunit {i}",{x},{y},"{c}"'),
    "write.table": table('"name" "heat" "cold" "class"', '"{g}" "subunit {i}" {x} {y} "{c}"'),
    "write.table, numbered": table("gene\theat\tcold\tclass", "{i}\t{g}\t{x}\t{y}\t{c}"),
    "saved twice by pandas": table(",Unnamed: 0,heat,cold,class", "{i},{g},{x},{y},{c}"),
    "protein and NO": table(",protein,NO,class", "{g},{y},{x},{c}"),
    "numbered rows": table("No.,id,symbol,heat,cold,class", "{i},{i},{g},{x},{y},{c}"),
    "featureCounts": table(
        '# Command:"count" "-a"\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\tb.bam\tclass',
        "{g}\t{i}\t{i}01;{i}51\t{i}41;{i}91\t+\t4{i}\t{x}\t{y}\t{c}",
    ),
    "Salmon": table(
        "Name\tLength\tEffectiveLength\tTPM\tNumReads\tclass", "{g}\t9{i}\t8{i}.5\t{x}\t{y}\t{c}"
    ),
    "Cluster": table(
        "YORF\tNAME\tGWEIGHT\t0\t7\tclass\nEWEIGHT\t\t\t1\t1\t", "{g}\ta b\t1\t{x}\t{y}\t{c}"
    ),
    "numeric ids": table(
        "tax_id,EntrezGeneID,symbol,acid,lipid,class", "9606,7{i},{g},{x},{y},{c}"
    ),
    "GEO": table(GEO + '"ID_REF"\t"GSM1"\t"GSM2"\t"class"', '"{g}"\t{x}\t{y}\t"{c}"'),
    "GCT": table("#1.2\n4\t2\nName\tDescription\ta\tb\tclass", "{g}\tna\t{x}\t{y}\t{c}"),
    "commented header": table("## made today\n#gene\theat\tcold\tclass", "{g}\t{x}\t{y}\t{c}"),
    "time points": table("Name,Ann\nYear,2020\n,0,7,kind", "{g},{x},{y},{c}"),
    "totals": table("gene,a,b,class", "{g},{x},{y},{c}") + "__no_feature,1,2,\nTotal,3,4,\n",
    "StringTie": table("Gene ID,Gene Name,Start,FPKM,TPM,class", "{g},-,{i}1,{x},{y},{c}"),
    "R's own names": table("X,V1,V2,class", "{g},{x},{y},{c}"),
    "Bioconductor": table('"","GENENAME","a","b","class"', '"{g}","subunit {i}",{x},{y},"{c}"'),
    "units": table("gene,heat,cold,class\n,log,reads,", "{g},{x},{y},{c}"),
}


@pytest.mark.parametrize("tool", GENE_TABLES)
def test_only_measurements_become_features(save, tiny, tool):
    genes = read_genes(save(GENE_TABLES[tool]), ontology=tiny)
    assert genes.labels.to_dict() == dict(zip(NAMES, CLASSES, strict=True))
    np.testing.assert_array_equal(np.sort(genes.features), NUMBERS)
    assert not genes.unlabelled


@pytest.mark.parametrize(
    "title",
    [
        *("start_pos", "Exonic.length", "Sequence length", "exonStarts", "Left-End-Position"),
        *("Transcription start site (TSS)", "Transcript length (including UTRs and CDS)", "TSS"),
        *("Genomic coding end", "5' UTR start", "length_aa", "taxid", "GI", "Mol. weight [kDa]"),
    ],
)
def test_a_place_size_or_id_is_no_feature_however_it_is_worded(save, tiny, title):
    genes = read_genes(save(table(f"gene,{title},a,class", "{g},7{i}0,{x},{c}")), ontology=tiny)
    assert genes.features.columns.tolist() == ["a"]
    assert genes.report.left_out["columns of ids and the like"] == [title]


@pytest.mark.parametrize(
    "title", ["start 1", "heat_end", "End (24 h)", "left", "protein", "root length", "3", "AA_pos"]
)
def test_a_sample_may_share_a_word_with_a_place(save, tiny, title):
    genes = read_genes(save(table(f"gene,{title},class", "{g},{y},{c}")), ontology=tiny)
    assert genes.features.columns.tolist() == [title]


def test_a_signal_at_the_start_site_is_a_feature(save, tiny):
    genes = read_genes(save(table("gene,TSS,class", "{g},{x},{c}")), ontology=tiny)
    assert genes.features.columns.tolist() == ["TSS"]


def test_the_report_says_what_each_column_became(save, tiny):
    genes = read_genes(save(GENE_TABLES["featureCounts"]), ontology=tiny)
    assert "class: class; gene: Geneid" in repr(genes)
    assert genes.report.left_out["columns of ids and the like"] == ["Chr", "Start", "End", "Length"]
    chosen = read_genes(save(GENE_TABLES["featureCounts"]), ontology=tiny, features="length,*.bam")
    assert chosen.features.columns.tolist() == ["Length", "a.bam", "b.bam"]


def test_a_gene_that_only_looks_like_a_date_is_read(save, tiny):
    assert "dec-10" in read_genes(save(GENES.replace("OCT1", "dec-10")), ontology=tiny).labels


def pairs(header, row):
    rows = (row.format(g=gene, t=term, i=i) for i, (gene, term) in enumerate(PAIRS, start=1))
    return "\n".join([header, *rows, ""])


TERMS = {"OCT1": {GROWTH, REPAIR}, "RPL3": {GROWTH}, "SEC1": {REPAIR}, "COX4": {DIVISION}}
ANNOTATION_TABLES = {
    "write.csv": pairs('"","external_gene_name","go_id"', '"{i}","{g}","{t}"'),
    "write.table": pairs("SYMBOL GO EVIDENCE ONTOLOGY", "{i} {g} {t} IDA BP"),
    "gene2go": pairs("#tax_id\tGeneID\tGO_ID\tGO_term", "9606\t{g}\t{t}\tNOT a qualifier"),
    "gene2go, no header": pairs("", "9606\t{g}\t{t}\tIDA\tinvolved_in\ta b {i}\t-\tProcess"),
    "BioMart": pairs("Gene name,GO term accession,GO term definition", "{g},{t},see " + REPAIR),
    "DAVID": pairs("ID\tGene Name\tGOTERM_BP_DIRECT", "{g}\thypothetical protein\t{t}~a process,"),
    "one-word descriptions": pairs("ID,Gene Name,GO", "{g},actin,{t}").replace("n,G", "n 2,G", 1),
    "scores": pairs("", "{g}\t{t}\t0.{i}"),
    "not": pairs("", "{g}\tinvolved_in\t{t}") + f"COX4\tnot involved_in\t{REPAIR}\n",
    "notes": pairs("gene,go_id,note", "{g},{t},NOT " + DIVISION),
    "a date": pairs("", "{g},{t}") + f"1-Oct,{GROWTH}\n",
    "a long cell": pairs("gene\tgo_id\twith", "{g}\t{t}\t" + "x" * 150_000),
    "a long GAF field": GAF.replace("PMID:1", "x" * 1_100_000).replace("x" * 1_100_000, "y", 1),
}
SECOND_NAMES = {
    "BioMart": pairs("Gene stable ID\tGene name\tGO term accession", "Y{g}\t{g}\t{t}"),
    "UniProt": pairs("Entry\tGene Names\tGene Ontology IDs", "P{g}\t{g} Y{g}\t{t}; " + NUCLEUS),
    "eggNOG": pairs("## emapper\n#query\tevalue\tPreferred_name\tGOs", "Y{g}\t1e-{i}\t{g}\t{t}"),
    "no header": pairs("", "Y{g}\t{g}\t{t}"),
    "GAF": GAF,
}


@pytest.mark.parametrize("tool", ANNOTATION_TABLES)
def test_only_genes_and_their_terms_are_paired(save, tiny, tool):
    assert (
        dict(read_annotations(save(gzip.compress(ANNOTATION_TABLES[tool].encode())), tiny)) == TERMS
    )


@pytest.mark.parametrize("tool", SECOND_NAMES)
def test_each_of_a_genes_names_finds_it(save, tiny, tool):
    read = read_annotations(save(SECOND_NAMES[tool]), tiny)
    assert len(read) == len(TERMS) and "ZZZ9" not in read
    assert all(read[gene] == read[f"Y{gene}"] == terms for gene, terms in TERMS.items())


def test_evidence_is_filtered_by_eco_ids_too(save, tiny):
    codes = {
        "a": "ECO:0000314",
        "b": "ECO:0000501",
        "c": "ECO:0007669",
        "d": "IEA|IMP",
        "e": "auto",
    }
    codes["f"] = "NR"
    path = save("gene,go,evidence\n" + "".join(f"{g},{GROWTH},{c}\n" for g, c in codes.items()))
    assert set(read_annotations(path, tiny, exclude_evidence="IEA")) == {"a", "d", "f"}


def test_listed_ancestors_do_not_make_genes_alike(save):
    go, own = load_ontology(), {"a": {"GO:0009060"}, "b": {"GO:0006412"}}
    for root in set(), {ROOT}:
        full = {g: (go.ancestors(t) - {ROOT}) | root | {t} for g, (t,) in own.items()}
        read = read_annotations(save("".join(f"{g}\t{','.join(ts)}\n" for g, ts in full.items())))
        assert dict(read) == own
    assert gene_similarity(go, read).loc["a", "b"] == pytest.approx(0.16, abs=0.005)
    curated = read_annotations(save("a\tGO:0009060,GO:0045333\nb\tGO:0006412\n"))
    assert curated["a"] == {"GO:0009060", "GO:0045333"}


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_genes, table("old name,new,x,y,class", "{g},N{i},{x},{y},{c}")),
        (read_genes, table("gene,x,$(kind) 1,place", "{g},{x},{c},in {c}")),
        (read_genes, table(",x,class", "7{i},{x},{c}")),
        (read_annotations, pairs("", "{g}\tPMID:{i}\t{t}")),
        (read_annotations, pairs("gene,old,new", "{g},{t},{t}")),
        (read_sequences, "left,right,kind\nACGT,GGCA,a\nACGA,GGCA,a\nTTGA,GGTA,b\nTTGA,GCTA,b\n"),
        (read_sequences, "a,x,ACGT\na,x,ACGA\nb,y,ACGG\nb,y,ACGC\n"),
    ],
)
def test_a_doubt_gives_advice_that_works_when_pasted(save, tiny, read, text):
    options = {} if read is read_sequences else {"ontology": tiny}
    with pytest.raises(InputError, match="Cannot tell which column") as doubt:
        read(save(text), **options)
    name, value = re.search(r'(\w+)="(\w+)" \(--', str(doubt.value)).groups()
    assert len(read(save(text), **options, **{name: value})) == 4


WORDS = st.sampled_from(["Heat shock", "in yeast", "Lab 3", "2020", "by Ann", "(draft)", "é", ""])
PREAMBLE = st.lists(
    st.tuples(st.sampled_from(["", "# ", "!"]), st.lists(WORDS, max_size=4)), max_size=70
)
READERS = {
    GENES: lambda path, go: (
        (genes := read_genes(path, ontology=go)).features.sort_index(axis=1).to_csv(),
        genes.labels.to_dict(),
    ),
    pairs("gene,go_id,evidence", "{g},{t},IDA"): lambda path, go: dict(read_annotations(path, go)),
    SEQUENCES: lambda path, _: [*(data := read_sequences(path)).sequences, *data.labels],
}


@pytest.mark.parametrize("clean", READERS, ids=["genes", "annotations", "sequences"])
@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    data=st.data(),
    delimiter=st.sampled_from(",\t;"),
    corner=st.sampled_from([None, [""], [], ["Unnamed: 0"]]),
    row_name=st.sampled_from(["{}", "row{}"]),
    preamble=PREAMBLE,
    between=st.sampled_from([" ", ", ", "\t"]),
)
def test_column_order_row_names_and_preambles_change_nothing(
    save, tiny, clean, data, delimiter, corner, row_name, preamble, between
):
    rows = [line.split(",") for line in clean.splitlines()]
    order = data.draw(st.permutations(range(len(rows[0]))))
    header, *body = ([row[place] for place in order] for row in rows)
    if corner is not None:
        header = corner + header
        body = [[row_name.format(i), *row] for i, row in enumerate(body, start=1)]
    text = io.StringIO()
    text.writelines(mark + between.join(words) + "\n" for mark, words in preamble)
    csv.writer(text, delimiter=delimiter).writerows([header, *body])
    assert READERS[clean](save(text.getvalue()), tiny) == READERS[clean](save(clean), tiny)


MATRIX = table("gene,heat,cold", "{g},{x},{y}") + "OCT1,1.5,2\nNEW1,2.5,3\n"
LISTED = list(zip(NAMES, CLASSES, strict=True))


@pytest.mark.parametrize(
    "labels",
    [
        table("gene,class", "{g},{c}"),
        table("", "{c}\t{g}"),
        table('"","yeast","function"', "{i},{g},{c}"),
        dict(LISTED),
        pd.DataFrame(LISTED),
        [("Resp.txt", "COX4\nCOX6\n"), ("Ribo.txt", "gene\nRPL3\nRPL5\nGONE1\n")],
    ],
    ids=["header", "no header", "from R", "mapping", "DataFrame", "lists"],
)
def test_classes_come_from_elsewhere_and_other_rows_are_kept_apart(save, tiny, labels):
    if isinstance(labels, str | list):
        named = [("classes.csv", labels)] if isinstance(labels, str) else labels
        labels = [save(text, name) for name, text in named]
    genes = read_genes(save(MATRIX), ontology=tiny, labels=labels)
    assert list(genes.labels.items()) == LISTED
    assert genes.unlabelled.features["heat"].to_dict() == {"OCT1": 1.5, "NEW1": 2.5}


def test_classes_join_by_another_name_and_rows_with_no_class_keep_their_terms(save, tiny):
    labels = {"YCOX4": 1, "YRPL3": 2}
    genes = read_genes(save(MATRIX), save(GAF, "a.gaf"), tiny, labels=labels)
    assert genes.labels.to_dict() == {"COX4": "1", "RPL3": "2"}
    terms = genes.unlabelled.annotations
    assert terms["OCT1"] == {GROWTH, REPAIR} and terms["NEW1"] == frozenset()


def test_a_row_with_no_class_is_listed_even_if_left_out(save, tiny):
    genes = read_genes(save(GENES + "B1,,,\nA1,1,2,\n"), ontology=tiny)
    assert genes.unlabelled.features.index.tolist() == ["A1"]
    assert genes.unlabelled.listed == ("B1", "A1")


def test_one_list_is_a_class_against_the_rest(save, tiny):
    genes = read_genes(save(MATRIX), ontology=tiny, labels=save("COX4\nCOX6\n", "Resp.txt"))
    assert genes.labels.value_counts().to_dict() == {"other": 4, "Resp": 2}
    with pytest.raises(InputError, match=r"^Resp\.txt: It names none"):
        read_genes(save(MATRIX), ontology=tiny, labels=save("TP53\n", "Resp.txt"))
    with pytest.raises(InputError, match=r"^Resp\.gz: .*cut off"):
        read_genes(save(MATRIX), ontology=tiny, labels=save(gzip.compress(b"COX4")[:-9], "Resp.gz"))
    with pytest.raises(InputError, match=r"^absent\.txt: Cannot read"):
        read_genes(save(MATRIX), ontology=tiny, labels="absent.txt")


def test_a_plain_list_of_genes_gives_their_terms(save, tiny):
    names = ["YOCT1", "RPL3", "ZZZ9", "RPL3"]
    for listed in names, save("\n".join(names)), save("\n".join(["Gene", *names]), "headed.txt"):
        genes = read_genes(listed, save(GAF, "a.gaf"), tiny)
        assert genes.annotations.to_dict() == {"YOCT1": TERMS["OCT1"], "RPL3": TERMS["RPL3"]}
        assert genes.report.left_out["genes that the annotations do not name"] == ["ZZZ9"]


def test_a_dataframe_reads_as_its_file(save, tiny):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(4, 2)), NAMES)
    frame = frame.assign(kind=CLASSES, family=["a", "b", "a", None])
    for source in frame, frame.rename_axis("gene").reset_index():
        genes = read_genes(source, ontology=tiny, group_column="family")
        np.testing.assert_array_equal(genes.features, frame[[0, 1]])
        assert list(genes.labels.items()) == LISTED
        assert genes.groups.factorize()[0].tolist() == [0, 1, 0, 2]
    frame = pd.DataFrame({"dna": ["ACGT", "GGCA", "TTGA"], "y": [0, 1, 1], "of": ["p", "p", "q"]})
    assert read_sequences(frame, group_column="of").groups.tolist() == [0, 0, 1]


def test_an_aspect_is_never_ignored(save, tiny):
    path = save(GAF + gaf_row("OCT1", NUCLEUS) + gaf_row("COX4", NUCLEUS), "a.gaf")
    genes = read_genes(save(GENES), read_annotations(path, tiny, None), aspect="CC")
    assert genes.annotations.to_dict() == {"OCT1": {NUCLEUS}, "COX4": {NUCLEUS}}
    assert len(read_genes(save(GENES), read_annotations(path, tiny, "CC"))) == 2
    with pytest.raises(InputError, match="only the aspect BP"):
        read_genes(save(GENES), read_annotations(path, tiny), aspect="CC")


def test_a_term_newer_than_the_ontology_names_the_option(save, tiny):
    path = save("a\tGO:0000099\n", "new.tsv")
    with pytest.raises(InputError, match=r'ontology="go-basic.obo" \(--ontology go-basic.obo'):
        read_annotations(path, tiny)
    newer = save(OBO.replace(DIVISION, "GO:0000099"), "go-basic.obo")
    assert read_annotations(path, ontology=newer)["a"] == {"GO:0000099"}


def test_a_header_of_time_points_and_a_class_that_reads_like_a_header(save, tiny):
    genes = read_genes(save(table("0\t7", "{g}\t{x}\t{y}")), ontology=tiny, labels=dict(LISTED))
    assert genes.features.to_dict("split") == {
        "index": NAMES,
        "columns": ["0", "7"],
        "data": NUMBERS,
    }
    text = table("yeast,kind,x", "{g},{c},{x}").replace("Resp", "target")
    assert read_genes(save(text), ontology=tiny).labels.tolist() == ["target"] * 2 + ["Ribo"] * 2


def test_neither_a_list_of_genes_nor_an_id_passes_for_one_gene_or_a_class(save, tiny):
    with pytest.raises(InputError, match="several genes in a row"):
        read_annotations(save(f"ID,geneID\n{GROWTH},COX4/COX6\n{REPAIR},RPL3\n"), tiny)
    for more in "", "\tRPL8A":  # GMT
        sets = f"{GROWTH}\tgrowth\tCOX4\tCOX6\n{REPAIR}\tDNA repair\tRPL3\tRPL5{more}\n"
        with pytest.raises(InputError, match="several genes in a row"):
            read_annotations(save(sets), tiny)
    with pytest.raises(InputError, match="which column holds the class"):
        read_sequences(save("id,seq\ns1,ACGT\ns2,ACGA\ns3,ACCT\n"))
