"""The pairs of gene and GO id that a GAF file or a table holds, before any is judged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import repeat

from gotutor.errors import InputError
from gotutor.io import limits
from gotutor.io.columns import DATE, HEADERS, NO_GENE, Choices, Column, Table, narrowed
from gotutor.io.summary import Report
from gotutor.io.tables import read_table

Names = tuple[str, str, str]  # a gene's id, its symbol, and its synonyms with | between them
Pair = tuple[Names, str, str, str]  # then a GO id, its qualifiers, and its evidence

_TERM = re.compile(r"\bGO[:_](\d+)", re.IGNORECASE)
_GAF_ROW = re.compile(r'^([^\t\n"]*\t){4}GO:\d+\t([^\t\n]*\t){3}[PFC]\t', re.MULTILINE)
_RELATION = r"enables|involved.in|acts.upstream|located.in|part.of|is.active|contributes|coloc"
_QUALIFIER = rf"(?i)not\|?$|(not[|_ ]+)?({_RELATION})"
_EVIDENCE = r"(EXP|[IH](DA|[EMT]P|GI)|I(EA|PI|B[AD]|S[SOMA]|KR|RD|G?C)|[TN]AS|RCA|ND|ECO:\d+)$"
_ASPECT = r"(?i)([PFC]|BP|MF|CC|(\w+[_ ])?(process|function|component))$"
# Columns whose GO ids are not the gene's own.
_SUPPORT = re.compile("with|from|extension|parent|ancestor|slim|definition|name|note")
_GENE_SETS = "It lists several genes in a row. Give each gene its own row, or use a GAF file."


def read_pairs(text: str, choices: Choices, filters: bool, report: Report) -> Iterator[Pair]:
    """Give each pair in turn. Rows that hold none are counted in the `report`."""
    if re.match(r"\s*!gpad?-version", text):
        raise InputError("This is GPAD, which lacks gene names. Download the GAF file instead.")
    if _GAF_ROW.search(text, endpos=limits.LINE_LENGTH.most):  # unquoted, and may be very long
        rows = (line[0].split("\t", 15) for line in re.finditer(".*\n?", text))
        return _gaf_pairs(enumerate(rows, start=1), report)
    table = read_table(text, _TERM.search, choices, report, limits.LINES)
    at = {column.place: column for column in table.free}
    if {5, 9, 15} <= set(at) and at[5].mostly(_TERM) and at[9].mostly("[PFC]$"):  # saved again
        cells = [at[n].cells if n in at else [""] * len(table.lines) for n in range(1, 16)]
        return _gaf_pairs(zip(table.lines, zip(*cells, strict=True), strict=True), report)
    return _table_pairs(table, filters, report)


def _gaf_pairs(rows: Iterable[tuple[int, Sequence[str]]], report: Report) -> Iterator[Pair]:
    for line, cells in rows:
        if cells[0].lstrip('" ').startswith("!") or not any(map(str.strip, cells)):
            continue
        if len(cells) < 15 or not cells[1].strip():  # the last two of the 17 are optional
            lack = "too few columns" if len(cells) < 15 else "no gene"
            report.left_out[f"annotation rows with {lack}"].append(f"line {line}")
        else:
            database, key, symbol, qualifier, term, _, code = map(str.strip, cells[:7])
            yield (f"{database}:{key}", symbol or key, cells[10].strip('"')), term, qualifier, code


def _table_pairs(table: Table, filters: bool, report: Report) -> Iterator[Pair]:
    terms = _term_columns(table)
    qualifiers = table.take("qualifier", filter(_qualifies, table.free))
    codes = table.take("evidence", table.find("evidence", lambda c: c.mostly(_EVIDENCE, 0.9))[:1])
    if filters and not codes:
        raise InputError("There is no column headed 'evidence' to filter by.")
    names = _name_columns(table, terms[0])
    if not names[0].key.startswith("genenames") and names[0].mostly(r"\S+[;,/] ?[A-Za-z]", 0.3):
        raise InputError(_GENE_SETS)
    table.leave_out("other columns of the annotations")
    genes = map(cache(partial(_gene, names)), zip(*(c.cells for c in names), strict=True))
    cells = (_joined(columns) for columns in (terms, qualifiers, codes))
    for line, gene, listed, qualifier, code in zip(table.lines, genes, *cells, strict=False):
        numbers = _TERM.findall(listed)
        if not numbers or not gene or DATE.match(gene[0]):
            lack = "no GO id" if not numbers else "a date for a gene" if gene else "no gene"
            report.left_out[f"annotation rows with {lack}"].append(f"line {line}")
        else:
            yield from ((gene, f"GO:{number}", qualifier, code) for number in numbers)


def _joined(columns: list[Column]) -> Iterator[str]:
    return map("|".join, zip(*(c.cells for c in columns), strict=True)) if columns else repeat("")


def _gene(columns: list[Column], cells: tuple[str, ...]) -> Names | None:
    """Two genes may share a symbol but not an id, so an id is what tells them apart."""
    named = [(c.key, cell) for c, cell in zip(columns, cells, strict=True) if cell not in NO_GENE]
    ids = [cell for key, cell in named if re.search(".id$|orf|tag", key)]
    lists = " ".join(cell for key, cell in named if key.startswith(("genenames", "synonyms")))
    names = [cell for _, cell in named] + re.findall(r"[^\s;,]+", lists)
    return ((ids or names)[0], names[0], "|".join(names)) if names else None


def _qualifies(column: Column) -> bool:
    by_content = column.mostly(_QUALIFIER, 0.9) or column.mostly(f"(?i)({_RELATION})", 0.3)
    return column.key in HEADERS["qualifier"] or by_content


def _term_columns(table: Table) -> list[Column]:
    holding = [column for column in table.free if _TERM.search("|".join(column.cells))]
    if not holding:
        raise InputError("Found no GO ids, such as GO:0006412.")
    if chosen := table.choices.get("term"):
        return table.take("term", table.named(chosen))
    holding = narrowed(holding, lambda column: not _SUPPORT.search(column.key))
    headed = [c for c in holding if c.key in HEADERS["term"] or c.key.startswith(("go", "geneont"))]
    # A list may run on over the next columns, which then have no header.
    run_on = [c for c in holding if c.title == f"column {c.place}" and c.mostly(_TERM)]
    if not headed and (others := [column for column in holding if column not in run_on]):
        headed = [table.one("term", others)]
    return table.take("term", headed + run_on)


def _name_columns(table: Table, terms: Column) -> list[Column]:
    """Give every column that names the genes, the best first."""
    possible = [column for column in table.free if column.could_name_genes()]
    guesses = narrowed(possible, lambda c: not c.mostly(_ASPECT), Column.varies)
    found = table.find("id") or table.gene_names() or guesses
    is_row_per_term = terms.place == 1 and len(set(terms.cells)) == len(terms.cells)
    if is_row_per_term and not table.header and sum(column.place > 2 for column in found) > 1:
        raise InputError(_GENE_SETS)  # GMT: a term, its name, and its genes
    # Columns with no known header are names of the same genes only if they pair off one to one.
    rows = len(set(zip(*(column.cells for column in found), strict=True)))
    unknown = [column for column in found if column.key not in HEADERS["gene"]]
    if not found or len(unknown) > 2 or any(len(set(c.cells)) < rows for c in unknown):
        return [table.one("id", found)]
    return table.take("id", found)
