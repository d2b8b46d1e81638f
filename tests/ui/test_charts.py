"""What the views' charts and tables draw, read back from their pixels and compared with scikit-learn."""

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication, QImage
from scipy.ndimage import distance_transform_edt
from scipy.special import expit
from sklearn.metrics import roc_curve
from sklearn.model_selection import StratifiedKFold, cross_validate

from logitlab.experiment import edits
from logitlab.explain.confusion import BINS
from logitlab.ui.theme import theme
from tests.gallery.inside_model import choose, look
from tests.references import reference_model, reference_weights


def pixels_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


class Drawn:
    """A plot's pixels. Places are found from its axes' ranges and its frame, not by its own transform."""

    def __init__(self, user, name):
        plot = user.find(name)
        self.pixels, self.rect, self.chart = pixels_of(plot), plot.area.rect, plot.chart

    def where(self, xs, ys):
        across, up, rect = self.chart.across, self.chart.up, self.rect
        columns = rect.left() + rect.width() * (np.asarray(xs) - across.low) / (across.high - across.low)
        rows = rect.bottom() - rect.height() * (np.asarray(ys) - up.low) / (up.high - up.low)
        return np.broadcast_arrays(rows, columns)

    def painted(self, colour, opacity=1, within=40):
        """Which pixels have this colour."""
        own, ground = (np.array(theme().colour(each).getRgb()[:3]) for each in (colour, "card"))
        return np.abs(self.pixels - (opacity * own + (1 - opacity) * ground)).max(axis=2) <= within

    def gaps(self, xs, ys, *colours, within=40):
        """From each place to the nearest pixel of these colours."""
        rows, columns = (each.astype(int) for each in self.where(xs, ys))
        painted = np.any([self.painted(colour, within=within) for colour in colours], axis=0)
        return distance_transform_edt(~painted)[rows, columns]

    def strays(self, xs, ys, colour):
        """How far the colour is ever found from these places."""
        is_clear = np.ones(self.pixels.shape[:2], bool)
        is_clear[tuple(each.astype(int) for each in self.where(xs, ys))] = False
        return distance_transform_edt(is_clear)[self.painted(colour, within=10)].max()


def along(xs, ys):
    """Many places on the line through these."""
    steps = np.linspace(0, len(xs) - 1, 200 * len(xs))
    return [np.interp(steps, np.arange(len(xs)), each) for each in (xs, ys)]


def fitted(user):
    data = user.experiment.data
    return reference_model(user.experiment.settings, len(data.classes)).fit(data.points, data.labels)


@pytest.mark.parametrize("name", ["imbalanced", "moons"])
def test_the_roc_curve_passes_through_scikit_learns_points_and_no_others(user, name):
    user.load(name)
    look(user, "threshold")
    data, drawn = user.experiment.data, Drawn(user, "roc")
    chances = fitted(user).predict_proba(data.points)[:, 1]
    across, up, _ = roc_curve(data.labels, chances)
    now = [(chances[data.labels == label] > 0.5).mean() for label in (0, 1)]
    is_clear = np.hypot(across - now[0], up - now[1]) * drawn.rect.width() > 9  # of the dot
    assert is_clear.sum() > 10 and drawn.gaps(across, up, 1)[is_clear].max() <= 1.5
    assert drawn.strays(*along(across, up), 1) <= 2.5
    assert drawn.gaps(*now, "text") == 0


def test_each_of_three_classes_has_its_own_roc_curve(user):
    user.load("iris")
    look(user, "threshold")
    data, drawn = user.experiment.data, Drawn(user, "roc")
    for label, chances in enumerate(fitted(user).predict_proba(data.points).T):
        curve = along(*roc_curve(data.labels == label, chances)[:2])
        assert drawn.strays(*curve, label) <= 10  # its marker's size
        assert np.quantile(drawn.gaps(*curve, label), 0.4) <= 1  # the others cover some of it


@pytest.mark.parametrize("is_dark", [False, True])
def test_the_bars_end_at_the_weights_in_the_colour_of_the_class_that_they_favour(user, is_dark):
    user.load("parabola")
    choose(user, "degree", 2)
    if is_dark:
        user.command("theme-dark")
    look(user, "weights")
    (weights,), drawn = reference_weights(fitted(user)), Drawn(user, "weight-bars")
    assert weights.min() < -0.5 and weights.max() > 0.5
    for term, weight in enumerate(weights):
        (row, _), ends = drawn.where([0, weight], -term)
        bar, wrong = (drawn.painted(int(side), within=10)[int(row)] for side in (weight > 0, weight < 0))
        assert np.flatnonzero(bar)[[0, -1]] + (0, 1) == pytest.approx(np.sort(ends), abs=2)
        assert not wrong.any()


def test_the_sigmoids_points_lie_at_their_scores_and_probabilities(user):
    user.adjust(data_size=20)
    look(user, "sigmoid")
    data, drawn = user.experiment.data, Drawn(user, "sigmoid-plot")
    z = fitted(user).decision_function(data.points)
    for label in (0, 1):
        own = z[data.labels == label]
        assert drawn.gaps(own, expit(own), label).max() <= 4  # a neighbour may cover its middle
    curve = np.linspace(drawn.chart.across.low, drawn.chart.across.high, 60)[1:-1]
    assert drawn.gaps(curve, expit(curve), "text", 0, 1).max() <= 2
    choose(user, "sigmoid-curve", "loss")
    drawn = Drawn(user, "sigmoid-plot")
    for label, sign in enumerate((1, -1)):
        own = z[data.labels == label]
        assert drawn.gaps(own, np.logaddexp(0, sign * own), label).max() <= 4


def test_the_sigmoids_bars_count_each_class_on_its_own_side(user):
    look(user, "sigmoid")
    data, drawn = user.experiment.data, Drawn(user, "sigmoid-plot")
    z, (below, above) = fitted(user).decision_function(data.points), drawn.where(0, [-0.035, 1.035])[0]
    for label, rows in enumerate((slice(int(below), None), slice(int(above)))):
        end = drawn.chart.across.high / 1.05
        counts, edges = np.histogram(z[data.labels == label], 36, (-end, end))
        columns = drawn.where((edges[1:] + edges[:-1]) / 2, 0)[1].astype(int)
        heights = drawn.painted(label, 0.59, within=4)[rows, columns].sum(axis=0)
        assert heights.max() > 20 and heights == pytest.approx(counts * heights.max() / counts.max(), abs=2)
        assert not drawn.painted(1 - label, 0.59, within=4)[rows].any()


def test_the_histograms_are_each_classs_probabilities(user):
    user.load("imbalanced")
    look(user, "threshold")
    data, drawn = user.experiment.data, Drawn(user, "probabilities")
    chances, centres = fitted(user).predict_proba(data.points)[:, 1], (np.arange(BINS) + 0.5) / BINS
    for label, sign in enumerate((1, -1)):
        counts, _ = np.histogram(chances[data.labels == label], BINS, (0, 1))
        (tips, columns), (foot, _) = drawn.where(centres, sign * counts / counts.max()), drawn.where(0, 0)
        painted = drawn.painted(label, within=10)[:, columns.astype(int)]
        assert painted.sum(axis=0) == pytest.approx(np.abs(tips - foot), abs=2)
        assert (painted.any(axis=0) == (counts > 0)).all()
        assert (sign * (foot - np.flatnonzero(painted.any(axis=1))) > -2).all()


def test_the_score_curves_are_scikit_learns_cross_validation(user):
    user.load("noisy-curve")
    look(user, "complexity")
    data, drawn, degrees = user.experiment.data, Drawn(user, "complexity-plot"), [2, 3, 6]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for degree in degrees:
        settings = edits.change_settings(degree=degree).apply(user.experiment).settings
        model = reference_model(settings, 2)
        scores = cross_validate(model, data.points, data.labels, cv=folds, return_train_score=True)
        assert drawn.gaps(degree, scores["test_score"].mean(), "accent", within=10) == 0
        assert drawn.gaps(degree, scores["train_score"].mean(), "muted", within=10) <= 1


def test_the_landscapes_trail_is_the_descents_weights(user):
    look(user, "landscape")
    user.scrub(12)
    user.settle()
    drawn, descent = Drawn(user, "landscape-plot"), user.session.live.descent
    across, up = np.array([descent.weights_at(step)[0, 1:] for step in range(user.frame.step + 1)]).T
    gaps = drawn.gaps(*along(across, up), "mistake", within=60)
    assert np.median(gaps) <= 1 and gaps.max() <= 5  # the start's ring is hollow
    assert drawn.strays(*along(across, up), "mistake") <= 7  # the dot's radius
    assert drawn.gaps(across[-1], up[-1], "mistake") == 0
    (best,) = reference_weights(fitted(user))
    assert drawn.gaps(*best[1:], "text") <= 1


def test_a_chosen_cell_of_the_matrix_keeps_its_colour(user):
    look(user, "threshold")
    matrix = user.find("confusion-matrix")
    cell, before = matrix.visualRect(matrix.model().index(2, 2)), pixels_of(matrix.viewport())
    user.cell("confusion-matrix", 2, 2)
    user.settle()
    after, inside = pixels_of(matrix.viewport()), (cell.top() + 6, cell.left() + 6)
    assert after[inside].tolist() == before[inside].tolist()
    assert tuple(after[cell.top() + 1, cell.center().x()]) == theme().colour("accent").getRgb()[:3]


@pytest.mark.parametrize(
    ("view", "table"),
    [("threshold", "confusion-matrix"), ("threshold", "measures"), ("explain", "sheet"), ("step", "sheet")],
)
def test_a_table_is_copied_with_its_names_as_text(user, view, table):
    user.load("iris")
    names = "=1+1", "@<b>x</b>\tand so on", '"=2'
    for label, name in enumerate(names):
        user.session.apply(edits.rename_class(label, name))
    look(user, view)
    user.cell(table, 1, 0)
    user.key("Ctrl+A")
    user.settle()
    user.key("Ctrl+C")
    model = user.find(table).model()
    rows = [line.split("\t") for line in QGuiApplication.clipboard().text().split("\n")]
    assert [len(row) for row in rows] == [model.columnCount()] * model.rowCount()
    assert not any(cell.startswith(("=", "@", '"', "+", "−")) for row in rows for cell in row)
    if table == "confusion-matrix":
        assert rows[1] == ["", "'=1+1", "'@<b>x</b> and so on", "'\"=2"]
        assert rows[2] == ["'=1+1", "49", "1", "0"]


def test_dragged_over_weights_are_copied_with_every_digit(user):
    look(user, "weights")
    choose(user, "weights-mode", "table")
    table = user.find("weight-table")
    corners = [table.visualRect(table.model().index(*place)).center() for place in ((0, 1), (2, 2))]
    user.drag_on(table.viewport(), corners)
    user.key("Ctrl+C")
    copied = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    formula = user.frame.formula
    assert np.array(copied, float).T.tolist() == [
        formula.data_weights[0].tolist(),
        formula.weights[0].tolist(),
    ]
