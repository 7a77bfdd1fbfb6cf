"""The rows that `predict` is asked about, and why any of them cannot be scored."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gotutor.dna.codings import BASES
from gotutor.errors import InputError
from gotutor.io import limits
from gotutor.io.datasets import GeneSet, SequenceSet
from gotutor.io.letters import Cleaner
from gotutor.io.records import read_records
from gotutor.io.summary import Report, some

type New = str | PathLike[str] | Iterable[str] | pd.DataFrame | None

NOT_SCORED = "Not scored: "


class NewRows(NamedTuple):
    """Sequences or measurements by id, and beside each its fault, which is mostly empty."""

    rows: Any
    faults: list[str]


def new_sequences(data: SequenceSet, new: New) -> NewRows:
    """Take a file of records, or strings in a Series, a mapping or a list."""
    report = Report()
    rows = read_records(new, report) if isinstance(new, str | PathLike) else _cleaned(new, report)
    not_dna = "\n".join(report.left_out["sequences that are not DNA"])
    odd = dict(re.findall("(.*) (looks like .*|has .*)", not_dna))  # a name may hold spaces
    shortest = _known_bases(data.sequences).min()
    faults = []
    for name, length, known in zip(rows.index, rows.str.len(), _known_bases(rows), strict=True):
        if not known:
            faults.append(f"it {odd.get(str(name), 'holds no known base')}")
        elif 2 * known < shortest:
            faults.append("it has under half the known bases of the shortest training sequence")
        elif length > limits.BASES.most:
            faults.append(f"it has over {limits.BASES.most:,} bases; use gotutor scan")
        else:
            faults.append("")
    return NewRows(rows, faults)


def new_genes(data: GeneSet, new: Any) -> NewRows:
    """Take a DataFrame of measurements, or by default the table's genes that have no class."""
    reasons = {}
    if new is None:
        new = data.unlabelled.features.reindex(list(data.unlabelled.listed) or None)
        if not len(new):
            raise InputError(
                f"Every gene of {data.name} has a class. Leave it empty for the genes to predict."
            )
        left_out = data.report.left_out.items()
        reasons = {name: f"it is among the {why}" for why, names in left_out for name in names}
    elif not isinstance(new, pd.DataFrame) or not len(new):
        raise InputError(f"Give the new genes as a DataFrame with a row for each, not {new!r:.60}.")
    if absent := [str(column) for column in data.features if column not in new]:
        raise InputError(f"The new genes lack the columns {some(absent)}.")
    rows = new[data.features.columns].apply(pd.to_numeric, errors="coerce").astype(float)
    rows = rows.where(np.isfinite(rows))
    # Filled with means, such a row would get the class of an average gene.
    needed = min(data.features.notna().sum(axis=1).min(), rows.shape[1] / 2)
    faults = [
        ""
        if n >= needed
        else "most of its cells are empty"
        if n
        else reasons.get(gene, "it is empty")
        for gene, n in rows.notna().sum(axis=1).items()
    ]
    return NewRows(rows, faults)


def notes_on(
    data: GeneSet | SequenceSet, rows: Any, faults: list[str], reads_all: bool
) -> pd.Series:
    """Say of each row why it cannot be scored, or else what a user should know about its score.

    Unless a method `reads_all` of a sequence, it stops at the length of the longest that it knows.
    """
    notes, fault = pd.Series([""] * len(rows)), pd.Series(faults)
    if isinstance(data, GeneSet):
        notes[rows.isna().any(axis=1).to_numpy()] = "Empty cells took their column's mean"
    else:
        length, seen = rows.str.len().to_numpy(), data.sequences.str.len()
        notes[length < seen.min()] = "Shorter than any training sequence"
        notes[length > seen.max()] = "Longer than any training sequence"
        too_long = fault.eq("") & (length > 2 * seen.max()) & (not reads_all)
        fault[too_long] = "it is over twice the longest training sequence; use gotutor scan"
    return notes.mask(fault.ne(""), NOT_SCORED + fault)


def _cleaned(new: New, report: Report) -> pd.Series:
    if not isinstance(new, Iterable) or isinstance(new, pd.DataFrame):
        raise InputError(f"Give the new sequences as a file or a list of strings, not {new!r:.60}.")
    given = pd.Series(new if isinstance(new, pd.Series | Mapping) else list(new), dtype=object)
    cleaner = Cleaner(report)
    dna = [cleaner.clean(letters, str(name)) for name, letters in given.fillna("").map(str).items()]
    cleaner.finish()
    return pd.Series(dna, given.index)


def _known_bases(sequences: pd.Series) -> pd.Series:
    return sequences.map(lambda sequence: sum(map(sequence.count, BASES)))
