"""`logitlab fit` with categories, counts, trials and chosen terms."""

import json
import shlex
from pathlib import Path

import pytest

from logitlab.cli import main
from tests import exercises
from tests.kinds_of_table import DOSES, FREQUENCIES

ADMISSIONS = exercises.admissions()
FORMAT_2 = Path(__file__).parents[1] / "experiment" / "fixtures" / "format-2-text-feature.logitlab"


@pytest.fixture
def fit(capsys, tmp_path):
    """The JSON, or the refusal."""

    def run(table, arguments=""):
        (path := tmp_path / "table.csv").write_text(str(table), "utf-8")
        status = main(
            ["fit", str(table if isinstance(table, Path) else path), *shlex.split(arguments), "--json"]
        )
        out, errors = capsys.readouterr()
        return errors if status == 2 else json.loads(out)

    return run


def test_a_table_has_a_penalty_only_when_one_is_asked_for(fit):
    plain, none, by_name, by_strength = (
        fit(ADMISSIONS, options)["coef"] for options in ("", "--penalty none", "--penalty l2", "--C 1")
    )
    assert plain == none != by_name == by_strength


def test_another_reference_is_the_same_model(fit):
    first, last = (
        fit(ADMISSIONS, f"--features gpa,rank --categorical {option} --at 3.5,2")
        for option in ("rank", "RANK=4.0")
    )
    assert first["terms"] == ["gpa", "rank[2]", "rank[3]", "rank[4]"] and first["features"] == ["gpa", "rank"]
    assert last["terms"] == ["gpa", "rank[1]", "rank[2]", "rank[3]"]
    assert last["coef"][0][1] == pytest.approx(-first["coef"][0][3])
    assert first["predictions"][0]["at"] == [3.5, "2"]
    assert last["predictions"][0]["probabilities"] == pytest.approx(first["predictions"][0]["probabilities"])


def test_terms_keep_their_order_and_name_their_features(fit):
    result = fit(ADMISSIONS, "--terms 'GPA^2, rank*gre,gpa' --categorical rank")
    assert result["features"] == ["gpa", "rank", "gre"]
    assert result["terms"] == ["gpa²", "rank[2]·gre", "rank[3]·gre", "rank[4]·gre", "gpa"]


def test_a_name_with_a_star_is_still_a_name(fit):
    assert fit(ADMISSIONS.replace("gre", "a*b"), "--terms a*b")["terms"] == ["a*b"]


def test_counts_and_trials_equal_a_row_a_case(fit):
    cells = [line.split(",") for line in FREQUENCIES.split()[1:]]
    counted = fit(FREQUENCIES), "".join(f"{dose},{y}\n" * int(count) for dose, y, count in cells)
    cells = [map(int, line.split(",")) for line in DOSES.split()[1:]]
    tried = fit(DOSES), "".join(f"{dose},1\n" * hits + f"{dose},0\n" * (n - hits) for dose, n, hits in cells)
    for (result, rows), code, count in ((counted, "counts", 8), (tried, "grouped", 6)):
        plain = fit(f"dose,y\n{rows}")
        assert (result["rows"], result["cases"]) == (count, plain["rows"]) and code in result["notices"]
        assert result["coef"][0] + [result["loss"]] == pytest.approx(plain["coef"][0] + [plain["loss"]])


def test_a_released_file_with_a_text_feature_keeps_its_numbers(fit):
    weights = [
        -0.01894166,
        0.0262518,
        0.89124901,
        -9.312e-05,
        -0.03949541,
        0.01489299,
        0.0262518,
        -0.35276089,
    ]
    assert fit(FORMAT_2)["coef"][0] == pytest.approx([*weights, 0.89124901], abs=1e-7)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--features gre --terms gpa", "needs “gpa”"),
        ("--terms gre,gpa*gre,gre*gpa", "named twice"),
        ("--terms rank^2 --categorical rank", "only repeat"),
        ("--terms gre^21", "from 1 to 20"),
        ("--terms ''", "from 1 to 2,000 terms"),
        ("--features gre --categorical rank", "not a feature"),
        ("--categorical rank=5", "no level “5”"),
        ("--categorical gpa", "can have 50"),
        ("--features gre,rank --categorical rank --at 500,7", "no level “7”"),
        ("--features gre,rank --categorical rank --at 500", "a number or a level for each"),
        ("--features gre,gpa --at 500,50%", "“500,50%” without %"),
        ("--features gre,rank --categorical rank --at 50％,2", "“50％” without %"),
        ("--counts gpa", "whole number"),
        ("--counts rank --trials gre", "not both"),
        ("--label gre --trials rank", "more than its"),
    ],
)
def test_refusals_name_the_cause(fit, options, words):
    assert words in fit(ADMISSIONS, options)


def test_repeated_options_add_up(fit):
    apart = fit(ADMISSIONS, "--categorical rank --categorical admit --terms gpa --terms rank")
    assert apart["terms"] == ["gpa", "rank[2]", "rank[3]", "rank[4]"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--categorical admit=1", "--classes"),
        ("--categorical rank --terms rank[2]", "write “rank”"),
        ("--terms gre:gpa", "* for an interaction"),
        ("--header-row -1", "0 for none"),
    ],
)
def test_a_near_miss_is_told_what_to_write(fit, arguments, cause):
    assert cause in fit(ADMISSIONS, arguments)


def test_a_level_may_be_typed_with_the_unit_that_the_file_has(fit):
    table = "dose,ill\n5 mg,0\n5 mg,1\n10 mg,0\n10 mg,1\n10 mg,1\n"
    assert fit(table, "--categorical 'dose=10 mg' --at '5 mg'")["terms"] == ["dose[5]"]


def test_a_guess_says_which_columns_it_left_unused(fit):
    assert fit(ADMISSIONS)["unused"] == {"rank": "not chosen"}


def test_a_strength_gives_a_saved_experiment_a_penalty(fit, tmp_path, capsys):
    penalized = fit(ADMISSIONS, "--C 0.1")["coef"]
    assert main(["export", str(tmp_path / "table.csv"), "-o", str(saved := tmp_path / "a.logitlab")]) == 0
    capsys.readouterr()
    assert fit(saved, "--C 0.1")["coef"] == penalized != fit(saved)["coef"]
