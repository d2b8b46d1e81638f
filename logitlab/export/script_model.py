"""The part of a script that fits one of scikit-learn's models."""

from typing import NamedTuple

import numpy as np

from logitlab.errors import input_error
from logitlab.experiment.settings import Settings
from logitlab.export.literals import comment, enclosed, lines, numbers, text
from logitlab.export.script_counted import WRITTEN_OUT
from logitlab.export.solver_choice import solver_for
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.models.estimator import ScikitCall
from logitlab.learn.multiclass import OneVsOne, OneVsRest, Scheme, TwoClasses
from logitlab.learn.terms import Terms
from logitlab.messages import tr
from logitlab.training.run import Frame, Run, training_rows

_TIGHT = {
    "newton-cholesky": ("tol=1e-10", "max_iter=1000"),
    "newton-cg": ("tol=1e-8", "max_iter=1000"),
    "saga": ("tol=1e-9", "max_iter=10_000_000", "random_state=0"),
}
_NO_PENALTY = "1e30"  # scikit-learn 1.8 warns at an infinite C, and also at `penalty=None`
_OLD_PENALTY = """\
if classifier.get_params().get("penalty") == "l2":
    # Before scikit-learn 1.8, l1_ratio alone did not choose the penalty.
    classifier.set_params(penalty="elasticnet")"""
_OLD_TOLERANCE = """\
if sklearn.__version__.startswith(("1.2.", "1.3.")):
    classifier.tol *= {}  # for a sum of losses, not a mean"""
SCALER_WEIGHTS = "standardscaler__sample_weight=cases_train / cases_train.mean()"
_WRAPPERS: dict[type, str] = {OneVsRest: "OneVsRestClassifier", OneVsOne: "OneVsOneClassifier"}


class ModelPart(NamedTuple):
    code: str
    predict: str  # the function from points to class numbers
    curves: str | None  # `Model.curves` of the trained classes, with {} for the points
    report: str | None = None  # prints the weights and the loss
    call: ScikitCall | None = None


def scikit_part(run: Run, frame: Frame) -> ModelPart:
    """For any model without weights."""
    settings, estimator = run.settings, run.settings.estimator
    if (call := estimator.scikit_call(training_rows(run.data, run.split.train))) is None:
        raise input_error("{model} cannot be written as a script.", model=tr(estimator.title))
    arguments = [
        f"{name}={text(value) if isinstance(value, str) else repr(value)}"
        for name, value in call.arguments.items()
    ]
    steps = ["StandardScaler()"] * (settings.uses("standardize") and settings.standardize)
    weights = [SCALER_WEIGHTS] * len(steps) + [f"{call.name.lower()}__sample_weight=cases_train"]
    weights *= run.data.cases is not None
    steps.append(enclosed(f"{call.name}(", arguments, ")"))
    if call.on_indicators:
        code = lines(
            "# The model: one regression a class, on its 0s and 1s",
            "seen = np.unique(y_train)",
            _fitting(steps, "1.0 * (y_train[:, None] == seen)", *weights),
            "\n\ndef predict(X):",
            "    return seen[model.predict(X).argmax(axis=1)]",
            "",
        )
        return ModelPart(code, "predict", "model.predict({})", call=call)
    code = lines(
        "# The model",
        comment(call.remark) if call.remark else None,
        call.name in WRITTEN_OUT and f"{WRITTEN_OUT[call.name]}\n\n",
        _fitting(steps, "y_train", *weights),
    )
    curves = None if frame.model.probabilities(run.data.points[:1]) is None else "model.predict_proba({})"
    return ModelPart(code, "model.predict", curves, call=call)


def best_fit_part(run: Run, remark: str | None = None) -> ModelPart:
    assert run.problem is not None
    settings, scheme = run.settings, run.problem.scheme
    code = lines(
        products(run.problem.terms),
        "# The model",
        remark and comment(remark),
        settings.penalize_intercept and "# To be penalized, the intercept is a weight on a column of ones.",
        classifier(run.problem, settings),
        _fitting(
            [*term_steps(run.problem.terms, settings, settings.penalize_intercept), "classifier"], "y_train"
        ),
    )
    (code, predict), curves = with_threshold(code, scheme), "model.predict_proba({})"
    loss = 'print("loss:", log_loss(y_train, model.predict_proba(X_train)))'
    if isinstance(scheme, OneVsOne):
        curves = f"model.decision_function({{}}).round() / {scheme.class_count - 1}"
        loss = lines(
            "A, losses = model[:-1].transform(X_train), []",
            "for (a, b), duel in zip(combinations(model.classes_, 2), fitted):",
            "    own = np.isin(y_train, [a, b])",
            "    losses.append(log_loss(y_train[own] == b, duel.predict_proba(A[own])))",
            'print("loss:", np.mean(losses))',
        )
    return ModelPart(code, predict, curves, lines(_weights(run.problem, settings), loss))


def with_threshold(code: str, scheme: Scheme) -> tuple[str, str]:
    """The code that makes `model`, and the function that predicts. scikit-learn's own cuts at one half."""
    if not isinstance(scheme, TwoClasses) or scheme.threshold == 0.5:
        return code, "model.predict"
    cut = lines(
        "\n\n\ndef predict(X):",
        f"    above = model.predict_proba(X)[:, 1] > {scheme.threshold}  # the threshold",
        "    return model.classes_[above.astype(int)]",
        "",
    )
    return code + cut, "predict"


def products(terms: Terms) -> str | None:
    """Defines `multiply`, for terms that are not simply all those up to a degree."""
    if not terms.listed:
        return None
    return lines(
        "# Each term is the product of some columns of X.",
        enclosed("products = [", (str(list(each)) for each in terms.listed), "]"),
        "\n\ndef multiply(X):",
        "    return np.column_stack([X[:, each].prod(axis=1) for each in products])\n\n",
    )


def term_steps(terms: Terms, settings: Settings, ones: bool) -> list[str]:
    """They need the code of `products` before them."""
    has_powers = terms.degree > 1 or not settings.standardize  # a pipeline cannot be empty
    powers = [f"PolynomialFeatures(degree={terms.degree}, include_bias=False)"] * has_powers
    return [
        *(["FunctionTransformer(multiply)"] if terms.listed else powers),
        *["StandardScaler()"] * settings.standardize,
        *["FunctionTransformer(add_dummy_feature)"] * ones,
    ]


def classifier(problem: LogisticProblem, settings: Settings, weighted: bool = False) -> str:
    """The same on scikit-learn 1.2 to 1.9. The default solver and tolerance stop short of the optimum.

    A weighted one is a single classifier of the scheme, and `weight` will do any balancing.
    """
    penalty, has_l1, solver = problem.penalty, problem.objectives[0].has_l1, solver_for(problem)
    arguments = [f"C={_NO_PENALTY if np.isinf(penalty.C) else numbers([penalty.C])}"]
    arguments += [f"l1_ratio={numbers([penalty.l1_ratio])}"] * has_l1
    arguments += ["fit_intercept=False"] * settings.penalize_intercept
    arguments += ['class_weight="balanced"'] * (settings.balanced and not weighted)
    arguments += [f'solver="{solver}"', *_TIGHT[solver]]
    wrapper = None if weighted else _WRAPPERS.get(type(problem.scheme))
    return lines(
        bool(np.isinf(penalty.C)) and "# A huge C means no penalty.",
        enclosed("classifier = LogisticRegression(", arguments, ")"),
        has_l1 and _OLD_PENALTY,
        solver == "newton-cg" and _OLD_TOLERANCE.format("weight.sum()" if weighted else "len(X_train)"),
        wrapper and f"classifier = {wrapper}(classifier)",
    )


def printed_weights(pipeline: str, settings: Settings) -> str:
    """From `intercept` and `coef` in the space that is trained."""
    unscaling = lines(
        f'scaler = {pipeline}["standardscaler"]  # back to the data\'s own units',
        "coef = coef / scaler.scale_",
        "intercept = intercept - coef @ scaler.mean_",
    )
    return lines(settings.standardize and unscaling, 'print("intercept:", intercept)', 'print("coef:", coef)')


def _fitting(steps: list[str], *arguments: str) -> str:
    return lines(
        enclosed("model = make_pipeline(", steps, ")"), enclosed("model.fit(", ["X_train", *arguments], ")")
    )


def _weights(problem: LogisticProblem, settings: Settings) -> str:
    if type(problem.scheme) in _WRAPPERS:
        found = lines(
            "fitted = classifier.estimators_",
            not settings.penalize_intercept and "intercept = np.hstack([each.intercept_ for each in fitted])",
            "coef = np.vstack([each.coef_ for each in fitted])",
        )
    elif settings.penalize_intercept:
        found = "coef = classifier.coef_"
    else:
        found = "intercept, coef = classifier.intercept_, classifier.coef_"
    return lines(
        found,
        settings.penalize_intercept and "intercept, coef = coef[:, 0], coef[:, 1:]",
        printed_weights("model", settings),
    )
