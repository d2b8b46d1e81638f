"""Each kind of file is read back by a parser of its own, and compared with statsmodels."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logitlab.cli import main
from logitlab.experiment import edits
from logitlab.experiment.lock import set_lock
from logitlab.experiment.saved_file import read_saved
from logitlab.explain.odds_steps import choose_step
from logitlab.explain.side_by_side import compare_with_terms
from logitlab.export.formats import TABLE_FORMATS, TEXT_FORMATS
from logitlab.export.snapshot import Snapshot
from logitlab.export.table_report import report_of
from logitlab.export.table_text import html_text, tabbed_text
from tests import exercises

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
ODD = "=1+1 <b>&50%$_#{\\x}~^"


@pytest.fixture
def admissions(tmp_path):
    (path := tmp_path / "admissions.csv").write_text(exercises.admissions())
    return [str(path), "--label", "admit", "--features", "gre,gpa,rank", "--categorical", "rank"]


@pytest.fixture
def theirs():
    return smf.logit("admit ~ gre + gpa + C(rank)", pd.read_csv(io.StringIO(exercises.admissions()))).fit(
        disp=0
    )


def exported(tmp_path, name, *arguments):
    assert main(["export", *arguments, "-o", str(tmp_path / name)]) == 0
    return (tmp_path / name).read_bytes()


def experiment_of(tmp_path, *arguments):
    exported(tmp_path, "saved.logitlab", *arguments)
    return read_saved(tmp_path / "saved.logitlab")[0]


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def word_tables(content):
    """And all the document's text."""
    with ZipFile(io.BytesIO(content)) as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    document = parts[parts["_rels/.rels"][0].get("Target")]
    assert "/word/document.xml" in [each.get("PartName") for each in parts["[Content_Types].xml"]]
    tables = [
        [["".join(cell.itertext()) for cell in row.iter(f"{WORD}tc")] for row in table.iter(f"{WORD}tr")]
        for table in document.iter(f"{WORD}tbl")
    ]
    return tables, " ".join(document.itertext())


def latex_tables(content):
    """It may hold only known commands, with balanced braces and a cell for every column."""
    text = content.decode().replace("{%\n", "{")
    known = "begin end centering caption smallskip medskip par hline quad emph parbox"
    known += " rlap renewcommand arraystretch makebox linewidth footnotesize setlength tabcolsep"
    signs = "times cdot chi textbackslash textasciitilde"
    signs += " textasciicircum textless textgreater"
    assert set(re.findall(r"\\([a-zA-Z]+)", text)) <= {*known.split(), *signs.split()}
    bare = re.sub(r"\$[^$]*\$", "", re.sub(r"\\[^a-zA-Z]", "", text))
    depths = np.cumsum([(sign == "{") - (sign == "}") for sign in bare])
    assert depths.min() == depths[-1] == 0 and not set(bare) & set("$%#_^~<>−")
    tables = []
    for columns, body in re.findall(r"\\begin{tabular}{(\w+)}(.*?)\\end{tabular}", text, re.DOTALL):
        lines = [line.removesuffix(r" \\") for line in body.strip().splitlines() if line != r"\hline"]
        tables.append([[cell.strip() for cell in re.split(r"(?<!\\)&", line)] for line in lines])
        assert {len(row) for row in tables[-1]} == {len(columns)}
    return tables


class HtmlCells(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_csv_has_every_digit_and_the_points_are_still_the_default(tmp_path, admissions, theirs):
    header, *rows = csv_rows(exported(tmp_path, "table.csv", *admissions, "--table", "--per", "gre=100"))
    assert header[:7] == ["term", "estimate", "standard error", "z", "p", "per", "odds ratio"]
    assert rows.pop(3) == ["rank[1] (reference)", *[""] * 8]
    assert [row[0] for row in rows[:6]] == ["intercept", "gre", "gpa", "rank[2]", "rank[3]", "rank[4]"]
    order, steps = [0, 4, 5, 1, 2, 3], np.array([[1], [100], [1], [1], [1], [1]])
    plain = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues])[order]
    ratios = np.exp(steps * np.column_stack([theirs.params, theirs.conf_int()])[order])
    np.testing.assert_allclose(np.array([row[1:5] for row in rows[:6]], float), plain, rtol=1e-6)
    np.testing.assert_allclose(np.array([row[6:] for row in rows[:6]], float), ratios, rtol=1e-6)
    assert "prediction" in csv_rows(exported(tmp_path, "points.csv", *admissions))[0]


def test_word_and_latex_hold_the_same_table(tmp_path, admissions, theirs):
    (weights, tests), text = word_tables(exported(tmp_path, "table.docx", *admissions))
    assert [row[0] for row in weights] == ["term", "intercept", "gre", "gpa", "rank (reference: 1)", *"234"]
    assert float(weights[3][1]) == pytest.approx(theirs.params["gpa"], rel=1e-3)
    assert [row[2] for row in tests] == ["df", "1", "1", "3"]
    assert f"AIC {theirs.aic:.2f}" in text and "n = 400" in text and "edited" not in text
    in_latex, _ = latex_tables(exported(tmp_path, "table.tex", *admissions))
    plain = [[cell.replace("$-$", "−").removeprefix(r"\quad ") for cell in row] for row in in_latex]
    plain = [[re.sub(r"\$\{\\times\}10\^\{-(\d+)\}\$", r"e−\1", cell) for cell in row] for row in plain]
    assert plain.pop(4)[0] == rf"\rlap{{{weights.pop(4)[0]}}}" and plain[1:] == weights[1:]


def test_names_stay_text_in_every_format(tmp_path):
    frame = pd.read_csv(io.StringIO(exercises.admissions()))
    frame["rank"] = frame["rank"].map({1: "!first", 2: "@SUM(A1)", 3: "[third]", 4: '"fourth"\x07'})
    frame.rename(columns={"gre": ODD}).to_csv(tmp_path / "odd.csv", index=False)
    experiment = experiment_of(tmp_path, str(tmp_path / "odd.csv"), "--label", "admit", "--features", "2,3,4")
    snapshot = Snapshot(
        edits.change_settings(terms=((ODD,), (ODD, ODD), ("gpa",), ("rank",))).apply(experiment)
    )
    (weights, tests), _ = word_tables(TABLE_FORMATS[".docx"](snapshot))
    assert weights[2][0] == tests[1][0] == ODD
    in_latex, _ = latex_tables(TABLE_FORMATS[".tex"](snapshot).replace(rb"\texttt{\char34}", b""))
    assert in_latex[2][0] == (
        r"=1+1 \textless{}b\textgreater{}\&50\%\$\_\#\{\textbackslash{}x\}\textasciitilde{}\textasciicircum{}"
    )
    assert in_latex[3][0].endswith("$^{2}$") and r"{\times}10^{-" in in_latex[3][1]
    report = report_of(snapshot)
    page = HtmlCells(html_text(report))
    assert page.tags.count("b") == 1 and f"\u2060{ODD}" in page.texts
    tabbed = [line.split("\t") for line in tabbed_text(report).splitlines()]
    for rows in (csv_rows(TABLE_FORMATS[".csv"](snapshot)), tabbed, [[text.strip()] for text in page.texts]):
        assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)


@pytest.mark.parametrize(
    ("name", "language", "font", "package"),
    [("成绩", "zh", "Microsoft YaHei", "ctex"), ("성적", "ko", "Malgun Gothic", "kotex")],
)
def test_chinese_and_korean_names_bring_their_fonts(tmp_path, name, language, font, package, capsys):
    (path := tmp_path / "named.csv").write_text(exercises.admissions().replace("gre", name), "utf-8")
    source = [str(path), "--label", "admit", "--features", f"{name},gpa"]
    snapshot = Snapshot(experiment_of(tmp_path, *source))
    word = ZipFile(io.BytesIO(TABLE_FORMATS[".docx"](snapshot))).read("word/document.xml").decode()
    runs = [run for run in re.findall("<w:r>.*?</w:r>", word) if name in run]
    assert runs and all(f'eastAsia="{font}"' in run and f'eastAsia="{language}-' in run for run in runs)
    assert f'<body lang="{language}' in html_text(report_of(snapshot))
    assert re.match(rf"% .*usepackage\{{{package}\}}.*XeLaTeX", TABLE_FORMATS[".tex"](snapshot).decode())


def test_every_option_with_a_number_takes_a_decimal_comma(admissions, capsys):
    def fit(mark):
        options = "--C 0.5 --test-size 0.25 --threshold 0.4 --optimizer gd --rate 0.05 --steps 20"
        lists = "--start=-.5;0;0.1;0;0;0 --at 600;3.5;2"
        typed = [*f"{options} {lists}".replace(".", mark).split(), "--per", f"gpa=0{mark}5,gre=100"]
        assert main(["fit", *admissions, *typed]) == 0
        return capsys.readouterr().out

    assert fit(",") == fit(".")


def test_an_export_tells_of_rows_that_were_left_out(tmp_path):
    (path := tmp_path / "gap.csv").write_text("x,y\n1,0\n2,1\n,1\n3,0\n4,1\n5,0\n6,1\n")
    text = word_tables(TABLE_FORMATS[".docx"](Snapshot(experiment_of(tmp_path, str(path)))))[1]
    assert "n = 6" in text and "1 row was left out for a missing value in “x”" in text


def test_exports_of_edited_data_say_so(tmp_path, admissions):
    removing = set_lock(False).then(edits.remove_points(np.array([3])))
    snapshot = Snapshot(removing.apply(experiment_of(tmp_path, *admissions)))
    texts = [TABLE_FORMATS[suffix](snapshot).decode() for suffix in (".csv", ".tex")]
    texts += [word_tables(TABLE_FORMATS[".docx"](snapshot))[1], html_text(report_of(snapshot))]
    assert all("was edited" in text and "n = 399" in text for text in texts)


def test_a_saved_comparison_is_exported_side_by_side_with_its_steps(tmp_path, admissions, theirs):
    comparing = compare_with_terms((("gre",),)).then(choose_step("gre", 100))
    saved = TEXT_FORMATS[".logitlab"](Snapshot(comparing.apply(experiment_of(tmp_path, *admissions))))
    (tmp_path / "pair.logitlab").write_bytes(saved)
    (table,), text = word_tables(exported(tmp_path, "pair.docx", str(tmp_path / "pair.logitlab")))
    crude = smf.logit("admit ~ gre", theirs.model.data.frame).fit(disp=0)
    assert table[0] == ["term", "per", "crude OR", "95% interval", "adjusted OR", "95% interval"]
    assert list(map(float, table[1][2::2])) == pytest.approx(
        [np.exp(100 * fit.params["gre"]) for fit in (crude, theirs)], abs=0.005
    )
    assert f"χ² = {2 * (theirs.llf - crude.llf):.2f} on 4 df" in text


def test_without_inference_every_class_has_its_weights_and_the_reason(tmp_path):
    tables, text = word_tables(exported(tmp_path, "iris.docx", "iris"))
    assert [table[0][1:] for table in tables] == [["weight", "standardized", "odds ratio"]] * 3
    assert "virginica against setosa" in text and "two classes only" in text


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.docx", ["--model", "knn"], "kNN"),
        ("a.png", ["--table"], ".docx"),
        ("a.tex", ["--per", "rank=2"], "is a number"),
        ("a.tex", ["--per", "gre"], "its step"),
        ("a.tex", ["--per", "gre=10%"], "without %"),
        ("a.tex", ["--per", "age=2"], "not one of"),
        ("a.tex", ["--per", "gre=0"], "must be from"),
    ],
)
def test_what_cannot_be_a_table_is_refused(tmp_path, admissions, capsys, name, options, words):
    assert main(["export", *admissions, *options, "-o", str(tmp_path / name)]) == 2
    assert words in capsys.readouterr().err and not (tmp_path / name).exists()


def test_fit_gives_the_table_as_json_and_as_text(admissions, theirs, capsys):
    def fit(*options):
        assert main(["fit", *admissions, *options]) == 0
        return capsys.readouterr().out

    result = json.loads(fit("--json", "--at", "600,3.4,2"))
    found, order = result["inference"], [0, 4, 5, 1, 2, 3]
    expected = np.array([theirs.bse, theirs.tvalues, theirs.pvalues])[:, order]
    np.testing.assert_allclose([found["se"], found["z"], found["p"]], expected, rtol=1e-6)
    assert found["aic"] == pytest.approx(theirs.aic) and found["tests"]["rank"]["df"] == 3
    interval = theirs.get_prediction(pd.DataFrame({"gre": [600], "gpa": [3.4], "rank": [2]})).conf_int()
    assert result["predictions"][0]["interval"] == pytest.approx(interval[0])
    assert "extrapolated" not in result["notices"]
    result = json.loads(fit("--json", "--at", "900,9,2", "--terms", "gre,rank"))
    assert list(result["inference"]["tests"]) == ["gre", "rank"]
    assert "“gre”," in result["notices"]["extrapolated"] and "gpa" not in result["notices"]["extrapolated"]
    for options in (["--C", "1"], ["--optimizer", "gd", "--steps", "5"], ["--model", "lda"]):
        result = json.loads(fit("--json", "--at", "600,3.4,2", *options))
        assert "inference" not in result and "interval" not in result["predictions"][0]
    assert re.search(rf"\ngpa +{theirs.params['gpa']:.4g} +{theirs.bse['gpa']:.3f} ", fit())


def test_fit_reports_how_a_network_was_trained(capsys):
    assert main(["fit", "xor", "--model", "network", "--steps", "20", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["steps"], result["status"]) == (20, "step_limit") and result["loss"] > 0
    assert "step_limit" in result["notices"] and "coef" not in result
