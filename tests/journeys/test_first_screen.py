"""The first screen is no busier than that of version 0.1.0, and what it leaves out comes when it matters."""

from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QWidget

from tests.shown_text import texts_on_screen

CONTROLS, WORDS = 49, 73  # of version 0.1.0, counted in the same way
EXPLAINING = ["strength:", "λ", "1/C", "(log", "scale)"]  # a bare C and a bare step axis were puzzles


def test_it_has_gained_no_control_and_only_the_words_that_explain(user):
    user.window.resize(1280, 800)
    user.rest()
    kinds = QAbstractButton | QAbstractSlider | QComboBox | QLineEdit
    controls = [each for each in user.window.findChildren(QWidget) if isinstance(each, kinds)]
    shown = sum(each.isVisible() for each in controls + user.window.menuBar().actions())
    pieces = [piece for text in texts_on_screen(painted_only=True) for piece in text.words.split()]
    words = [piece for piece in pieces if any(map(str.isalpha, piece))]
    assert 0 < shown <= CONTROLS and 0 < len(words) <= WORDS + len(EXPLAINING), " ".join(words)
    assert set(EXPLAINING) <= set(words)


def test_a_test_set_is_offered_once_the_model_can_overfit(user):
    offer = user.find("readout").hold_out
    for name, value, is_offered in (("degree", 2, True), ("degree", 1, False), ("model", "knn", True)):
        user.set(name, value)
        user.settle()
        assert offer.isVisible() == is_offered
    user.press(offer)
    assert user.experiment.split.share == 0.25


def test_the_number_of_terms_opens_them(user):
    assert not user.shows("term-count")
    place = user.find("degree").track.geometry()
    user.load("iris")
    user.rest()
    assert user.find("term-count").text() == "2 terms" and user.find("degree").track.geometry() == place
    user.press("term-count")
    user.set("term:sepal length·sepal width", True)
    user.set("term:sepal width", False)
    assert user.experiment.settings.terms == (("sepal length",), ("sepal length", "sepal width"))
    user.press("all-terms")
    assert user.experiment.settings.terms is None
