"""Totals, statistics and names that are written once, and data that only looks like them."""

import numpy as np
import pandas as pd
import pytest

from logitlab.data.reading import parse_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError

ADMISSIONS = "dept,sex,applied,admitted / A,M,825,512 / A,F,108,89 / B,M,560,353 / B,F,25,17 / C,M,325,120"
DOSES = "dose,total,killed / 1,50,6 / 2,48,13 / 3,52,20 / 4,50,28"
DEPARTMENTS = "dept,applicants,admitted / A,933,601 / B,585,370 / C,918,322 / D,792,269"
AGES = "group,n,cases,mean age,risk / 20-29,10,1,25.4,0.10 / 30-39,27,5,34.8,0.19 / 40-49,28,11,44.9,0.39"
AGES += " / 50-59,25,18,55.3,0.72 / 60-69,10,8,63.0,0.80"
CELLS = "sex,smoker,ill,count / F,no,no,80 / F,no,yes,10 / F,yes,no,30 / F,yes,yes,15"
CELLS += " / M,no,no,70 / M,no,yes,14 / M,yes,no,40 / M,yes,yes,32"
PEOPLE = pd.DataFrame(
    {
        "name": [f"P{at}" for at in range(12)],
        "age": [43, 28, 36, 68, 51, 47, 39, 60, 33, 55, 41, 29],
        "bmi": [25.5, 23.4, 26.1, 27.8, 30.2, 22.9, 24.4, 28.6, 21.7, 29.3, 26.8, 23.1],
        "outcome": [0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 0],
    }
)


def table(text):
    return parse_table(text.replace(" / ", "\n"))


def assert_reads_as(text, clean, note="lines_skipped"):
    found, wanted = (select(table(each), Selection()) for each in (text, clean))
    assert found.selection == wanted.selection
    for field in ("points", "labels", "cases"):
        np.testing.assert_array_equal(getattr(found.dataset, field), getattr(wanted.dataset, field))
    assert note in dict(found.notes)


def with_subtotals(form):
    text = ADMISSIONS.replace(" / B,M", f" / {form.format('A')},933,601 / B,M")
    return text.replace(" / C,M", f" / {form.format('B')},585,370 / C,M") + f" / {form.format('C')},325,120"


@pytest.mark.parametrize("form", ["{},Total", "{} Total,", "{},All", "Subtotal,", "{},小计", "{} 요약,"])
@pytest.mark.parametrize("end", ["", " / Grand Total,,1843,1091", " / All,All,1843,1091"])
def test_subtotals(form, end):
    assert_reads_as(with_subtotals(form) + end, ADMISSIONS)


@pytest.mark.parametrize(
    ("clean", "text"),
    [
        (ADMISSIONS, ADMISSIONS + " / All,M,1710,985 / All,F,133,106 / All,All,1843,1091"),
        (ADMISSIONS, ADMISSIONS.replace(" / ", " / Total,Total,1843,1091 / ", 1)),
        (ADMISSIONS, ADMISSIONS + " / Campus,both sexes,1843,1091"),
        (ADMISSIONS, ADMISSIONS + " / Total,Total,1833,1091"),
        (AGES, AGES + " / Total,100,43,44.4,0.43"),
        (AGES, AGES + " / All ages,100,43,44.4,0.43"),
        (DEPARTMENTS, DEPARTMENTS + " / Total,3228,1562 / Average,807,390.5"),
        (DEPARTMENTS, DEPARTMENTS + " / Average,807,390.5 / Total,3228,1562"),
        (DEPARTMENTS, DEPARTMENTS + " / Average,807,391"),
        (DEPARTMENTS, DEPARTMENTS + " / Mean,807,391 / SD,162.9,146.3"),
        (DOSES, DOSES + " / 10,200,67"),
        (DOSES, DOSES + " / ,200,67"),
        (DOSES, DOSES + " / All,200,67"),
        (CELLS, CELLS + " / All,All,All,291"),
    ],
)
def test_totals(clean, text):
    assert_reads_as(text, clean)


def test_margins_as_r_writes_them():
    counts = pd.DataFrame({"no": [80, 70], "yes": [10, 14]}, index=["F", "M"])
    margins = counts.assign(Sum=counts.sum(axis=1))
    margins.loc["Sum"] = margins.sum()
    texts = [
        each.unstack().rename_axis(["ill", "sex"]).reset_index(name="Freq") for each in (margins, counts)
    ]
    found, wanted = (table(each.to_csv()) for each in texts)
    assert found.column("Freq").numbers.tolist() == wanted.column("Freq").numbers.tolist()


def test_subtotals_above_their_groups_and_beside_rates():
    text = "dept,sex,n,cases,risk,odds / A,All,30,9,0.3,0.43 / A,F,10,5,0.5,1 / A,M,20,4,0.2,0.25"
    text += " / B,All,40,20,0.5,1 / B,F,20,15,0.75,3 / B,M,20,5,0.25,0.33"
    assert table(text).lines.tolist() == [3, 4, 6, 7]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "names", [["Mean"], ["Mean", "SD"], ["Min", "Max"], ["Median"], ["Average", "Median"]]
)
def test_statistics_under_the_rows(gap, names):
    kinds = {"SD": "std", "Average": "mean"}
    below = PEOPLE.iloc[:, 1:].agg([kinds.get(name, name.lower()) for name in names]).set_axis(names).round(2)
    clean = PEOPLE.to_csv(index=False)
    assert_reads_as(clean + gap + below.to_csv(header=False), clean)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_an_average_without_a_name(gap):
    numbers = PEOPLE.iloc[:, 1:]
    clean = numbers.to_csv(index=False)
    assert_reads_as(clean + gap + ",".join(f"{mean:.2f}" for mean in numbers.mean()), clean)


@pytest.mark.parametrize(
    "text",
    [
        "ability,n,passed / low,100,12 / high,80,65 / average,90,40",
        "surgery,n,deaths / Partial,100,12 / Subtotal,80,15 / Total,90,30",
        "kind,age,died / AML,30,0 / AML,31,1 / ALL,61,1 / AML,40,0 / ALL,12,0 / AML,55,1",
        "x,y,class / -1,-1,0 / 1,1,0 / -1,1,1 / 1,-1,1 / 0,0,0",
        "dose,n,dead / 0,20,1 / 1,10,3 / 2,10,6 / 0,20,0 / 1,10,4 / 2,10,9",
        "sex,ill,count / F,no,30 / F,yes,20 / X,no,10 / M,no,25 / M,yes,15 / X,yes,10",
        "label,x / a,19 / b,6 / a,13 / b,19 / a,7 / b,12",
        "a,b,label / 0,0,0 / 0,1,0 / 1,0,0 / 1,1,1",
        "belt,hurt,count / Never,yes,12 / Never,no,20 / At times,yes,9 / At times,no,60 / Always,yes,25"
        " / All of the time,no,130",
        "attendance,gpa,in / Good,3.8,yes / Poor,2.4,no / Average,3.0,no / Poor,3.2,no / Average,3.1,yes",
        PEOPLE.to_csv(index=False).strip().replace("P11", "Max"),
        PEOPLE.to_csv(index=False).strip().replace("P11", "Max").replace("P10,41", "P10,"),
        PEOPLE.to_csv(index=False).strip().replace("P11", "Min").replace("P10", "Max"),
        PEOPLE.to_csv(index=False).strip().replace("P11", "SE").replace("P10", "N"),
    ],
)
def test_data_that_only_looks_like_a_total(text):
    assert len(table(text)) == text.replace(" / ", "\n").count("\n")


def test_random_cases_are_all_kept():
    random = np.random.default_rng(0)
    for _ in range(150):
        count = random.choice([5, 8, 20])
        words = ["a", "b", random.choice(["Both", "ALL", "average", "overall"])]
        cells = [random.choice(words, count), random.integers(0, random.choice([2, 6, 80]), count)]
        frame = pd.DataFrame({"kind": cells[0], "x": cells[1], "label": random.integers(0, 2, count)})
        assert len(parse_table(frame.to_csv(index=False))) == count


@pytest.mark.parametrize("subtotals", [("", ""), (" / F Total,,,135", " / M Total,,,156")])
def test_names_that_a_pivot_table_writes_once(subtotals):
    text = "sex,smoker,ill,count / F,no,no,80 / ,,yes,10 / ,yes,no,30 / ,,yes,15{}"
    text += " / M,no,no,70 / ,,yes,14 / ,yes,no,40 / ,,yes,32{}"
    assert_reads_as(text.format(*subtotals), CELLS, "filled_down")


@pytest.mark.parametrize("end", ["", " / Grand Total,,1518,971"])
def test_an_outline_with_each_groups_sums_beside_its_name(end):
    text = (
        "dept,sex,applied,admitted / A,,933,601 / ,M,825,512 / ,F,108,89 / B,,585,370 / ,M,560,353 / ,F,25,17"
    )
    assert_reads_as(text + end, ADMISSIONS.removesuffix(" / C,M,325,120"))


@pytest.mark.parametrize(
    "text",
    [
        "Row Labels,applied,admitted / A,933,601 / M,825,512 / F,108,89 / B,585,370 / M,560,353 / F,25,17"
        " / C,325,120 / M,325,120 / Grand Total,1843,1091",
        "行标签,计数项:ID / 1,20 / 0,18 / 1,2 / 2,20 / 0,14 / 1,6 / 3,20 / 0,20 / 1,0",
        "Row Labels,Count,Average of age / F,135,40.5 / no,90,38.2 / no,80,37.1 / yes,10,47.3 / yes,45,45.1"
        " / no,30,43.2 / yes,15,48.9 / M,84,41.7 / no,84,41.7 / no,70,40.3 / yes,14,48.7",
        "sex,smoker,ill,count / F,,,135 / ,no,,90 / ,,no,80 / ,,yes,10 / ,yes,,45 / ,,no,30 / ,,yes,15"
        " / M,,,156 / ,no,,84 / ,,no,70 / ,,yes,14 / ,yes,,72 / ,,no,40 / ,,yes,32",
    ],
)
def test_a_pivot_table_that_would_count_each_case_again(text):
    with pytest.raises(InputError, match=r"Row 2 is the sum of the rows below it.*tabular form"):
        table(text)


def test_a_dose_that_is_written_once():
    clean = "dose,ill,count / 1,no,18 / 1,yes,2 / 2,no,14 / 2,yes,6 / 3,no,7 / 3,yes,13"
    text = "dose,ill,count / 1,no,18 / ,yes,2 / 2,no,14 / ,yes,6 / 3,no,7 / ,yes,13"
    assert_reads_as(text, clean, "filled_down")


@pytest.mark.parametrize(
    "cells", ["F,,M,,F,", "1.5,,,2.5,,,,3.1", ",F,,M,,", "F,M,X,Y,,Z", "no,,yes,,NA,", "31,?,55,?"]
)
def test_missing_values_are_not_made_up(cells):
    rows = [f"{cell},{at}.5,{'ab'[at % 2]}" for at, cell in enumerate(cells.split(","))]
    column = table(" / ".join(["first,x,label", *rows])).columns[0]
    assert column.missing.tolist() == [cell in ("", "NA", "?") for cell in cells.split(",")]


def test_a_second_block_with_its_columns_in_another_order():
    with pytest.raises(InputError, match="Row 4 repeats the header with the columns in another order"):
        table("age,bmi,ill / 43,25.5,0 / 28,23.4,1 / bmi,age,ill / 26.1,36,0 / 27.8,68,1")
