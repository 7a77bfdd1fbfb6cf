import gc

import pytest

from gotutor import InputError, read_ontology
from tests.io.samples import (
    DIVISION,
    GROWTH,
    MERGED,
    NUCLEUS,
    OBO,
    REPAIR,
    REPLACED,
    RETIRED,
    ROOT,
    SPLIT,
    obo,
    stanza,
)


def test_edges_merges_and_every_replacement_are_read(tiny):
    assert tiny.parents[REPAIR] == (("is_a", ROOT), ("part_of", GROWTH))
    assert tiny.alt_ids == {MERGED: GROWTH}
    replacements = [tiny.obsolete[term] for term in (REPLACED, SPLIT, RETIRED)]
    assert replacements == [(REPAIR,), (GROWTH, REPAIR), ()]
    assert tiny.release == "2020-01-01"


def test_the_full_ontology_gives_the_basic_graph(save, tiny):
    more = (
        f"relationship: has_part {DIVISION}\nrelationship: regulates {REPAIR}\n"
        f"relationship: part_of {NUCLEUS} ! another namespace\nintersection_of: part_of {REPAIR}\n"
    )
    full = OBO.replace("name: growth\n", "name: growth\n" + more)
    full += "\n[Typedef]\nid: part_of\nname: part of\nis_a: overlaps\n"
    assert read_ontology(save(full)).parents == tiny.parents


def test_stanzas_need_no_blank_line_between_them(save, tiny):
    assert read_ontology(save(OBO.replace("\n\n", "\n"))).parents == tiny.parents


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            obo(stanza("A", "a", "is_a: B"), stanza("B", "b", "relationship: part_of A")),
            "cycle: (A -> B|B -> A)",
        ),
        (
            OBO[: OBO.index(f"[Term]\nid: {ROOT}")],
            f"{ROOT} is obsolete or not among the terms.*cut off",
        ),
        (OBO + "\n[Term]\nid: GO:00", "cut off in the middle of GO:00"),
        (OBO + "\n[Term]\nid: GO:9\nname: mito", "cut off in the middle of GO:9"),
        (OBO + "id: GO:9\n", "two ids"),
        ("gene,class\n", r"no \[Term\]"),
    ],
)
def test_a_broken_ontology_is_refused(save, text, message):
    with pytest.raises(InputError, match=rf"^go\.obo: .*{message}"):
        read_ontology(save(text, "go.obo"))
    assert gc.isenabled()


def test_what_the_specification_allows(save, tiny):
    text = OBO.replace("name: growth\n", "").replace(" ! process", '{source="x"}')
    text = text.replace("name: repair", 'name: re\\!pair {source="x"} ! a comment')
    text = text.replace(f"is_a: {GROWTH}\n", "") + f"\n[Term]\nid: {DIVISION}\nis_a: {GROWTH}\n"
    read = read_ontology(save(text + "\n[Instance]\nid: one\nname: an instance\n"))
    assert read.parents == tiny.parents
    assert read.names == {**tiny.names, GROWTH: GROWTH, REPAIR: "re!pair"}
