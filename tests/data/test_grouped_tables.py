"""Frequency tables and trials as textbooks lay them out, and tables that only look like them."""

import pytest

from logitlab.data.reading import parse_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError

CELLS = "1,0,18 1,1,2 2,0,14 2,1,6 3,0,7 3,1,13 4,0,3 4,1,17"
BEETLES = "1.69,59,6 1.72,60,13 1.76,62,18 1.78,56,28 1.81,63,52 1.84,59,53 1.86,62,61 1.88,60,60"
DOSES = "1,20,1 2,20,4 3,20,9 4,20,13 5,20,18"
WORMS = "0,1,20,M 1,4,20,M 2,9,20,M 3,13,20,M 0,0,20,F 1,2,20,F 2,6,20,F 3,10,20,F"
TWO_WAY = "0,24,1355 2,35,603 4,21,192 5,30,224"


def chosen(header, rows, **choice):
    return select(parse_table("\n".join([header, *rows.split()])), Selection(**choice))


@pytest.mark.parametrize("name", ["total", "num", "number of students", "Count of ID", "n()", "f", "사례수"])
def test_names_of_counts(name):
    assert chosen(f"dose,outcome,{name}", CELLS).dataset.counts == (42, 38)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("dose,outcome,weight", CELLS),
        ("dose,outcome,Freq", CELLS + " 1,0,18"),
        ("dose,outcome,count", CELLS + " 5,0,1.5 5,1,20"),
    ],
)
def test_a_doubtful_frequency_table_is_pointed_out_until_the_user_decides(header, rows):
    selected = chosen(header, rows)
    assert selected.dataset.cases is None and header.split(",")[2] in dict(selected.notes)["maybe_counts"]
    assert not chosen(header, rows, counts="", trials="").notes


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("n,dose,ill", "1,1,0 2,1,1 3,2,0 4,2,1 5,3,0 6,3,1"),
        ("age,platelet count,ill", "30,200,0 30,150,1 40,220,0 40,130,1 50,140,0 50,210,1"),
        ("score,count,stage", "1,7,a 2,9,a 3,4,b 4,4,b 5,8,a 5,2,b"),
        ("total,number,type", "50,3,1 42,9,2 61,4,3 38,12,4 47,7,1 55,5,2"),
        ("age,total cholesterol,stage", "31,200,1 45,180,2 52,240,1 38,210,3 61,190,2 57,260,3"),
    ],
)
def test_what_only_looks_grouped_is_one_case_a_row(header, rows):
    selected = chosen(header, rows)
    assert selected.dataset.cases is None and selected.selection.label == header.split(",")[2]


@pytest.mark.parametrize(
    ("header", "rows", "label", "choice"),
    [
        ("dose,beetles,killed", BEETLES, "killed", {}),
        ("hours,students,passed", BEETLES, "passed", {}),
        ("dose,dead,total,sex", WORMS, "dead", {}),
        ("dose,grown,pots,sex", WORMS, "grown", {"trials": "pots"}),
        ("group,total,cured", "a,50,10 b,60,30 c,40,30", "cured", {}),
    ],
)
def test_successes_are_found(header, rows, label, choice):
    assert chosen(header, rows, **choice).dataset.classes == (f"not {label}", label)


def test_the_exposure_of_a_two_way_table_is_not_its_label():
    cells = "yes,poor,30 yes,fine,20 no,poor,15 no,fine,35"
    assert chosen("smoker,health,count", cells).selection.label == "health"


@pytest.mark.parametrize("name", ["class", "Class"])
def test_a_ticket_class_beside_those_who_survived_of_a_total(name):
    rows = "F,1st,139,144 F,2nd,94,106 F,3rd,106,216 M,1st,61,179 M,2nd,25,171 M,3rd,75,493"
    selected = chosen(f"sex,{name},survived,total", rows)
    assert selected.dataset.counts == (809, 500) and selected.selection.features == ("sex", name)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("class,students,passed", "A,30,22 B,28,14 C,31,27 D,29,12 E,25,20"),
        ("target,shots,hits", "10,50,45 20,50,36 30,50,25 40,50,14 50,50,8"),
    ],
)
def test_a_column_that_is_named_like_a_label_may_name_the_groups(header, rows):
    selection = chosen(header, rows).selection
    assert [*selection.features, selection.trials, selection.label] == header.split(",")


@pytest.mark.parametrize("rows", ["1.5,2,a 3,4.5,b", "1.5,2,-1 3,4.5,1", "1.5,2,0 3,4.5,1 0.5,7,2"])
def test_a_few_points_may_each_have_a_class_of_their_own(rows):
    assert chosen("u,v,kind", rows).selection.label == "kind"


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("x,kind,day", "1.5,a,3/14 2.5,b,3/15 3.5,c,3/17 4.5,a,4/20 5.5,b,4/21 6.5,c,5/22"),
        ("x,kind", "1.5,1/4 2.5,1/4 3.5,1/2 4.5,1/2 5.5,3/4 6.5,3/4"),
    ],
)
def test_dates_and_grades_are_no_successes_out_of_trials(header, rows):
    assert chosen(header, rows).selection.label == "kind"


def test_successes_without_their_trials_are_pointed_out():
    assert "“dead”" in dict(chosen("dose,dead,alive", TWO_WAY, label="dead").notes)["grouped"]


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        ("dose,trials,deaths", DOSES + " 6,20,21", "Row 7 has 21 in “deaths”"),
        ("dose,outcome,count", CELLS + " 5,0,-1 5,1,20", "Row 10 of column “count”"),
        ("dose,n,prop", "1,20,0.05 2,20,0.2 3,20,0.45 4,20,0.65 5,20,0.9", "“prop” seems to be a share"),
        ("snoring,yes,no", TWO_WAY, "“yes” and “no” seem to count"),
        ("age,ncases,ncontrols", TWO_WAY, "“ncases” and “ncontrols” seem to count"),
        ("dose,effect", "1,6/50 2,13/50 3,18/52 4,28/56", "“effect” seems to hold .* such as “6/50”"),
        ("sex,dose,killed/total", "F,1,0/20 F,2,6/20 M,1,1/20 M,2,9/20", "“killed/total” seems to hold"),
        (",Disease,No disease", "Exposed,30,70 Unexposed,10,90", "two-way table"),
        ("Pclass,0,1", "1,80,136 2,97,87 3,372,119", "two-way table"),
        ("hours,0.5,1,1.5,2,3,4", "pass,0,0,1,0,1,1", "turned sideways"),
        ("children,label", "1,a 2,b 3+,a 1,b 3+,b 2,a", "use the column as categories"),
    ],
)
def test_refusals_name_the_cause(header, rows, cause):
    with pytest.raises(InputError, match=cause):
        chosen(header, rows)
