"""The app reads SPSS files by starting itself again."""

import pandas as pd
import pyreadstat

from tests.bundle.test_commands import assert_same_fit


def test_an_spss_file(app, capsys):
    frame = pd.DataFrame({"x": range(12), "ill": [0, 0, 1] * 4})
    pyreadstat.write_sav(frame, app.work / "t.sav", variable_value_labels={"ill": {0: "no", 1: "yes"}})
    assert_same_fit(app, capsys, str(app.work / "t.sav"))
