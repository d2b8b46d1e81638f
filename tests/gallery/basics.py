"""Placing points, choosing models, and training."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint

from logitlab.data.source import Loaded, Source, reselected
from logitlab.experiment import edits
from tests.references import dataset


def descent(user):
    user.load("parabola")
    user.adjust(test_share=25)
    user.set("degree", 2)
    user.settle()
    user.scrub(42)
    user.hover(0.9, -1.9)


def empty(user):
    user.command("blank")


def ten_classes(user):
    user.command("blank")
    user.press("tool-spray")
    for label, angle in enumerate(np.linspace(0, 2 * np.pi, 10, endpoint=False)):
        if label >= 2:
            user.key("N")
        user.key(str((label + 1) % 10))
        for _ in range(7):
            user.click(2.1 * np.cos(angle), 2.1 * np.sin(angle))
    user.set("C", 100)


def iris(user):
    user.load("iris")


def one_vs_one(user):
    user.load("iris")
    user.set("multiclass", "ovo")
    user.set("degree", 2)
    user.settle()
    user.scrub(6)
    user.hover(6.6, 3.9)


def knn(user):
    user.load("iris")
    user.set("model", "knn")
    user.key("M")


def four_features(user):
    user.load("iris")
    user.adjust(**{"features:petal length": True, "features:petal width": True})
    user.hover(*user.experiment.viewport.positions(user.experiment.data)[70])


def all_features(data, user, **settings):
    user.load(data)
    source = user.experiment.source
    numbers = [each.name for each in source.table.columns if not each.texts and each.name != "year"]
    user.session.apply(edits.load(reselected(source, replace(source.selection, features=tuple(numbers)))))
    for name, value in settings.items():
        user.set(name, value)
    user.settle()


def plane_descent(user):
    all_features("iris", user)
    user.scrub(8)


def plane_compared(user):
    all_features("iris", user)
    user.key("Ctrl+D")
    user.set("model", "knn")


def piles(user):
    random = np.random.default_rng(0)
    points = random.integers(0, 2, (10_000, 2))
    labels = random.random(10_000) < 0.1 + points @ (0.5, 0.3)
    user.session.apply(edits.load(Loaded(Source("Survey"), dataset(points * 1.0, labels * 1))))


def circle(user):
    user.load("circle")
    user.set("degree", 2)


def sliced(user):
    all_features("iris", user, **{"on-plane": False})


def one_feature(user):
    user.load("iris")
    user.adjust(**{"classes:setosa": False, "features:petal length": True})
    user.adjust(**{"features:sepal length": False, "features:sepal width": False})
    user.scrub(20)


def one_feature_three_classes(user):
    user.load("iris")
    user.adjust(**{"features:sepal width": False})


def high_degree(user):
    user.load("noisy-curve")
    user.set("degree", 12)
    user.set("C", 10_000)
    user.press("adjust")


def separable(user):
    user.load("halfplane")
    user.set("penalty", "none")


def diverged(user):
    user.set("C", 0.001)
    user.set("rate", 1)
    user.settle()
    user.key("End")


def step_limit(user):
    user.load("blobs")
    user.set("penalty", "elasticnet")
    user.set("steps", 30)
    user.settle()
    user.key("End")


def crowd(user):
    user.load("moons")
    user.set("degree", 3)
    user.adjust(data_size=100_000)


def data_menu(user):
    data = user.find("data")
    data.menu().popup(data.mapToGlobal(QPoint(0, data.height())))


def other_model(data, user, **settings):
    user.load(data)
    for name, value in settings.items():
        user.set(name, value)
    user.settle()
    user.hover(*np.percentile(user.experiment.data.points, 55, axis=0))


SCENES = {
    "first-screen": lambda user: None,
    **{f"plane-{name}": partial(all_features, name) for name in ("wine", "breast-cancer", "penguins")},
    "plane-curve": partial(all_features, "wine", degree=2),
    "plane-knn": partial(all_features, "penguins", model="knn", standardize=False),
    "model-least-squares": partial(other_model, "clouds", model="least-squares"),
    "model-lda": partial(other_model, "iris", model="lda"),
    "model-naive-bayes": partial(other_model, "moons", model="naive-bayes"),
    "model-svm": partial(other_model, "clouds", model="svm"),
    "model-svm-rbf": partial(other_model, "moons", model="svm", kernel="rbf"),
    "model-tree": partial(other_model, "iris", model="tree"),
    **{
        scene.__name__.replace("_", "-"): scene
        for scene in (
            descent,
            empty,
            ten_classes,
            iris,
            one_vs_one,
            knn,
            four_features,
            plane_descent,
            plane_compared,
            sliced,
            piles,
            circle,
            one_feature,
            one_feature_three_classes,
            high_degree,
            separable,
            diverged,
            step_limit,
            crowd,
            data_menu,
        )
    },
}
