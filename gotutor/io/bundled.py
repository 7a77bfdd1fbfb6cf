"""The course's data sets, through the same readers as anyone's files."""

from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

import pandas as pd

from gotutor.io.annotations import Annotations, read_annotations
from gotutor.io.datasets import GeneSet, SequenceSet
from gotutor.io.files import plain_file, reading
from gotutor.io.genes import read_genes
from gotutor.io.obo import load_ontology as load_ontology
from gotutor.io.records import read_records
from gotutor.io.sequences import read_sequences
from gotutor.resources import bundled

DATA = bundled("data")
HUMAN_REGIONS = DATA / "human-regions.embl.gz"
_ECOLI_TERMS, _YEAST_TERMS = DATA / "ecoli-annotations.tsv", DATA / "sgd.gaf.gz"
ECOLI_CLASSES = ("cp", "im", "pp", "imU", "om")  # the other three have 5, 2 and 2 proteins


def load_ecoli(aspect: str = "BP") -> GeneSet:
    """Give E. coli proteins, seven scores computed from their sequence, and where each one lives.

    >>> load_ecoli().labels.value_counts().to_dict()
    {'cp': 142, 'im': 76, 'pp': 52, 'imU': 34, 'om': 18}
    """
    annotations = ecoli_annotations(aspect)
    return read_genes(DATA / "ecoli.csv", annotations, classes=ECOLI_CLASSES, name="E. coli")


def load_yeast(aspect: str = "BP") -> GeneSet:
    """Give yeast genes, their expression in 79 conditions, and their functional class.

    >>> load_yeast().features.shape
    (186, 79)
    """
    return read_genes(DATA / "yeast.csv", yeast_annotations(aspect), name="Yeast")


def load_ecoli_expression(aspect: str = "BP") -> GeneSet:
    """Give E. coli genes, their expression in 163 conditions and their function, by operon.

    >>> genes = load_ecoli_expression()
    >>> genes.features.shape, genes.groups["thrA"]
    ((1252, 163), 'thrLABC')
    """
    path = DATA / "ecoli-expression.csv.gz"
    return read_genes(path, ecoli_annotations(aspect), name="E. coli expression")


def load_splice() -> SequenceSet:
    """Give windows of 60 bases around a donor site (EI), an acceptor site (IE) or neither (N).

    >>> load_splice().labels.value_counts().to_dict()
    {'N': 1655, 'IE': 768, 'EI': 767}
    """
    return read_sequences(DATA / "splice.csv", name="Splice")


def load_promoters() -> SequenceSet:
    """Give E. coli sequences of 57 bases that are promoters (+) or not (-).

    >>> len(load_promoters())
    106
    """
    return read_sequences(DATA / "promoters.csv", name="Promoters")


def load_alu(seed: int = 0, keep: int = 1) -> SequenceSet:
    """Give human Alu copies and two shuffles of each; `keep=2` keeps dinucleotide counts.

    >>> load_alu().labels.value_counts().to_dict()
    {'shuffled': 654, 'Alu': 327}
    """
    return read_sequences(DATA / "alu.fasta", keep=keep, seed=seed, name="Alu")


def load_human_regions() -> pd.Series:
    """Give three stretches of human DNA by id. `read_features` finds their genes in the file.

    >>> load_human_regions().index.tolist()
    ['AF129756.1', 'Z69719.1', 'U01317.1']
    """
    return read_records(HUMAN_REGIONS)


def unpacked(name: str) -> AbstractContextManager[str]:
    """Lend a plain copy of one of the course's files to a tool that cannot read gzip.

    >>> with unpacked("sgd.gaf.gz") as path:
    ...     Path(path).read_bytes()[:17]
    b'!gaf-version: 2.2'
    """
    with reading(DATA / name) as text:
        return plain_file(text)


def annotations_for(genes: GeneSet) -> Path | None:
    """Give the course's file of E. coli or of yeast annotations, if it knows most of these genes.

    >>> annotations_for(read_genes(DATA / "yeast.csv")).name
    'sgd.gaf.gz'
    >>> print(annotations_for(read_genes(["TP53", "BRCA1", "RPL3"])))
    None
    """
    enough = 0.75 * len(genes)  # species share some symbols, such as RPL3, so a few prove nothing
    for path, load in (_ECOLI_TERMS, ecoli_annotations), (_YEAST_TERMS, yeast_annotations):
        if sum(map(bool, map(load("BP").genes_named, genes.labels.index))) >= enough:
            return path
    return None


@cache
def ecoli_annotations(aspect: str = "BP") -> Annotations:
    """Give the GO terms of every annotated E. coli gene.

    >>> "aceA" in ecoli_annotations()
    True
    """
    return read_annotations(_ECOLI_TERMS, aspect=aspect)


@cache
def yeast_annotations(aspect: str | None = "BP") -> Annotations:
    """Give the GO terms of every annotated yeast gene.

    >>> "GCN4" in yeast_annotations()
    True
    """
    return read_annotations(_YEAST_TERMS, aspect=aspect)
