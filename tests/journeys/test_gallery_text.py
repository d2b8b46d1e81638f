"""The gallery in a made-up language and in the real ones, and proof that its checks can fail."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from logitlab.languages import known_languages
from logitlab.messages import tr
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.plot.layers import Cached, Label
from logitlab.ui.views.content import Content, Words
from logitlab.ui.widgets import Line, Paragraph, describe
from tests.driver import Driver
from tests.gallery import SAMPLE, scenes, shown
from tests.gallery_words import typed_in
from tests.pseudo import readable, translated
from tests.shown_text import texts_of_page
from tests.text_faults import HAS_KNOWN_FONTS, faults_in, faults_of

with_known_fonts = pytest.mark.skipif(not HAS_KNOWN_FONTS, reason="it needs its own screen, and known fonts")
_PARTS = ["abc", "defgh", "ijkl", "mnopqr", "s", "tuvwxyz"]  # by the scenes' first letters


def assert_sound(count, *arguments):
    """In a process of its own, whose screen is 1280×720."""
    command = [sys.executable, "-m", "tests.gallery", *arguments, "--check"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines() == [f"0 of {count} scenes have faults"]


@with_known_fonts
@pytest.mark.parametrize("letters", _PARTS)
def test_no_text_is_untranslated_or_clipped(tmp_path, letters):
    assert "".join(_PARTS) == ascii_lowercase
    assert_sound(sum(name[0] in letters for name in scenes()), tmp_path, *letters, "--language", "pseudo")


@with_known_fonts
@pytest.mark.parametrize("language", known_languages()[1:])
def test_the_main_scenes_fit_in_each_language(tmp_path, language):
    assert_sound(len(SAMPLE), tmp_path, f"{language}-")


@pytest.mark.skipif(HAS_KNOWN_FONTS, reason="the whole gallery is checked above")
@pytest.mark.parametrize("name", SAMPLE)
def test_the_main_scenes_are_translated(qapp, name):
    with shown(scenes()[name], "pseudo") as user:
        assert not [fault for fault in faults_of(user, typed_in(name)) if fault.kind == "untranslated"]


def test_the_pseudo_language_keeps_blanks_and_markup():
    english = r"The **sigmoid** $\sigma(z)$ of z gives {train:2} (*.csv)."
    text = translated(english)
    assert "".join(filter(str.isascii, text)) == r" **** $\sigma(z)$  z  {train:2} (*.csv)."
    assert readable(text).replace("‹", "").replace("›", "") == english


def _words():
    return tr("Save the experiment, or the lesson, under another name.")


def _floating(user, widget, width, height=20):
    widget.setParent(user.window)
    widget.setText(_words())
    widget.setGeometry(200, 200, width, height)
    widget.show()
    return widget


def _on_the_canvas(user, *labels):
    canvas = user.window.canvas
    canvas.show_chart(replace(canvas.chart, layers=[*canvas.chart.layers, Cached("added", 0, labels)]))


def _in_a_cell(user):
    user.command("view-threshold")
    user.settle()
    table = user.find("measures")
    first, second, third = table.cells.table.rows
    second = second._replace(cells=[cell._replace(text="recall") for cell in second.cells])
    table.show_table(replace(table.cells.table, rows=[first, second, third]))


_SPOILED = {
    "button": ("untranslated", lambda user: user.find("adjust").parent().data.setText("Data")),
    "tooltip": ("untranslated", lambda user: user.find("adjust").setToolTip("Adjust")),
    "accessible name": ("untranslated", lambda user: user.find("adjust").setAccessibleName("Adjust")),
    "closed menu": ("untranslated", lambda user: user.window.commands.actions["about"].setText("About")),
    "title": ("untranslated", lambda user: user.window.setWindowTitle("Untitled[*]")),
    "placeholder": ("untranslated", lambda user: user.find("C").entry.setPlaceholderText("none")),
    "cell": ("untranslated", _in_a_cell),
    "plot": ("untranslated", lambda user: _on_the_canvas(user, Label((0, 0), "boundary"))),
    "narrow button": ("clipped", lambda user: _floating(user, QPushButton(), 80, 30)),
    "low label": ("clipped", lambda user: _floating(user, QLabel(wordWrap=True), 150)),
    "low paragraph": ("clipped", lambda user: _floating(user, Paragraph(), 150).setFixedHeight(16)),
    "past the window": ("clipped", lambda user: _floating(user, QLabel(), 500).move(1200, 0)),
    "past the plot": ("clipped", lambda user: _on_the_canvas(user, Label((0, 0), _words() * 4, widest=9))),
    "two labels": (
        "overlapping",
        lambda user: _on_the_canvas(user, *(Label((x, 0), _words()) for x in (0, 1))),
    ),
    "line": ("shortened", lambda user: _floating(user, Line(), 100)),
}


@with_known_fonts
@pytest.mark.parametrize("name", _SPOILED)
def test_each_kind_of_fault_is_found(qapp, name):
    kind, spoil = _SPOILED[name]
    with shown(Driver.settle, "pseudo") as user:
        before = faults_of(user)
        spoil(user)
        assert {fault.kind for fault in faults_of(user) if fault not in before} == {kind}


@with_known_fonts
def test_a_tooltip_makes_up_for_shortening_and_exports_are_read(qapp):
    with shown(lambda user: describe(_floating(user, Line(), 100), "", _words()), "pseudo") as user:
        assert "shortened" not in {fault.kind for fault in faults_of(user)}
        page = ViewPage(Content([Words("words", "Left out")]), _words(), (400, 300))
        assert [fault.text for fault in faults_in(texts_of_page(page))] == ["out | Left out"]
