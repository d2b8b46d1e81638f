"""The Threshold view's pages, and the views that count cases."""

from logitlab.data.source import Loaded
from logitlab.experiment import edits
from tests.counted import on_table, table_data
from tests.gallery import basics
from tests.gallery.inside_descent import crowd, held_out, view
from tests.gallery.projector import dark


def page(name, *arrangements, rows="train", **settings):
    def choose(user):
        user.session.apply(edits.choose("threshold-page", name).then(edits.choose("threshold-rows", rows)))

    return view("threshold", *arrangements, then=choose, **settings)


def counted(features="dose ward", classes=2, most=30):
    def arrange(user):
        table = on_table(table_data(features, classes, most=most))
        user.session.apply(edits.load(Loaded(table.source, table.data)))

    return arrange


def more_points(user):
    user.adjust(data_size=1000)


_BOTH_THEMES = {
    "matrix": page("matrix", "imbalanced", threshold=0.2),
    "roc": page("roc", "imbalanced", threshold=0.2),
    "precision": page("precision", "imbalanced", threshold=0.2),
    "calibration": page("calibration", "noisy-curve", more_points, degree=2),
}
_LIGHT = {
    "calibration-balanced": page("calibration", "imbalanced", more_points, balanced=True),
    "calibration-iris": page("calibration", "iris", held_out, rows="test"),
    "calibration-svm": page("calibration", model="svm"),
    "matrix-iris": page("matrix", "iris"),
    "matrix-svm": page("matrix", model="svm"),
    "matrix-trillions": page("matrix", counted(most=10**12)),
    "precision-iris": page("precision", "iris"),
    "precision-ten": page("precision", basics.ten_classes),
    "precision-knn": page("precision", "moons", model="knn"),
    "precision-crowd": page("precision", crowd),
    "roc-ten": page("roc", basics.ten_classes),
}
SCENES = {f"theory-threshold-{name}": arrange for name, arrange in (_BOTH_THEMES | _LIGHT).items()}
SCENES |= {f"theory-threshold-dark-{name}": dark(arrange) for name, arrange in _BOTH_THEMES.items()}
SCENES |= {
    "cases-explain": view("explain", counted()),
    "cases-explain-knn": view("explain", counted(), model="knn", k=40),
    "cases-resample": view("resample", counted()),
    "cases-resample-levels": view("resample", counted("ward sex")),
    "cases-learning": view("learning", counted(most=10**12)),
    "cases-complexity": view("complexity", counted("ward sex")),
    "cases-path": view("path", counted(), penalty="l1"),
    "cases-truth": view("truth", counted(), held_out),
    "cases-classes": view("classes", counted(classes=3), multiclass="ovr"),
}
