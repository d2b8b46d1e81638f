import subprocess
import sys

import numpy as np
import pytest

from logitlab.data.table import Table
from logitlab.errors import InputError


def table_of(**columns):
    return Table.from_columns({name: np.array(cells) for name, cells in columns.items()})


def test_cells_show_their_shortest_text():
    table = table_of(x=[1.0, -0.0, 2.5, np.nan], kind=["a", "NA", "-1.0e+00", " b "])
    assert [table.columns[0].cell_text(row) for row in range(4)] == ["1", "0", "2.5", ""]
    assert [table.columns[1].cell_text(row) for row in range(4)] == ["a", "", "-1", "b"]


def test_values_come_in_class_order_with_counts():
    values = table_of(kind=["b", "100", "B ", "2", "b", "A", "", "10", "2.0"]).columns[0].values
    assert values.names == ("2", "10", "100", "A", "b")
    assert values.counts == (2, 1, 1, 1, 3)


@pytest.mark.parametrize(
    ("cells", "numeric", "label"),
    [
        ([0.0, 1.0, 0.0], True, True),
        (list(np.arange(11.0)), True, False),
        (["m", "f", "M", "?"], False, True),
        (["a", "b", "c"], False, True),
        (["a", "a"], False, False),
        ([np.nan, np.nan], False, False),
    ],
)
def test_what_a_column_can_be(cells, numeric, label):
    column = table_of(c=cells).columns[0]
    assert (column.is_numeric, column.can_be_label) == (numeric, label)


def test_an_exact_name_wins_then_a_loose_one_then_a_number():
    table = table_of(**{"x₁": [0], "1": [0], "Age": [0], "age": [0]})
    entries = ["1", " X1", "3", "age"]
    assert [table.column(entry).name for entry in entries] == ["1", "x₁", "Age", "age"]
    with pytest.raises(InputError, match="spell it exactly"):
        table.column("AGE")
    with pytest.raises(InputError, match=r"no column “5”.*“x₁”, “1”, “Age” and “age”"):
        table.column("5")


def test_importing_loads_no_reading_library():
    code = "import sys, logitlab.data.selection, logitlab.data.reading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"chardet", "clevercsv", "python_calamine", "pyreadstat", "scipy", "pandas"} & set(
        loaded.split()
    )
