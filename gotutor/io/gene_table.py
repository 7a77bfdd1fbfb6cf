"""Find the genes, classes, groups and measurements in a table, and classes in a second file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, compress, count
from typing import Any

import numpy as np
import pandas as pd

from gotutor.errors import InputError
from gotutor.io import limits
from gotutor.io.columns import (
    HEADERS,
    NO_GENE,
    NO_NUMBER,
    SURE_GENE_HEADERS,
    Choices,
    Column,
    Table,
    narrowed,
)
from gotutor.io.files import Source, reading, stem
from gotutor.io.summary import Report, option, some
from gotutor.io.tables import read_table

type Labels = Source | Mapping[str, Any] | pd.Series | Sequence[Source]

_NUMBER = re.compile(r"[-−+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?$")  # with either decimal mark
_NOT_A_NUMBER = re.compile(
    r"(?am)^(?!nan$|[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, ]\d{3})+)(\.\d*)?([eE][-+]?\d+)?$).+"
)
# Tools write these beside the samples. Position or order can give the class away. Every word of
# the header must fit, since "heat end" is a sample.
_PART = "gene|genomic|transcript(ion)?|tx|cds|coding|exon(ic)?|[35]?utrs?|chr(om)?|seq(uence)?"
_OF = (
    rf"({_PART}|protein|eff(ective)?|left|right|site|pos(ition)?|bp|nt|aa|tss|including|and){{,5}}"
)
_ABOUT_THE_GENE = re.compile(
    rf"{_OF}(start|end|stop|length|len|width|position)s?{_OF}|mol(ecular)?weight.*"
    r"|chr|chrom|chromosome(name|scaffoldname)?|seqnames|strand|pos|gweight|gorder"
    r"|.*(biotype|genetype|description)|tax(on|id)|rownames"
)
_NUMBERING = re.compile(r"no|nr|n|number|row|index|level0|gi|bin|tss|.*entrez.*")  # if whole
_ENDS_IN_ID = re.compile(r".*((^|[^a-zA-Z])[iI][dD]|[a-z]I[dD])s?")


def read_gene_table(
    text: str, choices: Choices, has_labels: bool, report: Report
) -> tuple[Table, pd.DataFrame]:
    """Give the table with only its features left, and each row's names, class and group."""
    table = read_table(text, _NUMBER.match, choices, report, limits.ROWS)
    is_list = len(table.free) == 1
    if not (table.header or is_list):
        raise InputError("Found no header. Start the table with a header, such as gene,heat,class.")
    if 0 < len(table.header) < (last := table.free[-1]).place:
        raise InputError(
            f"Line {next(compress(table.lines, last.cells))} has {last.place} cells but the header "
            f"names {len(table.header)}. Give every column a header, and put quotes around a cell "
            "that holds the separator."
        )
    rows = pd.DataFrame({"line": table.lines, "class": "", "group": ""})
    for role in ("group",) if has_labels else ("group", "class"):
        if found := table.find(role):
            rows[role] = table.one(role, found).labels()
    names = table.free if is_list else table.gene_names()
    # Symbols are often missing or shared, where the ids beside them are not.
    sure = [column for column in names if column.key in SURE_GENE_HEADERS]
    whole = [column for column in sure if len(set(column.cells) - NO_GENE) == len(rows)]
    best = [column for column in names if column.key == (whole or names)[0].key]
    guesses = (c for c in table.unchosen() if c.could_name_genes() and not c.holds_numbers())
    best = table.named(choices["gene"]) if choices["gene"] else best or list(guesses)
    genes = table.one("gene", narrowed(best, lambda column: not column.repeats()))
    others = table.take("other name", (column for column in names if column is not genes))
    rows["gene"] = genes.cells
    rows["names"] = list(zip(genes.cells, *(column.cells for column in others), strict=True))
    if not (has_labels or is_list or report.taken["class"]):
        elsewhere = f" Or give a second file, as in {option('labels', 'classes.csv')}."
        found = table.find("class", _could_be_classes)
        rows["class"] = table.one("class", found, elsewhere).labels()
    return table, rows


def _could_be_classes(column: Column) -> bool:
    is_words = not column.holds_numbers() and not _ABOUT_THE_GENE.fullmatch(column.key)
    return is_words and column.varies() and column.repeats()


def _is_measurement(column: Column) -> bool:
    is_id = column.key in {*HEADERS["gene"]} - {"protein"} or _ENDS_IN_ID.fullmatch(column.title)
    counts_rows = len(column.cells) > 9 and column.counts_rows()
    if column.is_whole() and (is_id or counts_rows or _NUMBERING.fullmatch(column.key)):
        return False
    return not _ABOUT_THE_GENE.fullmatch(column.key) and column.key not in HEADERS["class"]


def take_features(table: Table, chosen: str | Iterable[str] | None, needed: Any) -> pd.DataFrame:
    """Read the measurements. Text among them is an error in a `needed` row, and else infinity."""
    columns = table.free
    if chosen is not None:
        names = chosen.split(",") if isinstance(chosen, str) else map(str, chosen)
        columns = list(dict.fromkeys(c for name in names for c in table.named(name.strip())))
        table.leave_out("other columns", lambda column: column not in columns)
    elif columns:
        table.leave_out("columns with no numbers", lambda column: not column.holds_numbers())
        table.leave_out("columns of ids and the like", lambda column: not _is_measurement(column))
        if not table.free:
            raise InputError(f"No column holds measurements.\n{table.report}")
    titles: list[str] = []
    for column in columns:  # replicates may share a header
        spellings = chain([column.title], (f"{column.title} ({n})" for n in count(2)))
        titles.append(next(title for title in spellings if title not in titles))
        if titles[-1] != column.title:
            table.report.changed["repeated headers, now numbered"].append(titles[-1])
    numbers = _numbers(columns, table.lines, needed) if columns else None
    return pd.DataFrame(numbers, range(len(needed)), titles)


def _numbers(columns: list[Column], lines: Sequence[int], needed: np.ndarray) -> np.ndarray:
    """Read the whole block with the one decimal mark that fits it best."""

    def first(where: np.ndarray) -> str:
        row, at = np.argwhere(where)[0].tolist()
        return f"{columns[at].cells[row]!r:.50} (line {lines[row]}, column {columns[at].title!r})"

    marks = [False, True] if any("," in "".join(c.cells) for c in columns) else [False]
    readings = [np.column_stack([_floats(c.cells, comma) for c in columns]) for comma in marks]
    readings.sort(key=lambda numbers: np.isinf(numbers).sum())
    best, other = readings[0], readings[-1]
    faults = np.isinf(best) & needed[:, None]
    if (text := faults & np.isinf(other)).any():
        raise InputError(f"{first(text)} is not a usable number. Correct it, or empty the cell.")
    if faults.any():
        raise InputError(f"{first(faults)} has another decimal mark than the rest. Use only one.")
    differ = (best < other) | (best > other)
    if differ.any() and (np.isinf(best) == np.isinf(other)).all():
        raise InputError(
            f"In {first(differ)} the mark could be for decimals or thousands. "
            "Save the table with decimal points and no thousands separator."
        )
    return best


def _floats(cells: Sequence[str], decimal_comma: bool) -> np.ndarray:
    """Read a column, with NaN for an empty cell and infinity for one that is no measurement.

    >>> _floats(["1.200,5", "NA", "0.25"], decimal_comma=True).tolist()
    [1200.5, nan, inf]
    """
    text = "\n".join(["nan" if cell in NO_NUMBER else cell for cell in cells]).replace("−", "-")
    text = text.translate(str.maketrans(",.", ".,")) if decimal_comma else text
    text = _NOT_A_NUMBER.sub("inf", text).replace(",", "").replace(" ", "")
    numbers = np.array(text.split("\n"), dtype=float)
    return np.where(np.abs(numbers) > 1e50, np.inf, numbers)  # the metrics reach its fourth power


def classes_from(
    labels: Labels, genes: list[str], identify: Callable[[str], str], of: Choices, report: Report
) -> list[str]:
    """Give each gene its class, from tables of gene and class or a list for each class."""
    if isinstance(labels, Mapping | pd.Series):
        labels = pd.Series(labels).rename_axis("gene").to_frame("class")
    sources = list(labels) if isinstance(labels, list | tuple) else [labels]
    ours, rest = set(map(identify, genes)), ""
    given: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        with reading(source) as text:
            table = read_table(text, lambda _: False, of, report, limits.ROWS)
            table.leave_out("row numbers", lambda c: c.key == "rownames" and c.is_whole())
            shared = {c: len(ours & set(map(identify, c.cells))) for c in table.free}
            if not any(shared.values()):
                raise InputError(f"It names none of the table's genes, such as {some(genes)}.")
            [names] = table.take("gene of the classes", [max(shared, key=shared.__getitem__)])
            if table.free:
                found = narrowed(table.find("class", bool), Column.repeats)
                classes = table.one("class", found).labels()
            else:
                classes, rest = [stem(source)] * len(table.lines), "other" * (len(sources) == 1)
            for name, label in zip(names.cells, classes, strict=True):
                if identify(name) not in ours:
                    report.left_out["genes with a class but no row in the table"].append(name)
                elif label:
                    given[identify(name)].add(label)
    found_for = [given.get(identify(gene), {rest}) for gene in genes]
    if several := [gene for gene, found in zip(genes, found_for, strict=True) if len(found) > 1]:
        report.changed["genes given several classes, now with none"] += several
    return [min(found) if len(found) == 1 else "" for found in found_for]
