import numpy as np
import pandas as pd
import pytest
from Bio.Seq import reverse_complement
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gotutor import InputError, KmerSVM, SequenceSet, folds, load_promoters, load_yeast, read_genes
from gotutor.studies import prediction
from gotutor.studies.baselines import Neighbours
from gotutor.studies.candidates import BOTH_STRANDS
from gotutor.studies.prediction import CHOSEN, predict
from tests.dna.test_copies import random_dna

WORDS = [BOTH_STRANDS, "k-mer SVM"]


def noisy_genes(signal, n=120):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 3)), [f"g{i}" for i in range(n)], list("xyz"))
    table["x"] += signal * (np.arange(n) % 2)
    return read_genes(table.assign(label=["a", "b"] * (n // 2)).rename_axis("gene"))


def test_the_nested_estimate_is_scikit_learns():
    genes, ks = noisy_genes(1), [1, 3, 7, 15]
    X, y = genes.features.to_numpy(), genes.labels.to_numpy()
    methods = {f"k = {k}": KNeighborsClassifier(k) for k in ks}
    scores = predict(genes, genes.features[:1], methods, repeats=1).scores
    splits, fold, expected = folds(y, repeats=1), np.zeros(len(y), int), []
    for number, (_, test) in enumerate(splits):
        fold[test] = number
    for train, test in splits:
        grid, inner = {"n_neighbors": ks}, PredefinedSplit(fold[train])
        search = GridSearchCV(KNeighborsClassifier(), grid, scoring="balanced_accuracy", cv=inner)
        expected += list(cross_val_score(search, X, y, cv=[(train, test)]))
    nested = scores[scores["method"] == CHOSEN]
    assert nested["balanced_accuracy"].tolist() == pytest.approx(expected)


def test_with_ample_rows_one_inner_fold_makes_the_choice(monkeypatch):
    monkeypatch.setattr(prediction, "AMPLE_ROWS", 100)
    genes = noisy_genes(6)
    result = predict(genes, genes.features[:1], {"Guess": DummyClassifier(), "kNN": Neighbours()})
    nested = result.scores[result.scores["method"] == CHOSEN]
    assert nested["split"].tolist() == list(range(8)) and nested["accuracy"].min() > 0.9


def test_the_luckiest_of_many_guessers_is_not_believed():
    genes = noisy_genes(0)
    guessers = {str(i): DummyClassifier(strategy="uniform", random_state=i) for i in range(20)}
    result = predict(genes, genes.features[:1], guessers, repeats=1)
    means = result.scores.groupby("method")["accuracy"].mean()
    assert means[result.method] == means[list(guessers)].max() > means[CHOSEN] + 0.04


def with_motif(motif, other):
    plain = random_dna(60, 40)
    sequences = [s + motif for s in plain[:30]] + [s + other for s in plain[30:]]
    return SequenceSet(pd.Series(sequences), pd.Series(["site"] * 30 + ["none"] * 30), "motifs")


def test_both_strands_are_read_where_that_does_as_well():
    data = with_motif("GGATCGTTAGCA", "TTTGACCACACG")
    result = predict(data, map(reverse_complement, data.sequences), WORDS[::-1], repeats=1)
    assert result.method == BOTH_STRANDS
    assert result.table["predicted"].tolist() == data.labels.tolist()


def test_one_strand_is_read_where_direction_tells_the_class():
    data = with_motif("GGATCGTTAGCA", reverse_complement("GGATCGTTAGCA"))
    assert predict(data, data.sequences[:1], WORDS, repeats=1).method == "k-mer SVM"


@pytest.mark.parametrize("method", ["Bank", "Boosting", "Weight matrix", "Length alone", *WORDS])
def test_the_table_holds_what_the_final_model_says(method):
    data = load_promoters()
    result = predict(data, data.sequences[::9].str.lower(), method, repeats=1)
    assert result.table["id"].tolist() == list(range(0, 106, 9))
    assert result.table["predicted"].tolist() == list(result.model.predict(data.sequences[::9]))
    assert result.table["score"].ge(0).all()


def test_a_long_record_is_scored_only_by_a_method_that_reads_it_all():
    data, new = load_promoters(), random_dna(1, 500) + random_dna(1, 60)
    by_place = predict(data, new, "Weight matrix", repeats=1).table
    assert by_place["predicted"].isna().tolist() == [True, False]
    assert "gotutor scan" in by_place["note"][0] and "Longer" in by_place["note"][1]
    assert predict(data, new, {"Mine": KmerSVM(4)}, repeats=1).table["score"].notna().all()


def test_new_genes_are_matched_by_column_and_filled_from_the_training_rows():
    genes = load_yeast()
    new = genes.features.iloc[[0, 40, 150, 1], ::-1].copy()
    new.iloc[2, :5], new.iloc[3, :70] = np.nan, np.nan
    table = predict(genes, new, "Euclidean", repeats=1).table
    assert table["predicted"][:3].tolist() == genes.labels.iloc[[0, 40, 150]].tolist()
    assert "mean" in table["note"][2] and "most of its cells" in table["note"][3]


def test_the_shares_of_votes_are_scikit_learns():
    genes = noisy_genes(1)
    X, y = genes.features.to_numpy(), genes.labels.to_numpy()
    ours, theirs = (model.fit(X[:90], y[:90]) for model in (Neighbours(), KNeighborsClassifier()))
    assert ours.predict_proba(X[90:]) == pytest.approx(theirs.predict_proba(X[90:]))


@pytest.mark.parametrize(
    ("data", "new", "method", "message"),
    [
        (load_promoters, None, None, "as a file or a list"),
        (load_promoters, [], None, "no sequence"),
        (load_promoters, ["ACGT"], "Semantic", "is not one of"),
        (load_yeast, None, None, "Every gene of Yeast has a class"),
        (load_yeast, pd.DataFrame({"x": [1]}), None, "lack the columns"),
        (lambda: noisy_genes(1), pd.DataFrame([[1] * 3], columns=[*"xyz"]), "Semantic", "GO"),
        (list, None, None, "read_genes or read_sequences"),
    ],
)
def test_bad_input_is_named(data, new, method, message):
    with pytest.raises(InputError, match=message):
        predict(data(), new, method)


def test_no_usable_record_is_no_error():
    table = predict(load_promoters(), ["NNNN", "AC"], "Weight matrix", repeats=1).table
    assert table["predicted"].isna().all() and table["note"].str.startswith("Not scored").all()


def test_the_note_on_an_odd_sequence_does_not_depend_on_its_name():
    new = {"my protein": "MEEPQSDPSVEPPLSQETF", "it has 2": "ACGT!", "a": "ACGT", "b": "GGCA"}
    notes = predict(load_promoters(), new, "Weight matrix", repeats=1).table["note"].tolist()
    assert notes[:2] == ["Not scored: it looks like a protein", "Not scored: it has '!' at base 5"]
