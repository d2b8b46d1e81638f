"""The part of a script that draws the canvas with matplotlib."""

from math import floor, isqrt, log10

import numpy as np

from logitlab.colours import CLASS_COLOURS, TINT
from logitlab.experiment.document import Experiment
from logitlab.experiment.viewport import lanes
from logitlab.export.literals import lines, numbers, texts
from logitlab.export.script_model import ModelPart
from logitlab.learn.model import NO_LEAD, Model
from logitlab.learn.models.estimator import CurveKind
from logitlab.learn.multiclass import TwoClasses
from logitlab.training.run import Frame, Run

_MARKERS = "o^sDvP*pX>"  # matplotlib's nearest to each class's marker
_GRID_ENTRIES, _GRID_SIDE = 20_000_000, 500
_FIRST_ASIAN_LETTER = "\u1100"
_FONTS = """\
# Whichever of these is installed draws the letters that the first lacks.
fonts = ["DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei",
         "Malgun Gothic", "PingFang SC", "Apple SD Gothic Neo", "Arial Unicode MS"]
plt.rcParams["font.family"] = [name for name in fonts if name in get_font_names()]"""
_MARGINS = """\
# The margins: where a class wins its closest duel by just 1
z = model.decision_function(grid).reshape(len(grid), -1)
first, second = np.array(list(combinations(model.classes_, 2))).T
for k in model.classes_:
    closest = np.hstack([z[:, first == k], -z[:, second == k]]).min(axis=1)
    plt.contour(xx, yy, closest.reshape(xx.shape), [1], colors="k", linestyles=":")"""
_CURVE_TITLES = {"probability": "probability", "duels": "share of duels won", "value": "fitted value"}


def plot_part(experiment: Experiment, run: Run, frame: Frame, model: ModelPart) -> str:
    data, viewport = experiment.data, experiment.viewport
    names = "".join([*data.features, *data.classes])
    is_asian = any(letter >= _FIRST_ASIAN_LETTER and not "\u1d00" <= letter < "\u2e80" for letter in names)
    kind = run.settings.estimator.curve_kind(len(_trained(run))) if model.curves else "none"
    bounds = [*_rounded(*viewport.bounds[:2]), *_rounded(*viewport.bounds[2:])]
    return lines(
        "# The plot",
        "$" in names and 'plt.rcParams["text.parse_math"] = False  # a $ in a name is only a $',
        is_asian and _FONTS,
        texts("colours", CLASS_COLOURS[: len(data.classes)]),
        'plt.figure(layout="constrained")',
        f"left, right, bottom, top = {numbers(bounds)}",
        _grid(experiment, run, frame.model),
        model.curves and f"p = {model.curves.format('grid')}",
        _shading(run, model, kind),
        _lines(experiment, run, model),
        model.call is not None and model.call.has_margin and _MARGINS,
        _points(experiment, model, kind),
        "plt.axis([left, right, bottom, top])",
    )


def _rounded(low: float, high: float) -> list[float]:
    """To less than a pixel."""
    digits = 3 - floor(log10(high - low))
    return [round(low, digits), round(high, digits)]


def _grid(experiment: Experiment, run: Run, model: Model) -> str:
    viewport, count = experiment.viewport, len(experiment.data.features)
    voters, support = model.neighbours(run.data.points[:1]), model.support_rows()
    cost = len(run.problem.terms) if run.problem else count
    cost += (0 if voters is None else voters.size) + (0 if support is None else len(support) // 5)
    side = max(min(_GRID_SIDE, isqrt(_GRID_ENTRIES // cost) // 10 * 10), 20)
    mesh = lines(
        "xx, yy = np.meshgrid(",
        f"    np.linspace(left, right, {side}), np.linspace(bottom, top, {side if count > 1 else 2})",
        ")",
    )
    if count == 1:
        return lines(mesh, "grid = xx.reshape(-1, 1)")
    if viewport.axes == (0, 1) and count == 2:
        return lines(mesh, "grid = np.column_stack([xx.ravel(), yy.ravel()])")
    held = [
        0 if feature in viewport.axes else float(f"{value:.12g}")
        for feature, value in enumerate(viewport.held)
    ]
    return lines(
        mesh,
        f"held = [{numbers(held)}]",
        "grid = np.full((xx.size, len(held)), held, dtype=float)",
        f"grid[:, {list(viewport.axes)}] = np.column_stack([xx.ravel(), yy.ravel()])",
        count > 2 and 'plt.title("A slice: the other features are held still")',
    )


def _trained(run: Run) -> list[int]:
    return np.unique(run.data.labels[run.split.train]).tolist()  # type: ignore[no-any-return]


def _shading(run: Run, model: ModelPart, kind: CurveKind) -> str:
    trained = _trained(run)
    favourite = "to_rgba_array(colours)" + f"[{trained}]" * (trained != list(range(len(trained))))
    favourite += "[p.argmax(axis=1)]"
    strength = {
        "probability": f"{TINT} * np.diff(np.sort(p))[:, -1]  # the favourite's lead",
        "duels": f"{TINT} * (p.max(axis=1) == 1)  # where a class wins every duel",
    }.get(kind, f"{TINT * NO_LEAD:.2g}  # flat, since this model has no probabilities")
    return lines(
        f"shade = {favourite}" if model.curves else f"shade = to_rgba_array(colours)[{model.predict}(grid)]",
        f"shade[:, 3] = {strength}",
        'plt.imshow(shade.reshape(*xx.shape, 4), origin="lower", aspect="auto",',
        "           extent=(left, right, bottom, top))",
    )


def _lines(experiment: Experiment, run: Run, model: ModelPart) -> str:
    scheme, trained = run.problem.scheme if run.problem else None, _trained(run)
    if isinstance(scheme, TwoClasses):
        boundary = f'plt.contour(xx, yy, p[:, 1].reshape(xx.shape), [{scheme.threshold}], colors="k")'
    else:
        boundary = lines(
            f"winner = {model.predict}(grid).reshape(xx.shape)",
            "for k in np.unique(winner)[1:]:",
            '    plt.contour(xx, yy, winner == k, [0.5], colors="k", linewidths=1)',
        )
    if len(experiment.viewport.axes) > 1 or not model.curves:
        return boundary
    if len(run.data.classes) == 2:
        return lines(boundary, 'plt.plot(xx[0], p[: xx.shape[1], 1], "k")')
    return lines(
        boundary,
        f"for k, curve in zip({trained}, p[: xx.shape[1]].T):",
        "    plt.plot(xx[0], curve, colours[k])",
    )


def _points(experiment: Experiment, model: ModelPart, kind: CurveKind) -> str:
    data, viewport = experiment.data, experiment.viewport
    size = "" if len(data) <= 500 else f", s={max(round(36 * (500 / len(data)) ** 0.44), 3)}"
    if len(viewport.axes) > 1:
        setting = None
        across_and_up = ", ".join(f"{{X}}[{{rows}}, {axis}]" for axis in viewport.axes)
        up = f"features[{viewport.axes[1]}]"
    else:
        setting = f"lanes = np.array([{numbers(lanes(len(data.classes)).round(2))}])  # each class's height"
        across_and_up = "{X}[{rows}, 0], lanes[{y}[{rows}]]"
        title = _CURVE_TITLES.get(kind)
        up = f'"{title} of " + classes[1]' if title and len(data.classes) == 2 else f'"{title or "class"}"'

    def places(part: str, rows: str = "own") -> str:
        return across_and_up.format(X=f"X{part}", y=f"y{part}", rows=rows)

    has_test, has_rings = len(experiment.split.test) > 0, viewport.ring_mistakes
    has_margin = model.call is not None and model.call.has_margin
    return lines(
        setting,
        "marks = []",
        f'for k, marker in enumerate("{_MARKERS[: len(data.classes)]}"):',
        f"    style = dict(marker=marker, color=colours[k]{size})",
        "    own = y_train == k",
        f"    marks.append(plt.scatter({places('_train')}, **style))",
        has_test and "    own = y_test == k",
        has_test and f'    plt.scatter({places("_test")}, facecolors="w", **style)',
        has_margin and "support = model[-1].support_",
        has_margin
        and f'plt.scatter({places("_train", "support")}, s=100, facecolors="none", edgecolors="k")',
        has_rings and f"wrong = {model.predict}(X) != y",
        has_rings and f'plt.scatter({places("", "wrong")}, s=130, facecolors="none", edgecolors="crimson")',
        'plt.legend(marks, classes, loc="upper left", bbox_to_anchor=(1, 1))',
        f"plt.xlabel(features[{viewport.axes[0]}])",
        f"plt.ylabel({up})",
    )
