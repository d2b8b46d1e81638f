"""Each catalogue has every message, and no other. `python run.py languages` brings them into step."""

import pytest
from babel.messages import Message

from logitlab.languages import known_languages
from logitlab.lessons.course import course
from logitlab.lessons.file_format import decode, encode, load
from logitlab.messages import speak
from tests import catalogues

CODES = sorted(path.stem for path in catalogues.FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def template():
    return catalogues.template()


def test_each_language_has_its_source():
    assert known_languages() == ["en", *CODES] and {"ko", "zh"} <= set(CODES)


def test_the_template_is_up_to_date(template):
    assert catalogues.TEMPLATE.read_text("utf-8") == catalogues.as_po(template).decode()


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_whole_and_compiled(template, code):
    catalogue = catalogues.read(catalogues.FOLDER / f"{code}.po")
    assert catalogues.faults(catalogue, template) == []
    assert catalogues.translations_in(catalogues.FOLDER / f"{code}.mo") == catalogues.translations(catalogue)


@pytest.mark.parametrize("code", CODES)
def test_a_translated_lesson_differs_only_in_words_and_can_be_saved(code):
    for path in course().values():
        speak("en")
        english = load(path)
        speak(code)
        lesson = load(path)
        assert lesson.about != english.about
        for own, other in zip(lesson.steps, english.steps, strict=True):
            assert (own.scene, own.answer_scene, own.goals) == (other.scene, other.answer_scene, other.goals)
            assert all(mine != theirs for mine, theirs in zip(own.texts, other.texts, strict=True) if theirs)
        assert [step.texts for step in decode(encode(lesson)).steps] == [step.texts for step in lesson.steps]


@pytest.mark.parametrize(
    ("place", "english", "translation", "fault"),
    [
        ("logitlab/a.py", "Saved {name}.", "", "is missing"),
        ("logitlab/a.py", "Saved {name}.", "已保存。", "{name:}"),
        ("logitlab/a.py", "Saved {name}.", "{name} {nmae}", "{nmae:}"),
        ("logitlab/a.py", "{n:,} rows", "{n} 行", "{n:,}"),
        ("logitlab/a.py", "Saved {name}.", "{name", "brace"),
        ("logitlab/a.py", "&File", "文件", "&"),
        ("logitlab/a.py", "{a}\t{b}", "{a} {b}", "\\t"),
        ("logitlab/a.py", ("One row", "{count} rows"), ("行",), "{count:}"),
        ("logitlab/cli/a.py", "the share", "比例，如 30%", "%"),
        ("lessons/a.toml", "It is {loss}.", "是 {train}。", "loss"),
        ("lessons/a.toml", "It is {loss}.", "{loss} {los}", "{"),
        ("lessons/a.toml", "The **loss** $L$", "损失 $L$", "Bold"),
        ("lessons/a.toml", "The **loss** $L$", "**损失** $l$", "Maths"),
    ],
)
def test_each_fault_is_found(place, english, translation, fault):
    assert fault in catalogues.fault(Message(english, translation, [(place, None)]))


def test_a_missing_a_stale_and_a_doubtful_message_are_found(template):
    catalogue = catalogues.read(catalogues.FOLDER / "zh.po")
    del catalogue["Save"]
    catalogue.add("Nothing says this", "无")
    catalogue["Quit"].flags.add("fuzzy")
    found = catalogues.faults(catalogue, template)
    assert {"'Save' is missing", "'Nothing says this' is no longer used", "'Quit' needs work"} <= set(found)
