"""Give each column its role: by an option, a known header, or content that leaves no doubt."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from gotutor.errors import InputError
from gotutor.io.summary import Report, option, some

ROW_NAMES = "rownames"  # stands for the header that R and pandas leave empty
# Headers, as `simplified` spells them, best first.
SURE_GENE_HEADERS = (
    *("gene", "genes", "orf", "systematicname", "symbol", "genesymbol", "hgncsymbol", "genename"),
    *("externalgenename", "dbobjectsymbol", "geneid", "locustag", "locus", "geneproductid"),
    *("genestableid", "ensemblgeneid", "ensembl", "dbobjectid", "entrez", "entrezid"),
    *("entrezgeneid", "query", "entry", "idref", "yorf", "genenames", "genenamesprimary"),
    *("genenamesorderedlocus", "preferredname", "entryname", "genesynonym", "synonyms", "alias"),
)
HEADERS = {
    "gene": (*SURE_GENE_HEADERS, ROW_NAMES, "accession", "protein", "id", "name"),
    "class": ("class", "label", "classlabel", "classes", "labels", "category", "group", "target"),
    "group": ("operon",),
    "sequence": ("sequence", "seq", "sequences", "dna", "dnasequence", "rna"),
    "term": ("goid", "goids", "go", "gos", "goterm", "goterms", "gotermaccession", "term", "terms"),
    "evidence": ("evidence", "evidencecode", "goevidencecode", "gotermevidencecode", "ecoid"),
    "qualifier": ("qualifier", "qualifiers", "relation", "negation"),
}
_SHOWN = {"id": "annotated gene", "term": "GO term"}

# Case matters in names: na and nan are genes of the fly, and "-" is a class of the promoters.
NO_NAME = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "NULL", "null", "<NA>"})
NO_GENE = NO_NAME | {"-"}
NO_NUMBER = NO_NAME | {"na", "nan", "NAN", "None", "none", "-", "--", "–", "—", ".", "\\N"}
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mrz|Mär|Okt|Dez)"
# Spreadsheets write Dec-10 or dec-01, where dec-10 and DEC-10 are genes.
DATE = re.compile(
    rf"(\d\d?[-/. ]+(?i:{_MONTH})([-/. ]\d+)?|{_MONTH}[-/ ]\d\d|(?i:{_MONTH})[-/ ]0\d"
    r"|(\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)([ T][\d:]+)?)$"
)

Clue = Callable[["Column"], object]
Choices = Mapping[str, str | None]  # for a role, the header that the user chose


def simplified(header: str) -> str:
    """Spell a header without case, spaces or punctuation.

    >>> simplified("#Gene_ID ")
    'geneid'
    """
    return re.sub(r"[\W_]", "", header.casefold())


@dataclass(eq=False)
class Column:
    title: str  # "column 3" where it has no header
    key: str  # the header, simplified
    place: int  # from 1
    cells: Sequence[str]

    @cached_property
    def values(self) -> list[str]:
        """A thousand or so of the filled cells, from all over the column."""
        filled = [cell for cell in self.cells if cell not in NO_NAME]
        return filled[:: len(filled) // 1000 + 1]

    def labels(self) -> list[str]:
        """Give the cells as classes or groups, or "" for none. Spreadsheets write 1 as 1.0."""
        spelled = {c: re.sub(r"^(-?\d+)[.,]0$", r"\1", c) for c in set(self.cells) - NO_NAME}
        return [spelled.get(cell, "") for cell in self.cells]

    def mostly(self, pattern: str | re.Pattern[str], share: float = 0.5) -> bool:
        """Tell whether at least this share of the values starts with the pattern."""
        values = [value for value in self.values if value not in NO_NUMBER]
        return sum(map(bool, map(re.compile(pattern).match, values))) >= max(share * len(values), 1)

    def holds_numbers(self) -> bool:
        return self.mostly(r"(?i)[-−+(<>$€£'.,]*\s*(\d|inf(inity)?$)")

    def is_whole(self) -> bool:
        return self.mostly(r"\d+(\.0)?$", 0.9)

    def counts_rows(self) -> bool:
        return any(all(c == str(i) for i, c in enumerate(self.cells[:10], n)) for n in (0, 1))

    def varies(self) -> bool:
        return len(set(self.values)) > 1

    def repeats(self) -> bool:
        return len(set(self.values)) <= 0.75 * len(self.values)

    def could_name_genes(self) -> bool:
        """Rule out measurements, row numbers and descriptions, unless the header is sure."""
        if self.key in SURE_GENE_HEADERS:
            return True
        if self.is_whole():
            return self.key in ("", "id", "accession") and not self.counts_rows()
        return not self.mostly(r"[-−+\d.,eE]+$|.* ")


@dataclass
class Table:
    """The columns that have no role yet, and the line on which each row stood."""

    free: list[Column]
    lines: Sequence[int]
    header: Sequence[str]  # empty if there is none
    choices: Choices
    report: Report

    def named(self, name: str) -> list[Column]:
        """Give the columns that a user means: by header, as "heat*", or as "column3"."""
        exact = [c for c in self.free if c.title == name or fnmatchcase(c.title, name)]
        loose = [c for c in self.free if simplified(name) in (c.key or None, f"column{c.place}")]
        if not (exact or loose):
            titles = some((column.title for column in self.free), 200)
            raise InputError(f"No column is headed {name!r}. There are {titles}.")
        return exact or loose

    def unchosen(self) -> list[Column]:
        chosen = {simplified(name) for name in self.choices.values() if name}
        return [c for c in self.free if not chosen & {c.key, f"column{c.place}"}]

    def find(self, role: str, guess: Clue | None = None) -> list[Column]:
        """Give the chosen column, or else those with the best header, or those `guess` admits."""
        if chosen := self.choices.get(role):
            return self.named(chosen)
        free = self.unchosen()
        headed = ([column for column in free if column.key == key] for key in HEADERS.get(role, ()))
        return next(filter(None, headed), None) or [c for c in free if guess and guess(c)]

    def gene_names(self) -> list[Column]:
        """Give the columns whose header and content both name genes, the best first."""
        free = self.unchosen()
        headed = [column for key in HEADERS["gene"] for column in free if column.key == key]
        named = [column for column in headed if column.values and column.could_name_genes()]
        # DAVID and Bioconductor put a description under "gene name".
        return narrowed(named, lambda c: c.key != "genename" or not c.mostly(".* ", 0.1))

    def take(self, role: str, columns: Iterable[Column]) -> list[Column]:
        taken = list(columns)
        self.free = [column for column in self.free if column not in taken]
        self.report.taken[_SHOWN.get(role, role)] += [column.title for column in taken]
        return taken

    def one(self, role: str, found: list[Column], advice: str = "") -> Column:
        """Take the only column that was found, or say how to choose."""
        if len(found) == 1:
            return self.take(role, found)[0]
        message = f"Cannot tell which column holds the {_SHOWN.get(role, role)}"
        if candidates := found or self.free:
            shown = (f"{c.title} ({some(c.values, 16)})" for c in candidates)
            first, keys = candidates[0], [column.key for column in self.free]
            is_plain = first.title.isidentifier() and keys.count(first.key) == 1
            example = option(f"{role}_column", first.title if is_plain else f"column{first.place}")
            message += f", among {some(shown, 300)}. Choose one, as in {example}"
        raise InputError(f"{message}.{advice}")

    def leave_out(self, reason: str, clue: Clue = bool) -> None:
        for column in list(filter(clue, self.free)):
            self.free.remove(column)
            self.report.left_out[reason].append(column.title)


def narrowed(columns: list[Column], *clues: Clue) -> list[Column]:
    """Let each clue in turn keep the columns that it fits, unless it fits none."""
    for clue in clues:
        columns = list(filter(clue, columns)) or columns
    return columns
