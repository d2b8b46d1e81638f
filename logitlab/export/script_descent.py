"""The part of a script that finds its weights as one array: by a descent, from counted rows, or as given."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.settings import Settings
from logitlab.export.literals import comment, enclosed, indented, lines, matrix, mean, numbers
from logitlab.export.script_model import (
    SCALER_WEIGHTS,
    ModelPart,
    classifier,
    printed_weights,
    products,
    term_steps,
)
from logitlab.learn import optimizers
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.multiclass import OneVsOne, OneVsRest, Softmax, TwoClasses
from logitlab.learn.optimizers import ADAM_DECAYS, ADAM_EPSILON, MOMENTUM
from logitlab.training.descent import Descent
from logitlab.training.run import Run

_HUGE_PART = 1e9  # of a score
_PLAIN_STEP = "w = w - rate * gradient"
# The code before the loop, and the move. Any other optimizer's weights are given: a line search is too long.
LOOPS: dict[object, tuple[str | None, str]] = {
    optimizers.gradient_descent: (None, _PLAIN_STEP),
    optimizers.stochastic_descent: (None, _PLAIN_STEP),
    optimizers.momentum_descent: ("last = w", f"w, last = w - rate * gradient + {MOMENTUM} * (w - last), w"),
    optimizers.adam: (
        f"m, v, beta1, beta2 = 0, 0, {numbers(ADAM_DECAYS)}",
        lines(
            "m = beta1 * m + (1 - beta1) * gradient",
            "v = beta2 * v + (1 - beta2) * gradient**2",
            "m_hat = m / (1 - beta1 ** (step + 1))",
            "v_hat = v / (1 - beta2 ** (step + 1))",
            f"w = w - rate * m_hat / (np.sqrt(v_hat) + {ADAM_EPSILON})",
        ),
    ),
}


def descent_part(descent: Descent, step: int, brief: bool) -> ModelPart:
    scheme, settings, start = descent.problem.scheme, descent.settings, descent.start
    cases = "" if descent.problem.cases is None else ", cases_train"
    if isinstance(scheme, TwoClasses):
        calling = f"W = np.array([descend(A, y_train == seen[1], start[0]{cases})])"
    elif isinstance(scheme, Softmax):
        calling = f"W = descend(A, y_train[:, None] == seen, start{cases})"
    elif isinstance(scheme, OneVsRest):
        calling = f"W = np.array([descend(A, y_train == k, w{cases}) for k, w in zip(seen, start)])"
    else:
        calling = lines(
            "W = start.copy()",
            "for duel, (a, b) in enumerate(duels):",
            "    own = np.isin(y_train, [a, b])",
            f"    W[duel] = descend(A[own], y_train[own] == b, start[duel]{cases and cases + '[own]'})",
        )
    unsteady = "The rate is too high. Such a run magnifies rounding, so it may end elsewhere than LogitLab's."
    constants = {"rate": descent.rate, "steps": step, "C": None if settings.penalty == "none" else settings.C}
    code = lines(
        f"# {descent.optimizer.title}. Each row of weights has its intercept first.",
        descent.rising and comment(unsteady),
        *(f"{name} = {numbers([value])}" for name, value in constants.items() if value is not None),
        matrix("start", start, brief) if start.any() else f"start = np.zeros({start.shape})",
        "\n",
        _loop(descent),
        "\n",
        calling,
    )
    return _using_weights(descent.problem, settings, code)


def counted_fit_part(run: Run, remark: str | None = None) -> ModelPart:
    """The best fit of rows with counts, which scikit-learn's multi-class wrappers would not pass on."""
    assert run.problem is not None
    scheme, settings = run.problem.scheme, run.settings
    if isinstance(scheme, OneVsRest):
        calling = "W = np.vstack([fit(A, y_train == k, cases_train) for k in seen])"
    elif isinstance(scheme, OneVsOne):
        calling = lines(
            "rows = [np.isin(y_train, duel) for duel in duels]",
            "W = np.vstack([fit(A[own], y_train[own], cases_train[own]) for own in rows])",
        )
    else:
        calling = "W = fit(A, y_train, cases_train)"
    body = lines(
        settings.balanced and "totals = np.bincount(y, cases)",
        settings.balanced and "cases = cases * totals.sum() / np.count_nonzero(totals) / totals[1 * y]",
        "weight = cases / cases.max()  # the solvers do best with weights up to 1",
        classifier(run.problem, settings, weighted=True),
        settings.penalty != "none" and "classifier.C *= cases.max()  # which makes up for that",
        f"classifier.fit({'A' if settings.penalize_intercept else 'A[:, 1:]'}, y, sample_weight=weight)",
        "return classifier.coef_"
        if settings.penalize_intercept
        else "return np.column_stack([classifier.intercept_, classifier.coef_])",
    )
    code = lines(
        "# The model. Each row of weights has its intercept first.",
        remark and comment(remark),
        "def fit(A, y, cases):",
        indented(body),
        "\n",
        calling,
    )
    return _using_weights(run.problem, settings, code)


def given_part(run: Run, weights: Floats, why: str, brief: bool) -> ModelPart:
    """`why` is comment lines."""
    assert run.problem is not None
    sizes = np.maximum(run.problem.X.max(axis=0), -run.problem.X.min(axis=0))
    fragile = bool(np.abs(weights * sizes).max() > _HUGE_PART) and comment(
        "They are so large that rounding can change the scores, and so the numbers below."
    )
    return _using_weights(run.problem, run.settings, lines(why, fragile, matrix("W", weights, brief)))


def _loop(descent: Descent) -> str:
    settings, objective = descent.settings, descent.problem.objectives[0]
    is_softmax, batched = isinstance(descent.problem.scheme, Softmax), descent.optimizer.uses_batches
    before, move = LOOPS[descent.optimizer.steps]
    rows, count = ("[batch]", "size") if batched else ("", "n")
    chance = f"softmax(A{rows} @ w.T, axis=1)" if is_softmax else f"expit(A{rows} @ w)"
    error = f"({chance} - y{rows}).T" if is_softmax else f"{chance} - y{rows}"
    ratio, mixed = numbers([settings.l1_ratio]), objective.has_l1 and objective.has_l2
    l1, l2 = (f"{ratio} * penalty", f"(1 - {ratio}) * penalty") if mixed else ("penalty", "penalty")
    penalized, counted = objective.has_l1 or objective.has_l2, descent.problem.cases is not None
    step = lines(
        batched
        and lines(
            "epoch, place = divmod(step, n // size)",
            "if place == 0:",
            f"    order = np.random.default_rng([{settings.seed}, epoch]).permutation(n)",
            "batch = order[place * size : (place + 1) * size]",
        ),
        f"error = {error}" + "  # expit is the sigmoid" * (not is_softmax),
        (settings.balanced or counted) and f"error = error * weight{rows}",
        f"gradient = error @ A{rows} / {count}" + f" + {l2} * w" * objective.has_l2,
        move,
        objective.has_l1 and "# L1 pulls each weight towards zero, and never past it.",
        objective.has_l1 and f"w = np.sign(w) * np.maximum(abs(w) - rate * {l1}, 0)",
    )
    labels = "y.argmax(axis=1)" if is_softmax else "y"
    body = lines(
        "n = len(A)",
        batched and f"size = min({settings.batch_size}, n)",
        _row_weights(labels, counted, settings.balanced),
        penalized and f"penalty = np.full(A.shape[1], 1 / (C * {'cases.sum()' if counted else 'n'}))",
        penalized and not settings.penalize_intercept and "penalty[0] = 0  # none on the intercept",
        before,
        "for step in range(steps):",
        indented(step),
        "return w",
    )
    return lines(f"def descend(A, y, w{', cases' * counted}):", indented(body))


def _row_weights(labels: str, counted: bool, balanced: bool) -> str | bool:
    """Defines `weight`, whose mean is 1, unless it would be 1 for every row."""
    if not counted:
        return balanced and f'weight = compute_sample_weight("balanced", {labels})'
    if not balanced:
        return "weight = cases / cases.mean()"
    return lines(
        f"side = 1 * {labels}", "weight = cases / np.bincount(side, cases)[side]", "weight /= weight.mean()"
    )


def _using_weights(problem: LogisticProblem, settings: Settings, finding: str) -> ModelPart:
    """`finding` makes W, a row of weights for each of the scheme's classifiers."""
    scheme, curves = problem.scheme, "probabilities({})"
    cases = None if problem.cases is None else "cases_train"
    name, decision = "probabilities", "seen[(terms.transform(X) @ W.T).argmax(axis=1)]"
    if isinstance(scheme, TwoClasses):
        result = "return expit(np.hstack([-z, z]))"
        decision = f"seen[(probabilities(X)[:, 1] > {scheme.threshold}).astype(int)]"
        loss = lines(
            "sign = np.where(y_train == seen[1], 1, -1)",
            f"loss = -{mean('log_expit(sign * (A @ W[0]))', cases)}",
        )
    elif isinstance(scheme, OneVsOne):
        name, curves = "votes", f"votes({{}}).round() / {scheme.class_count - 1}"
        result = lines(
            "first, second = (duels[:, [side]] == seen for side in (0, 1))",
            "wins = (z <= 0) * 1 @ first + (z > 0) * 1 @ second",
            "sums = z @ second - z @ first  # they only break ties",
            "return wins + sums / (3 * (abs(sums) + 1))",
        )
        decision = "seen[votes(X).argmax(axis=1)]"
        loss = lines(
            "loss = 0",
            "for (a, b), w in zip(duels, W):",
            "    own = np.isin(y_train, [a, b])",
            "    margins = np.where(y_train == b, A @ w, -A @ w)[own]",
            f"    loss -= {mean('log_expit(margins)', cases and cases + '[own]')} / len(duels)",
        )
    else:
        scores = "{}" if isinstance(scheme, Softmax) else "log_expit({})"
        result = f"return softmax({scores.format('z')}, axis=1)"
        result += "  # the sigmoids, made to sum to 1" * isinstance(scheme, OneVsRest)
        loss = lines(
            f"log_p = log_softmax({scores.format('A @ W.T')}, axis=1)",
            f"loss = -{mean('log_p[y_train[:, None] == seen]', cases)}",
        )
    code = lines(
        products(problem.terms),
        "# The terms: a column of ones for the intercept, then one a weight",
        enclosed("terms = make_pipeline(", term_steps(problem.terms, settings, ones=True), ")"),
        enclosed(
            "A = terms.fit_transform(",
            ["X_train", *[SCALER_WEIGHTS] * (bool(cases) and settings.standardize)],
            ")",
        ),
        "seen = np.unique(y_train)",
        isinstance(scheme, OneVsOne) and "duels = np.array(list(combinations(seen, 2)))",
        "",
        finding,
        f"\n\ndef {name}(X):",
        indented(lines("z = terms.transform(X) @ W.T", result)),
        "\n\ndef predict(X):",
        f"    return {decision}",
        "",
    )
    report = lines(
        "intercept, coef = W[:, 0], W[:, 1:]",
        printed_weights("terms", settings),
        loss,
        'print("loss:", loss)',
    )
    return ModelPart(code, "predict", curves, report)
