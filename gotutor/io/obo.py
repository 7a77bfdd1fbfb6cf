"""Read an ontology in OBO format, through goatools."""

import gc
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

lazy from goatools.obo_parser import OBOReader

from gotutor.errors import InputError
from gotutor.go.ontology import RELATIONS, Edge, Ontology, Term
from gotutor.io import limits
from gotutor.io.files import PathLike, plain_file, reading
from gotutor.resources import bundled

# The lines that we use, less their trailing comments. The rest is four fifths of the file.
_WANTED = re.compile(
    r"\n[ \t]*(\[\w+\]|(?:name|data-version):(?:[^\n!\\]+|\\.)*"
    r"|relationship:[ \t]*(?:part_of|BFO:0000050)[ \t]+[^\s!{]+"
    r"|(?:id|is_a|namespace|alt_id|is_obsolete|replaced_by|default-namespace):[ \t]*[^\s!{]+)"
)
_NAME_MARKUP = re.compile(r"\\(.)| \{[^{}]*=[^{}]*\}$")  # an escape, or trailing modifiers


def read_ontology(path: PathLike) -> Ontology:
    """Read an OBO file, keeping the is_a and part_of edges that stay within a namespace.

    The full go.obo therefore gives the same graph as go-basic.obo.

    >>> read_ontology(bundled("data") / "go-basic.obo.gz").names["GO:0005739"]
    'mitochondrion'
    """
    with reading(path) as text, _collector_paused():
        limits.TERMS.check(text.count("[Term]"))
        records, release = _parse(text)
        ontology, last = _link(records, release), records[-1]
        is_unfinished = not (text.endswith("\n") and last.name)
        has_child = (term == last.id for edges in ontology.parents.values() for _, term in edges)
        if is_unfinished and ontology.parents.get(last.id) == () and not any(has_child):
            raise InputError(f"The file is cut off in the middle of {last.id}.")
        return ontology


def as_ontology(given: PathLike | Ontology | None) -> Ontology:
    if given is None:
        return load_ontology()
    return given if isinstance(given, Ontology) else read_ontology(given)


@cache
def load_ontology() -> Ontology:
    """Give the course's Gene Ontology, which is read only once.

    >>> load_ontology()
    <Ontology of 43,648 current terms, release 2022-05-16>
    """
    return read_ontology(bundled("data") / "go-basic.obo.gz")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Spare Python its searches of a growing graph for garbage: a quarter of the reading time."""
    resume = gc.enable if gc.isenabled() else gc.disable
    gc.disable()
    try:
        yield
    finally:
        resume()


def _parse(text: str) -> tuple[list[Any], str]:
    # goatools needs exactly one space after a tag, and a blank line to end a stanza.
    lines = (line.replace(":", ": ", 1).split() for line in _WANTED.findall("\n" + text))
    text = "\n".join(map(" ".join, lines)).replace("\n[", "\n\n[") + "\n"
    text = text.replace("\nrelationship: BFO:0000050 ", "\nrelationship: part_of ")  # its formal id
    # It keeps every relationship, but only the last replaced_by.
    with plain_file(text.replace("\nreplaced_by: ", "\nrelationship: replaced_by ")) as path:
        reader = OBOReader(path, {"relationship"})
        try:
            records = [record for record in reader if record.id]
        except AssertionError:
            raise InputError("A stanza has two ids or names. Is a [Term] line missing?") from None
    if not records:
        raise InputError("There is no [Term] in it. Is it an OBO file, such as go-basic.obo?")
    return records, (reader.data_version or "").removeprefix("releases/")


def _link(records: list[Any], release: str) -> Ontology:
    names: dict[Term, str] = {}
    spaces: dict[Term, str] = {}
    links: dict[Term, list[Edge]] = defaultdict(list)
    for record in records:  # a term may lack a name, and may be spread over several stanzas
        if record.name or record.id not in names:
            names[record.id] = _NAME_MARKUP.sub(r"\1", record.name) or record.id
        if record.namespace != "default" or record.id not in spaces:
            spaces[record.id] = record.namespace
        for relation, terms in [("is_a", record._parents), *record.relationship.items()]:
            links[record.id] += [(relation, term) for term in terms]
    alt_ids = {alt: record.id for record in records for alt in sorted(record.alt_ids)}
    obsolete = {
        record.id: tuple(sorted(term for how, term in links[record.id] if how == "replaced_by"))
        for record in records
        if record.is_obsolete
    }
    spaces = {term: space for term, space in spaces.items() if term not in obsolete}
    parents = {}
    for term, space in spaces.items():  # an undefined parent stays, for Ontology to refuse
        edges = {e for e in links[term] if e[0] in RELATIONS and spaces.get(e[1], space) == space}
        parents[term] = tuple(sorted(edges))
    return Ontology(parents, names, spaces, alt_ids, obsolete, release)
