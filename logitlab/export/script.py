"""A Python script that gives the same numbers and the same plot as the window."""

import re

from logitlab.errors import input_error
from logitlab.explain.model_plane import with_plane
from logitlab.export.literals import comment, enclosed, indented, lines, mean
from logitlab.export.script_counted import WRITTEN_OUT
from logitlab.export.script_data import data_part
from logitlab.export.script_descent import LOOPS, counted_fit_part, descent_part, given_part
from logitlab.export.script_model import ModelPart, best_fit_part, classifier, scikit_part
from logitlab.export.script_network import network_part
from logitlab.export.script_plot import plot_part
from logitlab.export.script_table import table_part
from logitlab.export.snapshot import Snapshot
from logitlab.export.solver_choice import is_solvable, solver_for
from logitlab.learn.models.estimator import ScikitCall
from logitlab.messages import in_english
from logitlab.training.descent import Descent
from logitlab.training.run import Frame, Run
from logitlab.wording import MINUS

_MOST_ROWS_ON_TOP = 300  # more would bury the code, so they go below it
_IMPORTS = {
    "itertools": "combinations",
    "matplotlib.colors": "to_rgba_array",
    "matplotlib.font_manager": "get_font_names",
    "scipy.spatial.distance": "cdist",
    "scipy.special": "expit log_expit log_softmax logit softmax",
    "sklearn.base": "BaseEstimator",
    "sklearn.datasets": "load_breast_cancer load_iris load_wine make_blobs make_moons",
    "sklearn.linear_model": "LogisticRegression",
    "sklearn.metrics": "log_loss",
    "sklearn.model_selection": "train_test_split",
    "sklearn.multiclass": "OneVsOneClassifier OneVsRestClassifier",
    "sklearn.neural_network": "MLPClassifier",
    "sklearn.pipeline": "make_pipeline",
    "sklearn.preprocessing": "FunctionTransformer PolynomialFeatures StandardScaler add_dummy_feature",
    "sklearn.utils": "compute_sample_weight",
}


def script_text(snapshot: Snapshot, *, brief: bool = False) -> str:
    """Of the active model. A brief script is only for show: it cuts long runs of numbers short."""
    experiment, (run, frame) = snapshot.experiment, snapshot.fit()
    if frame is None:
        raise input_error("There is no model to write code for until there are points of two classes.")
    experiment = with_plane(experiment, run)
    data, model = data_part(experiment, brief), _model_part(run, frame, brief)
    table = table_part(run, frame)
    report = lines(
        "# The numbers",
        model.report,
        table and f"\n{table}\n",
        len(run.split.test) > 0 and _accuracy(run, model, "test"),
        _accuracy(run, model, "train"),
    )
    code = "\n\n".join([data.code, model.code, report, plot_part(experiment, run, frame, model, brief)])
    with in_english():  # as the rest of the script is
        summary = run.settings.summary(len(run.data.classes)).replace(MINUS, "-")
    summary = repr(summary)[1:-1].replace('"', '\\"')  # chosen terms bring the user's names into it
    head = lines(f'"""{summary}. Made by LogitLab."""', "", _imports(code, model.call))
    if data.rows is None:
        parts = [head, code]
    elif len(run.data) <= _MOST_ROWS_ON_TOP:
        parts = [head, data.rows, code]
    else:
        main = "\ndef main():\n" + indented(code.replace("\n\n\n", "\n\n"))
        parts = [head, main, "\n" + data.rows, "main()"]
    return "\n\n".join(parts) + "\n"


def _accuracy(run: Run, model: ModelPart, part: str) -> str:
    cases = None if run.data.cases is None else f"cases_{part}"
    return f'print("{part} accuracy:", {mean(f"{model.predict}(X_{part}) == y_{part}", cases)})'


def _model_part(run: Run, frame: Frame, brief: bool) -> ModelPart:
    if layer := frame.model.hidden_layer():
        return network_part(run, frame, layer, brief)
    if run.problem is None or frame.formula is None:
        return scikit_part(run, frame)
    fitted = best_fit_part if run.data.cases is None else counted_fit_part
    if frame.step is not None:
        descent = run.descent or Descent(run.problem, run.settings)  # step 0 needs no training
        title = descent.optimizer.title.replace("’", "'")
        if descent.optimizer.steps in LOOPS:
            return descent_part(descent, frame.step, brief)
        if descent.status == "converged" and frame.step == descent.last_step and is_solvable(run):
            remark = f"{title} converged to the best fit, which scikit-learn finds by other steps."
            return fitted(run, remark)
        why = comment(
            f"This script does not repeat the steps of {title}, so these are "
            f"LogitLab's own weights at step {frame.step:,}, intercept first."
        )
    elif is_solvable(run):
        return fitted(run)
    else:
        terms = "A" if run.settings.penalize_intercept else "A[:, 1:]"
        to_try = classifier(run.problem, run.settings)
        weighted = "" if run.data.cases is None else ", weighted by cases_train"
        why = lines(
            comment(f"{_why_unsolved(run)} To try it, fit this on {terms} and y_train{weighted}:"),
            *(f"#     {line}" for line in to_try.split("\n")),
            "# These are LogitLab's own weights, intercept first.",
        )
    return given_part(run, frame.formula.weights, why, brief)


def _why_unsolved(run: Run) -> str:
    """For a best fit that scikit-learn would not find."""
    assert run.problem is not None and run.optimum is not None
    if run.optimum.status == "no_optimum":
        return "The classes can be separated, so there is no best fit, and each solver stops somewhere else."
    if solver_for(run.problem) == "saga":
        return "scikit-learn's solver for this model, saga, is not sure to reach its best fit in good time."
    return "This problem is too large or too ill-conditioned for scikit-learn to solve exactly."


def _imports(code: str, call: ScikitCall | None) -> str:
    called = set(re.findall(r"\w+(?=[()])", code))
    statements = ["import matplotlib.pyplot as plt", "import numpy as np"]
    statements += ["import sklearn"] * ("sklearn.__version__" in code)
    statements += ["from scipy import stats"] * ("stats.norm" in code)
    known = [
        *_IMPORTS.items(),
        *([(call.module, call.name)] if call and call.name not in WRITTEN_OUT else []),
    ]
    for module, names in sorted(known):
        if used := [name for name in names.split() if name in called]:
            line = f"from {module} import {', '.join(used)}"
            statements.append(line if len(line) < 80 else enclosed(f"from {module} import (", used, ")"))
    return lines(*dict.fromkeys(statements))
