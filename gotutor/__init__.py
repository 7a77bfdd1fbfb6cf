"""The library behind the gotutor course. Names load on first use, so commands start fast."""

lazy from gotutor.classify.bagging import bagged_trees
lazy from gotutor.classify.bank import SVMBank
lazy from gotutor.classify.boosting import AdaBoostM1, reweight
lazy from gotutor.classify.c45 import C45Classifier
lazy from gotutor.classify.corruption import corrupt
lazy from gotutor.classify.gain import column_scores
lazy from gotutor.classify.matrix import WeightMatrix
lazy from gotutor.classify.pruning import estimated_errors
lazy from gotutor.classify.scanner import Scanner
lazy from gotutor.classify.strings import KmerSVM, WeightedDegreeSVM
lazy from gotutor.classify.svm import CodedSVM
lazy from gotutor.classify.vote import weighted_vote
lazy from gotutor.dna.align import aligned
lazy from gotutor.dna.codings import CODINGS, ONE_HOT, TWO_BIT, encode, opposite_of_a
lazy from gotutor.dna.columns import OneHotDNA
lazy from gotutor.dna.decoys import shuffled
lazy from gotutor.dna.hamming import hamming, hamming_matrix
lazy from gotutor.dna.symbols import symbol_table
lazy from gotutor.errors import InputError
lazy from gotutor.exercises.checking import check
lazy from gotutor.exercises.quizzes import quiz
lazy from gotutor.go.genes import gene_similarity, semantic_distance
lazy from gotutor.go.ontology import Ontology
lazy from gotutor.go.terms import term_similarity
lazy from gotutor.go.wang import s_values
lazy from gotutor.io.annotations import EXPERIMENTAL, read_annotations
lazy from gotutor.io.bundled import (
    DATA,
    annotations_for,
    load_alu,
    load_ecoli,
    load_ecoli_expression,
    load_human_regions,
    load_ontology,
    load_promoters,
    load_splice,
    load_yeast,
    unpacked,
)
lazy from gotutor.io.datasets import GeneSet, SequenceSet
lazy from gotutor.io.features import read_features
lazy from gotutor.io.genes import read_genes
lazy from gotutor.io.obo import read_ontology
lazy from gotutor.io.records import read_records
lazy from gotutor.io.sequences import read_sequences
lazy from gotutor.metric.loss import PairLoss, optimum, positive_factor
lazy from gotutor.metric.neighbours import accuracy_by_k, predict_by_k
lazy from gotutor.metric.semantic import SemanticMetric
lazy from gotutor.metric.xing import XingMetric
lazy from gotutor.plots.display import panels, show
lazy from gotutor.reports.prediction import write_report
lazy from gotutor.reports.verdicts import verdict_table
lazy from gotutor.studies.agreement import closest_agreement
lazy from gotutor.studies.baselines import Neighbours
lazy from gotutor.studies.candidates import candidates
lazy from gotutor.studies.comparison import compare
lazy from gotutor.studies.enrichment import enrichment
lazy from gotutor.studies.families import families, family_folds, grouped_by_family
lazy from gotutor.studies.intervals import corrected_interval, paired_gains
lazy from gotutor.studies.prediction import predict
lazy from gotutor.studies.published import YUAN_TABLE_3
lazy from gotutor.studies.scanners import load_scanner, train_scanner
lazy from gotutor.studies.scanning import overlaps, scan
lazy from gotutor.studies.scores import class_scores, confusion_matrix, gain, summary
lazy from gotutor.studies.shen_zhang import with_noise
lazy from gotutor.studies.splits import folds, holdout
