"""`gotutor reproduce`: run a paper's study, on the course's data or on the user's files."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from gotutor.cli import reading
from gotutor.cli.reporting import OUT_OPTIONS, STUDY_OPTIONS, write
from gotutor.resources import bundled
lazy from gotutor import load_alu, load_ecoli, load_splice, load_yeast
lazy from gotutor.io.bundled import annotations_for
lazy from gotutor.reports import folder, page
lazy from gotutor.reports.findings import Findings
lazy from gotutor.reports.shen_zhang import findings as gene_findings
lazy from gotutor.reports.yuan import findings as dna_findings
lazy from gotutor.studies import shen_zhang as gene_study
lazy from gotutor.studies import yuan as dna_study

GENE_FILES = ("ecoli.csv", "ecoli-annotations.tsv", "yeast.csv", "sgd.gaf.gz")
SEQUENCE_FILES = ("splice.csv", "alu.fasta")


@click.group(context_settings={"show_default": True})
def reproduce() -> None:
    """Run a paper's study, and write its tables, figures and report."""


def _study_options(repeats: int) -> list[click.Parameter]:
    how_often = click.Option(["--repeats"], type=click.IntRange(1, 1000), default=repeats)
    return [*OUT_OPTIONS, how_often, *STUDY_OPTIONS, *reading.TABLE_OPTIONS]


@reproduce.command("shen-zhang", params=_study_options(repeats=20) + reading.GENE_OPTIONS)
@click.option("--k", multiple=True, type=int, help="Use this k, not 1, 3 ... 13. Can be repeated.")
def shen_zhang(
    out: Path,
    overwrite: bool,
    repeats: int,
    seed: int,
    jobs: int,
    method: tuple[str, ...],
    random_splits: bool,
    min_class_size: int | None,
    k: tuple[int, ...],
    genes: Path | None,
    **options: Any,
) -> None:
    """Nearest neighbours under a metric learned from GO (Shen and Zhang 2013)."""
    annotations = options["annotations"]
    if genes is None:
        reading.refuse_without("--genes", *(name for name in options if name != "aspect"))
        files = [bundled("data") / name for name in GENE_FILES]
    else:
        annotations = annotations or annotations_for(reading.genes_from(genes, options))
        if annotations is None:
            raise click.UsageError("--genes needs --annotations, except for yeast or E. coli.")
        files = [genes, annotations, *options["labels"]]
    files.append(options["ontology"] or bundled("data") / "go-basic.obo.gz")

    def read() -> Sequence[Any]:
        if genes is None:
            return [load_ecoli(options["aspect"]), load_yeast(options["aspect"])]
        return [reading.annotated_genes(genes, annotations, options)]

    def study(datasets: Sequence[Any]) -> Findings:
        for data in datasets:
            reading.refuse_small_classes(data, gene_study.N_FOLDS)
        methods = method or gene_study.METHODS + gene_study.CONTROLS
        plan = methods, k or gene_study.KS, repeats, seed, jobs
        at_random = random_splits or genes is None
        folds = gene_study.run(datasets, *plan, progress=True, random_splits=at_random, full=True)
        return gene_findings(datasets, folds, genes is None, at_random)

    _report(read, study, files, out, overwrite, min_class_size)


@reproduce.command(params=_study_options(repeats=10) + reading.SEQUENCE_OPTIONS)
@click.option(
    "--fraction",
    multiple=True,
    type=float,
    help="Train on this fraction, not 0.1, 0.2 ... 0.9. Can be repeated.",
)
def yuan(
    out: Path,
    overwrite: bool,
    repeats: int,
    seed: int,
    jobs: int,
    method: tuple[str, ...],
    random_splits: bool,
    min_class_size: int | None,
    fraction: tuple[float, ...],
    sequences: tuple[Path, ...],
    more: tuple[Path, ...],
    keep: int,
    **columns: Any,
) -> None:
    """Trees, SVMs, the SVM bank and string kernels on DNA (Yuan et al. 2003)."""
    if not sequences:
        if more:
            raise click.UsageError(f"Put --sequences before {more[0]}.")
        reading.refuse_without("--sequences", *columns)
    files = [*sequences, *more] or [bundled("data") / name for name in SEQUENCE_FILES]

    def read() -> Sequence[Any]:
        if not sequences:
            return [load_splice(), load_alu(seed, keep)]
        return [reading.sequences_from(files, keep, seed, **columns)]

    def study(datasets: Sequence[Any]) -> Findings:
        for data in datasets:
            reading.refuse_small_classes(data, 2)
        plan = method or dna_study.METHODS, fraction or dna_study.FRACTIONS, repeats, seed, jobs
        at_random = random_splits or not sequences
        results = dna_study.run(datasets, *plan, progress=True, random_splits=at_random, full=True)
        return dna_findings(datasets, results, not sequences, at_random)

    _report(read, study, files, out, overwrite, min_class_size)


def _report(
    read: Callable[[], Sequence[Any]],
    study: Callable[[Sequence[Any]], Findings],
    files: list[Path],
    out: Path,
    overwrite: bool,
    min_class_size: int | None,
) -> None:
    folder.check_free(out, overwrite, files)
    datasets = [data.without_small_classes(min_class_size or 0) for data in read()]
    inputs = page.checksums(files)  # now, since a file may change during a long run
    for data in datasets:
        click.echo(f"{data}\n")
    write(study(datasets), inputs, out, overwrite)
