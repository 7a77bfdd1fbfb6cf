"""Which current GO terms each gene has, and by which names the gene is known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from sys import intern

lazy from goatools.anno.eco2group import ECO2GRP

from gotutor.arguments import check_choice
from gotutor.errors import InputError
from gotutor.go.ontology import ASPECTS, Gene, Ontology, Term
from gotutor.io import limits
from gotutor.io.files import PathLike, Source, reading
from gotutor.io.obo import as_ontology
from gotutor.io.pairs import read_pairs
from gotutor.io.summary import Report, Summarised, option

EXPERIMENTAL = frozenset(
    {"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"}
)
_NOT = re.compile(r"(^|\|)\s*(NOT|TRUE)($|[| _])", re.IGNORECASE)  # TRUE under "negation"

Codes = str | Iterable[str]


class Annotations(Summarised, Mapping[Gene, frozenset[Term]]):
    """A read-only mapping from gene to current GO terms, with a `report` of what was left out.

    A gene goes by its symbol, or by its database id where two genes share a symbol. Any other
    name that fits only that gene looks it up too.

    >>> from gotutor.io.bundled import yeast_annotations
    >>> yeast_annotations().genes_named("YEL009C")
    ['GCN4']
    >>> yeast_annotations()["YEL009C"] == yeast_annotations()["GCN4"]
    True
    """

    def __init__(
        self,
        terms: Mapping[str, set[Term]],
        names: Mapping[str, tuple[str, set[str]]],
        ontology: Ontology,
        aspect: str | None,
        report: Report,
    ) -> None:
        self.ontology, self.aspect, self.report = ontology, aspect, report
        uses = Counter(symbol for symbol, _ in names.values())
        self._terms: dict[Gene, frozenset[Term]] = {}
        # An official name outranks a synonym, and the exact spelling outranks another case.
        self._ranks: list[dict[str, set[Gene]]] = [defaultdict(set) for _ in range(4)]
        for gene_id, (symbol, synonyms) in names.items():
            is_own = uses[symbol] == 1 and symbol not in names
            gene = symbol if is_own else gene_id
            if gene_id in terms:
                self._terms[gene] = frozenset(terms[gene_id])
            official = {gene_id, gene_id.partition(":")[2], symbol}
            for rank, known_as in (0, official), (2, "|".join(synonyms).split("|")):
                for name in filter(None, map(str.strip, known_as)):
                    self._ranks[rank][name].add(gene)
                    self._ranks[rank + 1][name.casefold()].add(gene)

    def genes_named(self, name: str) -> list[Gene]:
        """Give the genes that a symbol, database id or synonym fits best, with terms or not."""
        for genes, spelling in zip(self._ranks, [name, name.casefold()] * 2, strict=True):
            if spelling in genes:
                return sorted(genes[spelling])
        return []

    def summary(self) -> list[tuple[str, str]]:
        """Give sizes and what was left out, as (heading, text) pairs."""
        pairs = sum(map(len, self.values()))
        terms = len(frozenset().union(*self.values()))
        size = f"{len(self):,} genes, {terms:,} terms, {pairs:,} distinct pairs"
        return [("Annotations", size), *self.report.rows()]

    def __getitem__(self, gene: Gene) -> frozenset[Term]:
        genes = [gene] if gene in self._terms else self.genes_named(str(gene))
        return self._terms[genes[0] if len(genes) == 1 else gene]

    def __iter__(self) -> Iterator[Gene]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)


def read_annotations(
    path: Source,
    ontology: PathLike | Ontology | None = None,
    aspect: str | None = "BP",
    *,
    evidence: Codes | None = None,
    exclude_evidence: Codes = (),
    id_column: str | None = None,
    term_column: str | None = None,
) -> Annotations:
    """Read a GAF file, or a table of genes and GO ids.

    `aspect` is "BP", "MF", "CC", or None for all three. `evidence` keeps only the given codes,
    and `exclude_evidence` drops them. NOT rows and root terms are left out; a merged id, or an
    obsolete one with one replacement, becomes the current term.

    >>> from gotutor.resources import bundled
    >>> sorted(read_annotations(bundled("data") / "ecoli-annotations.tsv")["aceA"])
    ['GO:0006097', 'GO:0006099', 'GO:0008152', 'GO:0019752']
    """
    check_choice("aspect", aspect or "BP", ASPECTS)
    wanted, unwanted = None if evidence is None else _codes(evidence), _codes(exclude_evidence)
    filters = wanted is not None or bool(unwanted)
    passes = cache(lambda cell: _passes(cell, wanted, unwanted))
    ontology, report = as_ontology(ontology), Report()
    judge = cache(lambda term, qualifier: _judge(term, qualifier, ontology, aspect))
    terms: dict[str, set[Term]] = defaultdict(set)
    names: dict[str, tuple[str, set[str]]] = {}
    with reading(path) as text:
        limits.ANNOTATIONS.check(text.count("GO:"))
        pairs = read_pairs(text, {"id": id_column, "term": term_column}, filters, report)
        for count, ((gene, symbol, synonyms), given, qualifier, code) in enumerate(pairs, start=1):
            limits.ANNOTATIONS.check(count)
            # Every gene's names count, or a gene without terms would pass for its namesake.
            names.setdefault(gene, (symbol, set()))[1].add(synonyms)
            term, fault = judge(given, qualifier)
            if fault:
                report.left_out[f"annotations {fault}"].append(intern(given))
            elif filters and not passes(code):
                report.left_out["annotations with other evidence"].append(intern(code))
            else:
                terms[gene].add(term)
                if term != given:
                    report.changed["annotations moved to the current term"].append(given)
        if not terms:
            raise InputError(f"No usable annotation is left.\n{report}{advice(report, ontology)}")
    _drop_listed_ancestors(terms, ontology, report)
    report.left_out = defaultdict(list, sorted(report.left_out.items()))
    return Annotations(terms, names, ontology, aspect, report)


def advice(report: Report, ontology: Ontology) -> str:
    """Name the aspect of most of the annotations that were left out for theirs."""
    outside = (terms for why, terms in report.left_out.items() if "outside the aspect" in why)
    spaces = Counter(ontology.namespaces[_current(t, ontology)] for ts in outside for t in ts)
    best = max(ASPECTS, key=lambda aspect: spaces[ASPECTS[aspect]])
    return f"\nFor the terms of another aspect, use {option('aspect', best)}." * bool(spaces)


def _judge(term: Term, qualifier: str, ontology: Ontology, aspect: str | None) -> tuple[Term, str]:
    """Give the current term, and any reason to leave it out."""
    term = _current(term, ontology)
    if _NOT.search(qualifier):
        return term, "that say NOT"
    if term in ontology.obsolete:
        return term, "to an obsolete term with no single replacement"
    if term not in ontology.parents:
        newer = option("ontology", "go-basic.obo")
        return term, f"to a term that the ontology lacks; download a newer one for {newer}"
    if aspect and ontology.namespaces[term] != ASPECTS[aspect]:
        return term, f"outside the aspect {aspect}"
    return term, "" if ontology.parents[term] else "to a root term"


def _passes(cell: str, wanted: set[str] | None, unwanted: set[str]) -> bool:
    named = re.findall(r"[\w:]+", cell.upper().replace("ECO_", "ECO:"))
    codes = {ECO2GRP.get(code, code) for code in named} or {""}
    if wanted is None:  # a short cell holds no code, or a retired one such as NR
        wanted = codes if len(cell) <= 3 else set(ECO2GRP.values())
    return bool(codes & (wanted - unwanted))


def _codes(codes: Codes) -> set[str]:
    listed = codes.replace(",", " ").split() if isinstance(codes, str) else codes
    for code in (chosen := {str(code).upper() for code in listed}):
        check_choice("An evidence code", code, sorted(set(ECO2GRP.values())))
    return chosen


def _drop_listed_ancestors(terms: dict[str, set[Term]], ontology: Ontology, report: Report) -> None:
    """Keep only the most specific terms, where a file lists every ancestor beside them.

    Otherwise all genes share some general term. Curators list a term's parent now and then, and
    such a file nearly always: not always, as it may come from another release.
    """
    above = {
        term: {parent for _, parent in ontology.parents[term] if ontology.parents[parent]}
        for term in set().union(*terms.values())
    }
    listed = [bool(above[t] & own) for own in terms.values() for t in own if above[t]]
    least = 1 if "annotations to a root term" in report.left_out else 10  # a few may be chance
    if sum(listed) >= max(0.9 * len(listed), least):
        ancestors = cache(ontology.ancestors)
        for own in terms.values():
            general = own & set().union(*map(ancestors, own))
            report.left_out["annotations to an ancestor of another term"] += sorted(general)
            own -= general


def _current(term: Term, ontology: Ontology) -> Term:
    """Follow merges and single replacements as far as they lead."""
    passed = set()
    while term not in ontology.parents and term not in passed:
        passed.add(term)
        replacements = ontology.obsolete.get(term, ())
        term = replacements[0] if len(replacements) == 1 else ontology.alt_ids.get(term, term)
    return term
