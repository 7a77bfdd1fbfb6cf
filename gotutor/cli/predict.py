"""`gotutor predict`: give new sequences, or the unclassified genes of a table, a class."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from gotutor.cli import reading
from gotutor.cli.reporting import OUT_OPTIONS, STUDY_OPTIONS, write
lazy from gotutor.io.bundled import annotations_for
lazy from gotutor.io.datasets import GeneSet, SequenceSet
lazy from gotutor.reports import folder, page
lazy from gotutor.reports.prediction import findings
lazy from gotutor.studies import prediction

_OWN_OPTIONS = [
    click.Option(
        ["--new"], type=reading.FILE, help="The sequences to classify: FASTA, GenBank or EMBL."
    ),
    click.Option(
        ["--repeats"], type=click.IntRange(1, 100), help="By default 2, and 1 above 1,000 rows."
    ),
]
_READING = [*reading.SEQUENCE_OPTIONS, *reading.GENE_OPTIONS, *reading.TABLE_OPTIONS]


@click.command(
    params=[*OUT_OPTIONS, *_OWN_OPTIONS, *STUDY_OPTIONS, *_READING],
    context_settings={"show_default": True},
)
def predict(
    out: Path,
    overwrite: bool,
    method: tuple[str, ...],
    jobs: int,
    min_class_size: int | None,
    new: Path | None,
    sequences: tuple[Path, ...],
    more: tuple[Path, ...],
    genes: Path | None,
    keep: int,
    sequence_column: str | None,
    **options: Any,
) -> None:
    """Classify new sequences or genes, and report how often that is right.

    \b
    gotutor predict --sequences exons.fasta introns.fasta --new new.fasta --out DIR
    gotutor predict --genes table.csv --out DIR    (for the rows with no class)
    """
    settings = {name: options.pop(name) for name in ("repeats", "seed", "random_splits")}
    data: GeneSet | SequenceSet
    if genes and not sequences and not more:
        reading.refuse_without("--sequences", "new", "keep", "sequence_column")
        data, files = _genes(genes, options)
    elif sequences and new and not genes:
        columns = {name: options.pop(name) for name in ("class_column", "group_column")}
        reading.refuse_without("--genes", *options)
        known, files = [*sequences, *more], [*sequences, *more, new]
        data = reading.sequences_from(
            known, keep, settings["seed"], sequence_column=sequence_column, **columns
        )
    else:
        raise click.UsageError("Give either --sequences FILE... --new FILE, or --genes FILE.")
    folder.check_free(out, overwrite, files)
    inputs, data = page.checksums(files), data.without_small_classes(min_class_size or 0)
    click.echo(f"{data}\n")
    reading.refuse_small_classes(data, prediction.N_FOLDS)
    result = prediction.predict(data, new, method, n_jobs=jobs, progress=True, **settings)
    write(findings(result), inputs, out, overwrite, unused="keep" if genes else "aspect")


def _genes(path: Path, options: dict[str, Any]) -> tuple[GeneSet, list[Path]]:
    """Read every gene, with what terms it has: one with none is still worth training on."""
    genes, files = reading.genes_from(path, options), [path, *options["labels"]]
    if not (annotations := options["annotations"] or annotations_for(genes)):
        reading.refuse_without("--annotations", *reading.ABOUT_ANNOTATIONS)
        return genes, files
    joined = reading.annotated_genes(path, annotations, options)
    terms = genes.annotations.copy()
    terms.update(joined.annotations)
    genes.report.taken["annotations"].append(f"{annotations.name}, for {len(joined):,} genes")
    files += filter(None, [annotations, options["ontology"]])
    return replace(genes, annotations=terms), files
