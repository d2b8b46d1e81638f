"""Built-in names are read in the user's language, and everything that is kept is the same in all."""

import json
import re
import zipfile
from dataclasses import replace
from io import BytesIO
from unittest.mock import Mock

import pytest

from logitlab.built_in_names import NAMES, shown
from logitlab.cli import main
from logitlab.data.catalogue import CATALOGUE
from logitlab.data.opening import open_text
from logitlab.data.reading import read_table
from logitlab.data.selection import Selection, select
from logitlab.data.source import Loaded, built_in, from_table
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.file_format import decode, encode
from logitlab.experiment.lock import set_lock
from logitlab.experiment.store import Store
from logitlab.export.formats import TABLE_FORMATS, TEXT_FORMATS
from logitlab.export.snapshot import Snapshot
from logitlab.languages import known_languages
from logitlab.lessons import file_format
from logitlab.lessons.goals import Goal
from logitlab.lessons.hand_in import HandIns
from logitlab.lessons.homework import students_copy
from logitlab.lessons.lesson import Attempt, Lesson, Progress, Scene, Step
from logitlab.lessons.marking import mark_all
from logitlab.messages import speak, tr, tr_count
from logitlab.wording import joined
from tests.column_driver import COHORT, DOSES
from tests.file_driver import WORKBOOK

ENGLISH_NAME = re.compile(rf"(?<![A-Za-z_])(?:{'|'.join(sorted(NAMES))})(?![A-Za-z_])")
UNTIDY = (
    "A survey\n\ndose;weight;group;result\n"
    + "".join(f"{at} mg;1.{200 + at};{'ab'[at % 2]};{('yes', 'no', 'Yes')[at % 3]}\n" for at in range(1, 120))
    + "".join(f"{at} mg;;a;no\n" for at in (7, 9))
    + "4 mg;1.300;rare;no\n"
    + "5 mg;1.250\n" * 7
)


@pytest.fixture(params=known_languages()[1:])
def code(request):
    return request.param


def edited(loaded, *changes):
    experiment = Experiment.of(loaded)
    for change in changes:
        experiment = change.apply(experiment)
    return experiment


def patients(*changes):
    selection = Selection("outcome", ("treatment", "age", "severity"), None, (("treatment", "surgery"),))
    terms = ("treatment",), ("age",), ("severity",), ("treatment", "age")
    experiment = edited(built_in("treatment", selection), edits.change_settings(penalty="none", terms=terms))
    for change in changes:
        experiment = change.apply(experiment)
    return decode(encode(experiment, None))[0]


WORK = {
    "clouds": Experiment.opening,
    "patients": patients,
    "centred": lambda: patients(edits.centre_features((1,)), edits.swap_classes()),
    "penguins": lambda: edited(built_in("penguins", Selection("sex", ("island", "body_mass_g")))),
    "renamed": lambda: edited(built_in("screening"), edits.rename_class(1, "age")),
    "cleared": lambda: edited(built_in("iris"), edits.clear()),
    "trials": lambda: edited(open_text(DOSES)),
    "counts": lambda: edited(open_text(COHORT)),
    "untidy": lambda: edited(open_text(UNTIDY)),
    "workbook": lambda: edited(from_table("marks.xlsx", read_table(WORKBOOK))),
}


def words_of(experiment):
    data, source = experiment.data, experiment.source
    names = *data.features, *data.classes, *(level for each in data.predictors for level in each.levels)
    notes = [text for _, text in source.shown_notes]
    return [source.shown_title, *map(shown, names), experiment.settings.summary(2), *notes]


def test_the_list_has_just_the_names_of_the_built_in_tables():
    columns = [column for name in CATALOGUE for column in built_in(name).source.table.columns]
    found = {text for column in columns for text in (column.name, *column.texts)}
    assert {text for text in found if len(text) > 2} == NAMES


def test_no_two_names_of_a_table_read_alike(code):
    speak(code)
    for table in (built_in(name).source.table for name in CATALOGUE):
        for names in (table.names, *(column.texts for column in table.columns)):
            assert len(set(map(shown, names))) == len(names)


@pytest.mark.parametrize("name", WORK)
def test_a_file_is_the_same_in_every_language_and_reads_as_it_did(code, name):
    in_english = encode(WORK[name](), None)
    speak(code)
    experiment = WORK[name]()
    assert encode(experiment, None) == in_english
    assert decode(in_english)[0] == experiment
    assert words_of(decode(in_english)[0]) == words_of(experiment)


@pytest.mark.parametrize("name", ["patients", "centred", "penguins", "cleared"])
def test_no_built_in_name_is_left_in_english(code, name):
    experiment = WORK[name]()
    speak(code)
    assert not ENGLISH_NAME.findall(" ".join(words_of(experiment)))


@pytest.mark.parametrize("name", ["penguins", "trials", "counts", "untidy", "workbook"])
def test_saved_notes_are_retold_as_they_would_have_been_written(code, name, monkeypatch):
    saved = WORK[name]().source
    speak(code)
    retold = saved.shown_notes
    monkeypatch.setattr("logitlab.messages._instead", Mock(get=lambda: None))  # no switch to English
    assert retold == WORK[name]().source.notes != saved.notes


def test_a_note_that_is_no_message_stays_as_it_is(code):
    known, odd = "2 rows were left out for a missing value in “age” (the first is row 4).", "Of {this} “x."
    source = replace(WORK["untidy"]().source, notes=(("a", f"{known} {odd}"),))
    speak(code)
    told = tr_count(
        "{count} row was left out for a missing value in {columns} (row {row}).",
        "{count} rows were left out for a missing value in {columns} (the first is row {row}).",
        2,
        columns=tr("“{text}”", text="age"),
        row=4,
    )
    assert source.shown_notes == (("a", joined([told, odd])),) and told != known


def test_a_doubt_about_a_column_is_translated(code, tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "w,y\n" + "3 kg,a\n4 kg,b\n5 kg,a\n6 kg,b\n7 kg,a\n8 kg,b\n9 g,a\n"
    )
    table = read_table(path)
    speak(code)
    with pytest.raises(InputError) as refusal:
        select(table, Selection("y", ("w",)))
    assert "one unit" in table.column("w").doubt and "one unit" not in str(refusal.value)


def test_the_users_own_names_are_never_translated(code):
    speak(code)
    own = edited(open_text("age,species\n1,setosa\n2,virginica\n3,setosa\n4,virginica\n"))
    with_terms = edits.change_settings(terms=(("age",),))
    after_built_in = edits.load(Loaded(own.source, own.data)).apply(patients(with_terms))
    for experiment in (own, after_built_in, set_lock(False).then(edits.clear()).apply(own)):
        for each in (experiment, decode(encode(experiment, None))[0]):
            assert words_of(each)[1:4] == ["age", "setosa", "virginica"]
    assert "age" in after_built_in.settings.summary(2)


@pytest.mark.parametrize("typed", ["setosa", "age", "鸢尾"])
def test_a_renamed_class_keeps_what_was_typed(code, typed):
    speak(code)
    store = Store(Experiment.of(built_in("iris")))
    assert not store.apply(edits.rename_class(0, tr("setosa")))
    assert store.apply(edits.rename_class(0, typed))
    for each in (store.experiment, decode(encode(store.experiment, None))[0]):
        assert list(map(shown, each.data.classes)) == [typed, tr("versicolor"), tr("virginica")]
    with pytest.raises(InputError):
        store.apply(edits.rename_class(0, tr("virginica")))


def test_lessons_and_hand_ins_are_the_same_in_every_language(code):
    def written():
        steps = [Step("T", "", Scene(make()), "P", reply="picture") for make in WORK.values()]
        lesson = Lesson("L", tuple(steps), is_homework=True)
        changes = edits.choose("effects-by", patients().data.predictors.names[0]), edits.resplit(0.5)
        work = Progress("N", attempts={1: Attempt(Scene(patients(*changes)))})
        return file_format.encode(lesson), re.sub(rb'"time": ".*"', b"", HandIns(lesson).encode(work))

    in_english = written()
    speak(code)
    assert written() == in_english
    assert words_of(file_format.decode(in_english[0]).steps[1].scene.experiment) == words_of(patients())


def test_a_hand_in_is_marked_whatever_language_it_was_made_in(code, tmp_path):
    start = patients(edits.change_settings(terms=(("treatment",),)))
    solution = Scene(patients())
    task = Step("T", "", Scene(start), "P", (Goal("at_least", "train", 0.7),), "", solution)
    lesson = file_format.decode(file_format.encode(Lesson("L", (task,))))
    speak(code)
    copy = file_format.decode(file_format.encode(students_copy(lesson)))
    terms = tuple((name,) for name in copy.steps[0].scene.experiment.data.predictors.names)
    for name, change in (("done", edits.change_settings(terms=terms)), ("undone", edits.mark(1))):
        attempt = Attempt(Scene(change.apply(copy.steps[0].scene.experiment)))
        (tmp_path / f"{name}.logitwork").write_bytes(
            HandIns(copy).encode(Progress(name, attempts={0: attempt}))
        )
    speak("en")
    marked = {row.name: (row.marks[0].text, row.notes) for row in mark_all(lesson, [tmp_path]).rows}
    assert marked == {"done": ("Solved", ()), "undone": ("Not solved", ())}


@pytest.mark.parametrize("suffix", [".py", ".csv"])
@pytest.mark.parametrize("name", ["patients", "centred", "penguins", "trials"])
def test_scripts_and_points_are_exported_the_same(code, name, suffix):
    in_english = TEXT_FORMATS[suffix](Snapshot(WORK[name]()))
    speak(code)
    assert TEXT_FORMATS[suffix](Snapshot(WORK[name]())) == in_english


@pytest.mark.parametrize("suffix", TABLE_FORMATS)
def test_a_regression_table_has_the_translated_names(code, suffix):
    TABLE_FORMATS[suffix](Snapshot(patients()))  # nothing of it may be remembered
    speak(code)
    content = TABLE_FORMATS[suffix](Snapshot(patients()))
    text = (
        zipfile.ZipFile(BytesIO(content)).read("word/document.xml") if suffix == ".docx" else content
    ).decode()
    assert not ENGLISH_NAME.findall(text) and all(tr(name) in text for name in ("age", "medicine", "relapse"))


def test_fit_takes_english_or_translated_names_and_its_json_keeps_the_english(code, capsys):
    def printed(language, name, *more):
        options = {
            "--label": name("outcome"),
            "--features": f"{name('treatment')},{name('age')}",
            "--classes": f"{name('relapse')},{name('cure')}",
            "--categorical": f"{name('treatment')}={name('surgery')}",
            "--terms": f"{name('treatment')},{name('age')},{name('treatment')}*{name('age')}",
            "--at": f"{name('medicine')},99",
            "--per": f"{name('age')}=10",
            "--penalty": "none",
            "--language": language,
        }
        assert main(["fit", "treatment", *(part for pair in options.items() for part in pair), *more]) == 0
        return capsys.readouterr().out

    def result(language, name):
        found = json.loads(printed(language, name, "--json"))
        return found | {"notices": list(found["notices"])}

    assert result("en", str) == result(code, str) == result(code, tr)
    report = printed(code, str)
    assert not ENGLISH_NAME.findall(report) and f"{tr('treatment')}[{tr('medicine')}]" in report
