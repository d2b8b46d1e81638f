"""Odds, likelihood and the typeset formulas."""

import numpy as np
from PySide6.QtTest import QTest

from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.predictors import Predictor, Predictors
from tests.gallery import basics
from tests.gallery.inside_descent import DIVERGING, all_features, crowd, held_out, long_names, view


def choosing(*marked, **choices):
    def choose(user):
        for name, value in choices.items():
            user.session.apply(edits.choose(name.replace("_", "-"), value))
        user.session.apply(edits.mark(*marked))

    return choose


def point_at(user, symbol):
    """The innermost place of that name."""
    board = user.find("formulas")
    layer, area = board.chart.layers[0], board.area
    spots = (
        box.topLeft() + (box.bottomRight() - box.topLeft()) * share
        for name, box in layer.symbols(area)
        for share in (0.5, 0.2, 0.8)
        if name == symbol
    )
    pixel = next(spot for spot in spots if layer.symbol_at(area, spot.toPoint().toPointF()) == symbol)
    QTest.mouseMove(user.window.windowHandle(), board.mapTo(user.window, pixel.toPoint()))
    user.settle()
    return pixel.toPoint()


def dark(user):
    user.command("theme-dark")


def frequency_table():
    """Made-up counts, by a dose and a category with a Chinese name."""
    predictors = Predictors((Predictor("dose (mg)"), Predictor("地区", ("north", "south", "west"))))
    values = np.array([(dose, region) for dose in (0, 200, 400, 600) for region in range(3)] * 2, dtype=float)
    recovered = np.array([12, 30, 8, 25, 41, 15, 33, 60, 22, 52, 71, 39])
    cases, labels = np.append(90 - recovered, recovered), np.repeat([0, 1], 12)
    return Dataset(predictors.points_of(values), labels, predictors, ("ill", "well"), np.arange(24), cases)


def counted(user):
    user.session.apply(edits.load(Loaded(Source("Doses"), frequency_table())))


def at_best_fit(user):
    user.session.player.show_best()


def sigmoid(mode, *arrangements, marked=(), choices=None, **settings):
    return view(
        "sigmoid", *arrangements, then=choosing(*marked, sigmoid_curve=mode, **choices or {}), **settings
    )


def formulas(symbol, *arrangements, **settings):
    return view("step", *arrangements, then=choosing(step_mode="formulas", step_symbol=symbol), **settings)


SQUARED = {"sigmoid_squared": True}

SCENES = {
    "theory-odds": sigmoid("odds"),
    "theory-odds-one-feature-dark": sigmoid("odds", dark, basics.one_feature, at_best_fit),
    "theory-odds-softmax": sigmoid("odds", all_features),
    "theory-odds-diverged": sigmoid("odds", **DIVERGING),
    "theory-odds-category": sigmoid("odds", counted, choices={"sigmoid_feature": 1}),
    "theory-log-odds-counts": sigmoid("log-odds", counted),
    "theory-log-odds": sigmoid("log-odds", held_out),
    "theory-log-odds-many-features-dark": sigmoid("log-odds", dark, long_names),
    "theory-log-odds-curved": sigmoid("log-odds", crowd, degree=3),
    "theory-log-odds-separable": sigmoid("log-odds", "halfplane", penalty="none"),
    "theory-likelihood": sigmoid("likelihood", marked=[3], step=20),
    "theory-likelihood-squared": sigmoid("likelihood", choices=SQUARED, step=10),
    "theory-likelihood-crowd-dark": sigmoid("likelihood", dark, crowd, choices=SQUARED),
    "theory-likelihood-softmax": sigmoid("likelihood", all_features, choices=SQUARED),
    "theory-likelihood-diverged": sigmoid("likelihood", choices=SQUARED, **DIVERGING),
    "theory-likelihood-counts": sigmoid("likelihood", counted),
    "theory-formulas-counts": formulas("count", counted, optimizer="sgd", batch_size=8, step=4),
    "theory-formulas-rest": formulas("w", "iris", multiclass="ovr", optimizer="newton", penalty="l1", step=1),
    "theory-formulas": formulas(None, step=3),
    "theory-formulas-probability-dark": formulas("p", dark),
    "theory-formulas-loss": formulas("loss", held_out, step=30, penalty="none", optimizer="newton"),
    "theory-formulas-softmax-adam": formulas("z", all_features, optimizer="adam", step=25),
    "theory-formulas-elastic-batch": formulas(
        "batch", "parabola", degree=2, optimizer="sgd", penalty="elasticnet", balanced=True, step=8
    ),
    "theory-formulas-duel-dark": formulas("y", dark, "blobs", multiclass="ovo", optimizer="lbfgs", step=2),
    "theory-formulas-one-feature": formulas(
        "intercept", basics.one_feature, penalty="l1", optimizer="momentum", step=30
    ),
    "theory-formulas-diverged": formulas("move", **DIVERGING),
}
