"""The Look inside views of the model: weights, threshold, classes taken apart, and beat the machine."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from logitlab.ui.views.small_maps import map_places
from tests.gallery import basics


def look(user, name):
    user.settle()
    user.command(f"view-{name}")
    user.settle()


def choose(user, name, value):
    user.set(name, value)
    user.settle()


def map_centre(user, index):
    count = len(user.frame.formula.classifiers) + 1
    return map_places(user.find("small-maps").area, count)[index].center().toPoint()


def point_at_map(user, index):
    QTest.mouseMove(
        user.window.windowHandle(), user.find("small-maps").mapTo(user.window, map_centre(user, index))
    )


def drag_handle(user, name, across, down):
    canvas = user.window.canvas
    (handles,) = user.content.overlay.over[canvas.slot]
    at = handles.handles(canvas.area)[name]
    start = QPoint(round(at.real), round(at.imag))
    user.drag_on(canvas, [start, *(start + share * QPoint(across, down) for share in (0.5, 1))])
    user.settle()


def weights(user):
    basics.descent(user)
    look(user, "weights")


def weights_sparse(user):
    user.load("parabola")
    for name, value in {"degree": 20, "penalty": "l1", "C": 0.1}.items():
        choose(user, name, value)
    look(user, "weights")


def weights_many(user):
    user.load("parabola")
    choose(user, "degree", 20)
    look(user, "weights")


def weights_table(user):
    user.load("breast-cancer")
    choose(user, "penalty", "none")
    look(user, "weights")
    choose(user, "weights-mode", "table")


def weights_table_long(user):
    basics.high_degree(user)
    user.key("Escape")
    look(user, "weights")
    choose(user, "weights-mode", "table")


def weights_softmax(user):
    user.load("iris")
    user.adjust(**{"features:petal length": True, "features:petal width": True})
    look(user, "weights")


def weights_diverged(user):
    basics.diverged(user)
    look(user, "weights")


def threshold(user):
    user.load("imbalanced")
    look(user, "threshold")
    choose(user, "threshold", 0.2)
    user.cell("confusion-matrix", 2, 2)


def threshold_three(user):
    user.load("iris")
    look(user, "threshold")
    choose(user, "threshold-rows", "test")


def threshold_ten(user):
    basics.ten_classes(user)
    look(user, "threshold")


def threshold_ten_roc(user):
    threshold_ten(user)
    choose(user, "threshold-page", "roc")


def threshold_knn(user):
    choose(user, "model", "knn")
    look(user, "threshold")


def threshold_crowd(user):
    basics.crowd(user)
    look(user, "threshold")
    user.cell("confusion-matrix", 3, 1)


def classes(user):
    user.load("iris")
    choose(user, "multiclass", "ovr")
    look(user, "classes")
    point_at_map(user, 1)


def classes_duels(user):
    basics.one_vs_one(user)
    look(user, "classes")


def classes_ten(user):
    basics.ten_classes(user)
    choose(user, "multiclass", "ovo")
    look(user, "classes")
    user.press("small-maps", map_centre(user, 11))


def classes_one_feature(user):
    basics.one_feature_three_classes(user)
    choose(user, "multiclass", "ovr")
    look(user, "classes")
    user.press("small-maps", map_centre(user, 2))


def classes_softmax(user):
    user.load("iris")
    look(user, "classes")


def beat(user):
    look(user, "beat")
    user.press("beat-swap")
    user.settle()
    drag_handle(user, "move", 10, 20)


def beat_descent(user):
    user.load("halfplane")
    choose(user, "penalty", "none")
    look(user, "beat")
    user.scrub(30)


def beat_one_feature(user):
    basics.one_feature(user)
    look(user, "beat")


def beat_set_up(user):
    basics.one_vs_one(user)
    look(user, "beat")


def other_model(model, name, data="moons", **settings):
    def arrange(user):
        user.load(data) if isinstance(data, str) else data(user)
        for setting, value in {"model": model, **settings}.items():
            choose(user, setting, value)
        look(user, name)

    return arrange


SCENES = {
    "inside-" + scene.__name__.replace("_", "-"): scene
    for scene in (
        *(weights, weights_sparse, weights_many, weights_table, weights_table_long),
        *(weights_softmax, weights_diverged),
        *(threshold, threshold_three, threshold_ten, threshold_ten_roc, threshold_knn, threshold_crowd),
        *(classes, classes_duels, classes_ten, classes_one_feature, classes_softmax),
        *(beat, beat_descent, beat_one_feature, beat_set_up),
    )
} | {
    "inside-svm-explain": other_model("svm", "explain"),
    "inside-svm-threshold": other_model("svm", "threshold"),
    "inside-svm-weights": other_model("svm", "weights"),
    "inside-least-squares-explain": other_model("least-squares", "explain", basics.one_feature_three_classes),
    "inside-lda-threshold": other_model("lda", "threshold", "iris"),
    "inside-naive-bayes-explain": other_model("naive-bayes", "explain", "iris"),
    "inside-tree-threshold": other_model("tree", "threshold"),
}
