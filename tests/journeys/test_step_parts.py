"""What a step shows and keeps back: on a slide, in the plain window, and in a lesson of an earlier format."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QStyle, QStyleOptionComboBox

from logitlab.experiment import edits
from logitlab.experiment.comparison import add_model
from logitlab.lessons.file_format import load
from logitlab.lessons.lesson import OTHER_CONTROLS, Lesson, Page
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.editor_menus import list_options
from logitlab.ui.plot.layers import Label
from logitlab.ui.views import landscape_layers
from tests.driver import LEFT
from tests.lessons.classroom import begin, click_on, said, settle, tutor_of
from tests.slides import PROJECTOR, SMALL_SCREENS, clipped, give, place_of, scene, step

UNPENALIZED = edits.change_settings(penalty="none")


@pytest.mark.parametrize("is_presenting", [True, False])
@pytest.mark.parametrize("view", ["weights", "classes", "resample", "space"])
def test_models_whose_canvas_was_never_shown_have_their_numbers(user, view, is_presenting):
    if is_presenting:
        user.present(PROJECTOR)
    alone = scene(view, "no-canvas", edit=add_model().then(add_model()))
    tutor_of(user).begin(Lesson("A test", (step(alone, text="{train} and {train:3}", prompt=""),)), None)
    settle(user)
    assert said(user).count("%") == 2 and not user.shows("canvas")
    assert all(model.picture for model in user.session.models)
    user.session.apply(edits.open_view(None))
    settle(user)
    for canvas in user.window.canvas_card.grid.canvases:
        assert canvas.isVisible() and canvas.live.picture.size == canvas.area.rect.size().toSize().toTuple()


@pytest.mark.parametrize("size", [PROJECTOR, *SMALL_SCREENS])
def test_the_regression_table_is_as_large_as_the_words_with_its_sentence_under_it(user, size):
    give(
        user,
        step(scene("weights", "no-canvas", "no-details", edit=UNPENALIZED, weights_mode="table")),
        size=size,
    )
    table, sentence = user.find("weight-table"), user.find("weights-reading")
    assert table.fitted.style.px(13) >= 0.8 * user.find("lesson-text").block.size
    assert not (table.verticalScrollBar().maximum() or table.horizontalScrollBar().maximum())
    last = table.viewport().mapTo(user.window, table.visualRect(table.model().index(2, 0)).bottomLeft())
    assert table.model().rowCount() == 3 and 0 < place_of(sentence).top() - last.y() < 24
    assert clipped(user) == []
    user.key("K")
    settle(user)
    assert user.find("weight-table").model().rowCount() > 3 and user.shows("weights-summary")


def test_a_step_can_show_a_views_main_part_or_only_what_it_draws_on_the_canvas(user):
    formulas = scene("step", step_mode="formulas")
    give(
        user,
        step("threshold", "no-details", prompt=""),
        step("resample", "no-view", prompt=""),
        step(formulas),
    )
    assert user.shows("confusion-matrix") and not any(map(user.shows, ("roc", "probabilities")))
    user.key("K")
    settle(user)
    assert user.shows("roc")
    click_on(user)
    assert user.session.overlay.under and not user.shows("view") and user.find("canvas").height() > 600
    click_on(user)
    assert user.find("formulas").chart.layers[0].hint == ""


def test_a_task_by_hand_offers_no_descent(user):
    tutor = begin(user, "loss")
    user.present(PROJECTOR)
    tutor.go(Page(4))
    settle(user)
    assert user.shows("beat-steepness") and not user.shows("beat-go")


def test_the_models_plane_is_the_same_however_its_step_is_reached(user):
    tutor, planes = begin(user, "multiclass"), []
    for before in (Page(0), Page(5, True)):
        for page in (before, Page(6)):
            tutor.go(page)
            settle(user)
        planes.append(user.experiment.viewport.plane.readers)
    assert planes[0] == pytest.approx(planes[1], abs=1e-4)


def test_the_plain_window_keeps_a_predictions_answer_back(user):
    asked = replace(scene("sigmoid", "no-canvas"), quiet=True)
    steps = step(asked), step(replace(asked, controls=("numbers",))), step(asked, reply="number", right=1)
    tutor_of(user).begin(Lesson("A test", steps), None)
    settle(user)
    readout, caption = user.find("readout"), user.window.view_card.caption
    assert "%" not in readout.text() and user.content.caption not in caption.text()
    assert not user.shows("canvas")
    user.key("Space")
    assert user.session.player.playhead.playing  # and no button was pressed
    user.set("degree", 2)
    settle(user)
    assert not tutor_of(user).on_script and "always guessing" in readout.text()
    for _ in range(2):  # the answer, and a step that names the numbers
        click_on(user)
        assert "always guessing" in readout.text() and user.content.caption in caption.text()
    click_on(user, 2)  # a question, whose answer may have to be read off
    assert "always guessing" in readout.text() and not user.shows("canvas")
    user.session.say("A message.")
    assert user.shows("canvas")


def test_the_plain_window_has_the_slider_that_a_task_asks_for(user):
    tutor = begin(user, "inference")
    assert not user.shows("test-share")
    tutor.go(Page(4))
    settle(user)
    user.set("test-share", 50)
    settle(user)
    assert tutor.solved


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_format_is_presented_with_all_that_its_text_may_speak_of(user, tmp_path, version):
    changes = [
        "",
        'panel = "threshold"',
        'panel = "threshold", controls = ["C"]',
        "compare = [{}, {}], show = 5",
    ]
    steps = "".join(f'[[steps]]\ntext = "Look."\nset = {{ {each} }}\n' for each in changes)
    (path := tmp_path / "old.logitlesson").write_text(f'logitlab_lesson = {version}\ntitle = "Old"\n{steps}')
    give(user, *load(path).steps)
    seen = []
    for _ in changes:
        seen.append({name for name in ("scores", "threshold-rows", "timeline") if user.shows(name)})
        assert clipped(user) == []
        click_on(user)
    assert seen == [{"scores"}, {"threshold-rows"}, {"scores", "threshold-rows"}, {"timeline"}]


def test_the_editor_makes_every_name_and_drops_none(user):
    begin(user, "multiclass")
    user.command("lesson-edit")
    settle(user)
    author, menu, made = user.window.findChild(Author), QMenu(user.window), set()
    author.select(6)
    base = replace(author.step.scene, controls=("from-the-future",))

    def options():
        menu.clear()
        list_options(menu, author)
        return {
            action.text(): (within, action)
            for within in (menu, *filter(None, map(QMenu.menuInAction, menu.actions())))
            for action in within.actions()
            if action.isCheckable()
        }

    for view in ("space", "sigmoid", "weights", "complexity"):
        start = replace(base, experiment=edits.open_view(view).apply(base.experiment))
        author.change_step(scene=start)
        for _, action in options().values():
            action.trigger()
            assert "from-the-future" in author.step.scene.controls
            made.update(author.step.scene.controls)
    assert made >= set(OTHER_CONTROLS)
    for text in ("The view alone", "A small canvas"):
        within, action = options()[text]
        within.popup(user.window.geometry().topLeft())
        QTest.mouseClick(within, LEFT, pos=within.actionGeometry(action).center())
    assert {"no-canvas", "small-canvas"} & set(author.step.scene.controls) == {"small-canvas"}


def test_a_tasks_caption_waits_and_its_numbers_do_not(user):
    tutor = begin(user, "overfitting")
    tutor.go(Page(6))
    settle(user)
    assert "degree 2" in user.content.caption and "degree 2" not in user.window.view_card.caption.text()
    assert "always guessing" in user.find("readout").text()


def test_no_loss_is_shown_over_compared_models_before_it_is_taught(user):
    tutor = begin(user, "sigmoid")
    tutor.go(Page(2, True))
    settle(user)
    assert [name for name, *_ in user.find("model-1").scores] == ["train"]


@pytest.mark.parametrize("view", [None, "sigmoid", "weights"])
def test_the_slices_sliders_are_whole_beside_any_view(user, view):
    begin(user, "multiclass").go(Page(6))
    for edit in (edits.choose("weights-mode", "table"), edits.open_view(view), edits.show_plane(False)):
        user.session.apply(edit)
    settle(user)
    for held in map(user.find, ("held:2", "held:3")):
        assert place_of(user.find("slice")).contains(place_of(held)) and held.track.width() >= 50
        assert held.title.width() >= held.title.fontMetrics().horizontalAdvance(held.title.text())
    user.session.apply(edits.show_plane(True))
    settle(user)
    assert not user.shows("held:2")


def test_a_new_cases_level_is_not_shortened(user):
    begin(user, "confounding").go(Page(1))
    settle(user)
    box, option = user.find("effects-case:treatment").box, QStyleOptionComboBox()
    box.initStyleOption(option)
    field = box.style().subControlRect(QStyle.CC_ComboBox, option, QStyle.SC_ComboBoxEditField, box)
    assert field.width() > box.fontMetrics().horizontalAdvance("medicine")


def test_a_score_that_is_seen_as_a_line_is_called_one(user):
    begin(user, "sigmoid")
    assert "straight line" in user.content.caption
    assert [text for _, text in user.content.part("space-key").entries] == ["versicolor", "virginica"]


def test_no_contours_label_lies_on_the_trail(user, monkeypatch):
    painted = []
    monkeypatch.setattr(landscape_layers, "paint_layers", lambda _, layers, __: painted.extend(layers))
    begin(user, "descent").go(Page(6, True))
    settle(user)
    plot = user.find("landscape-plot")
    (contours,) = plot.chart.layers[0].layers
    painted.clear()
    contours.paint(None, plot.area)
    trail = plot.area.to_pixels(contours.land.trail(user.session.live.descent, None))
    places = [QPointF(*each) for each in np.linspace(trail[:-1], trail[1:], 200).reshape(-1, 2)]
    levels = [each.box(plot.area) for each in painted if isinstance(each, Label) and each.text[0].isdigit()]
    assert len(levels) > 3 and not any(box.contains(place) for box in levels for place in places)
