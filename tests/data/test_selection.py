from importlib.resources import as_file, files

import pytest

from logitlab.data.reading import parse_table, read_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError


def chosen(text, **choice):
    """Select from a table whose rows are separated by slashes."""
    return select(parse_table(text.replace(" / ", "\n")), Selection(**choice))


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        ("Class,a,b,c / 0,5,2,1 / 1,3,2,1 / 0,4,1,2", "Class", ("a", "b")),
        ("x,y,group / 1,1,a / 2,1,b / 3,2,a / 4,2,b", "group", ("x", "y")),
        ("y,a,b / 0,1.5,1 / 1,2.5,2 / 1,3.5,3 / 0,1.5,3", "y", ("a", "b")),
        ("won,a,b / 0,1.5,0.1 / 1,2.5,0.2 / 1,3.5,0.3", "won", ("a", "b")),
        ("n,a,ok / 1,7,0 / 2,5,1 / 3,9,0", "ok", ("a",)),
        ("PatientID,a,b,ok / 71,7,1,0 / 12,5,8,1 / 93,9,4,0", "ok", ("a", "b")),
        ("id,ok / 1,0 / 2,1 / 3,0", "ok", ("id",)),
        ("x1,x2,ok / 1,7,0 / 2,5,1 / 3,9,0", "ok", ("x1", "x2")),
        ("sex,ok / m,0 / f,1 / m,1", "ok", ("sex",)),
    ],
)
def test_guesses(text, label, features):
    selected = chosen(text)
    assert (selected.selection.label, selected.selection.features) == (label, features)
    assert selected.guessed == ("label", "features")


def test_chosen_classes_point_to_the_label_and_set_the_order():
    selected = chosen("kind,v,ok / a,5,0 / b,7,1 / c,3,0 / a,4,1", classes=("C", " a"))
    assert selected.selection == Selection("kind", ("v", "ok"), ("c", "a"))
    assert selected.dataset.labels.tolist() == [1, 0, 1]
    assert selected.dataset.table_rows.tolist() == [0, 2, 3]
    assert selected.notes == ()


def test_numeric_classes_match_by_value():
    selected = chosen("x,label / 1,+1 / 2,-1.0e+00 / 3,1.0", classes=("1.00", "-1"))
    assert selected.dataset.classes == ("1", "-1")


def test_only_gaps_in_chosen_columns_drop_a_row():
    selected = chosen("a,b,label / 1,,0 / NA,2,1 / 3,?,1 / 4,4, / 5,5,0", features=("a",))
    assert selected.dataset.points.tolist() == [[1], [3], [5]]
    assert selected.notes == (
        ("rows_dropped", "2 rows were left out for a missing value in “a” and “label” (the first is row 3)."),
    )


def test_every_retyping_is_told():
    selected = chosen("sex,label / m,No / F,yes / f,no / m,yes.", features=("sex",))
    assert selected.dataset.points.ravel().tolist() == [1, 0, 0, 1]
    assert [code for code, _ in selected.notes] == ["text_coded", "spellings_merged", "similar_classes"]


ELEVEN_CLASSES = "x,label / " + " / ".join(f"{number}.5,c{number}" for number in range(11))


@pytest.mark.parametrize(
    ("text", "choice", "cause"),
    [
        ("x,label / 1,a / 2,a", {}, "only one class"),
        ("x,label / 1,a / ,b / 2,a", {}, "Fewer than two classes are left"),
        (ELEVEN_CLASSES, {}, "11 different values and the limit is 10"),
        ("x,label / 1,a / 2,b", {"classes": ("a", "z")}, "no class “z”; it has “a” and “b”"),
        ("x,label / 1,a / 2,b", {"classes": ("a",)}, "At least two classes"),
        ("x,label / 1,a / 2,b", {"classes": ("a", "A")}, "“a” is named twice"),
        ("x,label / 1,a / 2,b", {"label": "2", "features": ("label",)}, "cannot also be a feature"),
        ("x,label / 1,a / 2,b", {"features": ("x", "1")}, "“x” is named twice"),
        ("x,label / 1,a / 2,b", {"features": ()}, "At least one feature"),
        ("x,label / 1,a / ten,b / 3,a / 4,b", {}, "Row 3 of column “x” holds “ten”"),
        ("x,label / ten,a / 2,b / 3,a / 4,b", {}, "Row 2 of column “x” holds “ten”"),
        ("x,label / ten,c / 2,b / 3,a / 4,b", {}, "Row 2 of column “x” holds “ten”"),
        ("x,label / ten,0 / 2,1 / 3,0 / 4,1", {}, "Row 2 of column “x” holds “ten”"),
        ("x,label / 1,a / 1,b / 1,a / ten,b", {}, "Row 5 of column “x” holds “ten”"),
        ("x,label / 1,a / 2,b / 1_0,a / 4,b", {}, "Row 4 of column “x” holds “1_0”"),
        ("x,label / 1,a / -inf,b", {}, "Row 3 .* must be finite"),
        ("x,label / 1e101,a / 2,b", {}, "Row 2 .* must be finite and within"),
        ("x,t,label / 1,p,a / 2,p,b / 3,p,a", {"features": ("t",)}, "“p” in every row"),
        ("t,label / p,a / q,b / r,a", {}, "none can be a feature"),
    ],
)
def test_refusals_name_the_cause(text, choice, cause):
    with pytest.raises(InputError, match=cause):
        chosen(text, **choice)


def test_two_of_many_classes_can_be_kept():
    assert chosen(ELEVEN_CLASSES, label="label", classes=("c10", "c2")).dataset.counts == (1, 1)


def test_exported_points_open_as_they_were():
    selected = chosen(
        "id,'=1+1,class,'@kind,split,prediction,P(-b),P(+a) / 1,5,0,'+a,train,'+a,0.2,0.8 / "
        "2,-6,1,'-b,test,'+a,0.4,0.6 / 3,7,0,'-b,train,'-b,0.9,0.1"
    )
    assert selected.selection == Selection("@kind", ("id", "=1+1", "class"), ("-b", "+a"))
    assert selected.dataset.labels.tolist() == [1, 0, 0]


def test_the_penguins():
    with as_file(files("logitlab_resources") / "data" / "penguins.csv") as path:
        table = read_table(path)
    selected = select(table, Selection())
    assert selected.dataset.features == ("bill_length_mm", "bill_depth_mm")
    assert selected.dataset.counts == (151, 68, 123)
    assert select(table, selected.selection).dataset == selected.dataset
