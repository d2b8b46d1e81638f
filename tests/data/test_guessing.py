from itertools import product

import pytest

from logitlab.data import guessing
from logitlab.data.catalogue import CATALOGUE
from logitlab.data.grouping import guess_counts, guess_trials
from logitlab.data.identifiers import is_identifier
from logitlab.data.positive import positive_last
from logitlab.data.reading import parse_table
from logitlab.data.source import built_in
from logitlab.errors import InputError


def table_of(header, rows):
    return parse_table("\n".join([header, *(",".join(map(str, row)) for row in rows)]))


def crossed(header, *levels):
    return table_of(header, [(*cell, 7 * at % 5) for at, cell in enumerate(product(*levels))])


def guessed(table):
    label = guessing.guess_label(table, (), ())
    counts, trials = guess_counts(table, label), guess_trials(table, label)
    taken = [counts] if counts else [trials] if trials else []
    features = guessing.guess_features(table, label, taken)
    return label.name, [each.name for each in taken], [each.name for each in features]


PAIRS = """
    controls/cases, HIV-/HIV+, -ve/+ve, 阴性(-)/阳性(+), 음성(-)/양성(+),
    未患病/患病, 阴性/阳性, 否/是, 无/有, 良性/恶性, 健康/患病, 不及格/及格, 未违约/违约, 未购买/已购买,
    无糖尿病/有糖尿病, 음성/양성, 양성/악성, 아니오/예, 없음/있음, 불합격/합격, 비흡연/흡연, 미가입/가입,
    정상/비정상, 질환 없음/질환 있음, healthy/ill, well/sick, no disease/disease, benign/malignant,
    FALSE/TRUE, not fraud/fraud, non-diabetic/diabetic, Rejected/Admitted, control/case, normal/abnormal,
    healthy/unhealthy, -/+, N/Y, 2 = no/1 = yes, tested_negative/tested_positive,
    no-recurrence-events/recurrence-events, did not buy/buy
"""


@pytest.mark.parametrize("pair", [pair.strip() for pair in PAIRS.split(",")])
def test_the_positive_class(pair):
    negative, positive = pair.split("/")
    assert positive_last([negative, positive]) == (0, 1)
    assert positive_last([positive, negative]) == (1, 0)


@pytest.mark.parametrize("pair", ["cat/dog", "F/M", "0/1", "north/south", "nor/r", "미국/한국"])
def test_other_classes_keep_their_order(pair):
    assert positive_last(pair.split("/")) == positive_last(pair.split("/")[::-1]) == (0, 1)


@pytest.mark.parametrize("name", CATALOGUE)
def test_built_in_classes_keep_their_order(name):
    source = built_in(name).source
    label = source.table.column(source.selection.label)
    assert guessing.guess_classes(source.table, label) == list(range(len(label.values)))


def test_frequency_tables():
    sexes, no_yes = ("Male", "Female"), ("No", "Yes")
    berkeley = crossed("Admit,Gender,Dept,Freq", ("Admitted", "Rejected"), sexes, "ABCDEF")
    assert guessed(berkeley) == ("Admit", ["Freq"], ["Gender", "Dept"])
    titanic = crossed(
        "Class,Sex,Age,Survived,Freq", ("1st", "2nd", "Crew"), sexes, ("Child", "Adult"), no_yes
    )
    assert guessed(titanic) == ("Survived", ["Freq"], ["Class", "Sex", "Age"])
    assert guessed(crossed("病情,性别,人数", ("患病", "未患病"), "男女")) == ("病情", ["人数"], ["性别"])
    assert guessed(crossed("dose,dead,n", range(1, 13), (0, 1))) == ("dead", ["n"], ["dose"])
    numbered = [(1, "a", 0, 9, 0.3), (2, "a", 1, 6, 0.2), (3, "b", 0, 3, 0.1), (4, "b", 1, 12, 0.4)]
    assert guessed(table_of(",arm,ill,count,prop", numbered)) == ("ill", ["count"], ["arm"])


def test_what_is_no_frequency_table():
    assert guessed(crossed("dose,dead,weight", range(4), (0, 1)))[1] == []
    measured = [(20 + 3 * at, at % 7, at % 2) for at in range(20)]
    assert guessed(table_of("age,count,ill", measured)) == ("ill", [], ["age", "count"])
    repeated = [(at % 3, at % 7, at % 2) for at in range(20)]
    assert guessed(table_of("ward,count,ill", repeated))[1] == []


def test_successes_out_of_trials():
    doses = range(1, 16)
    assert guessed(table_of("dose,n,dead", [(x, 40 + x % 2, 2 * x) for x in doses])) == (
        "dead",
        ["n"],
        ["dose"],
    )
    assert guessed(table_of("dose,y,total", [(x, 2 * x, 40 + x % 2) for x in doses]))[:2] == ("y", ["total"])
    assert guessed(table_of("dose,pots,grew", [(x, 40, 2 * x) for x in doses]))[:2] == ("grew", ["pots"])
    rows = [(sex, x, 20, 3 * x, 20 - 3 * x) for sex in "MF" for x in range(6)]
    assert guessed(table_of("sex,dose,total,dead,alive", rows)) == ("dead", ["total"], ["dose"])
    rings = [(6, x % 3, 50 + x) for x in doses]
    assert guessed(table_of("rings,damaged,temp", rings)) == ("damaged", ["rings"], ["temp"])


def test_successes_beside_failures_are_not_taken_for_classes():
    with pytest.raises(InputError, match="“dead” and “alive” seem to count"):
        guessed(table_of("dose,dead,alive", [(x, 3 * x, 20 - 3 * x) for x in range(6)]))


def test_classes_beside_a_total_are_no_successes():
    assert guessed(table_of("n,y", [(50 + at, at % 3) for at in range(20)]))[:2] == ("y", [])
    assert guessed(table_of("total,grade", [(50 + at, at % 3) for at in range(20)])) == (
        "grade",
        [],
        ["total"],
    )
    assert guessed(table_of("total,score,won", [(50 + at, at, at % 2) for at in range(20)]))[:2] == (
        "won",
        [],
    )


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        *(
            (name, [907, 113, 540], True)
            for name in ("userid", "CustomerNumber", "custno", "PatientID", "학번")
        ),
        *((name, [907, 113, 540], False) for name in ("lipid", "paid", "income", "number of rooms")),
        ("grid", [3, 5, 3], False),
        ("hours", range(1, 9), False),
        ("Hours studied", range(1, 21), False),
        ("flight", range(1, 21), True),
        ("who", [f"P{at}" for at in range(12)], True),
    ],
)
def test_identifiers(name, cells, expected):
    table = table_of(f"{name},x,ok", [(cell, 0.5, at % 2) for at, cell in enumerate(cells)])
    assert is_identifier(table, table.columns[0]) is expected


def test_text_is_guessed_only_without_numbers_and_only_if_it_repeats():
    rows = [(f"P{at}", "pqr"[at % 3], at % 2) for at in range(12)]
    assert guessed(table_of("who,ward,ill", rows))[2] == ["ward"]
    assert guessed(table_of("x,who,ward,ill", [(at / 2, *row) for at, row in enumerate(rows)]))[2] == ["x"]


def test_a_remark_among_numbers_is_no_class_but_a_rare_word_among_words_is():
    table = table_of("x,ok", enumerate([0, 1, 0, 1, 0, 1, "did not fly"]))
    label = table.columns[1]
    assert guessing.guess_classes(table, label) == [0, 1]
    [(code, sentence)] = guessing.remark_notes(table, label, ("0", "1"))
    assert code == "rows_dropped" and "Row 8" in sentence and "“did not fly”" in sentence
    assert not list(guessing.remark_notes(table, label, label.values.names))
    words = table_of("x,ok", enumerate([*"ababab", "rare"]))
    assert guessing.guess_classes(words, words.columns[1]) == [0, 1, 2]
