"""The part of a script that draws the canvas with matplotlib."""

from math import floor, isqrt, log10

import numpy as np

from logitlab.arrays import Floats
from logitlab.colours import CLASS_COLOURS, TINT
from logitlab.experiment.document import Experiment
from logitlab.experiment.viewport import Viewport, lanes
from logitlab.export.literals import enclosed, lines, matrix, numbers, text, vector
from logitlab.export.script_counted import WRITTEN_OUT
from logitlab.export.script_levels import level_ticks, slice_with_levels
from logitlab.export.script_model import ModelPart
from logitlab.learn.model import NO_LEAD, Model
from logitlab.learn.models.estimator import CurveKind
from logitlab.learn.multiclass import TwoClasses
from logitlab.training.run import Frame, Run
from logitlab.wording import significant

_MARKERS = "o^sDvP*pX>"  # matplotlib's nearest to each class's marker
_GRID_ENTRIES, _GRID_SIDE = 20_000_000, 500
_SHAPE = 5, 4  # of the axes, which equal scales fill as they fill the canvas
_PLANE_DIGITS = 6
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
_RINGS = 'plt.scatter({}, s={}, facecolors="none", edgecolors="{}")'
_AREA = """

def area(count):  # of a point's mark
    return {} + {} * count / cases.max()

"""
_CURVE_TITLES = {"probability": "probability", "duels": "share of duels won", "value": "fitted value"}


def plot_part(experiment: Experiment, run: Run, frame: Frame, model: ModelPart, brief: bool) -> str:
    data, viewport = experiment.data, experiment.viewport.filling(*_SHAPE)
    levels = [level for each in data.predictors for level in each.levels]
    names = "".join([*data.features, *data.classes, *levels])
    is_asian = any(letter >= _FIRST_ASIAN_LETTER and not "\u1d00" <= letter < "\u2e80" for letter in names)
    kind = run.settings.estimator.curve_kind(len(_trained(run))) if model.curves else "none"
    bounds = [*_rounded(*viewport.bounds[:2]), *_rounded(*viewport.bounds[2:])]
    return lines(
        "# The plot",
        "$" in names and 'plt.rcParams["text.parse_math"] = False  # a $ in a name is only a $',
        is_asian and _FONTS,
        enclosed("colours = to_rgba_array([", map(text, CLASS_COLOURS[: len(data.classes)]), "])"),
        f'plt.figure(layout="{"compressed" if viewport.locks_aspect else "constrained"}")',
        f"left, right, bottom, top = {numbers(bounds)}",
        slice_with_levels(data, viewport)
        if _slices_levels(viewport)
        else len(data.predictors) > 2 and _cut(viewport, brief),
        _grid(viewport, run, frame.model, model),
        model.curves and f"p = {model.curves.format('grid')}",
        _shading(run, model, kind, "equal" if viewport.locks_aspect else "auto"),
        _lines(experiment, run, model),
        model.call is not None and model.call.has_margin and _MARGINS,
        len(data.predictors) > 2 and _strays(experiment, model),
        _points(experiment, model),
        _labels(experiment, kind),
        "plt.axis([left, right, bottom, top])",
        'if plt.get_backend().lower() != "agg":  # which cannot open a window',
        "    plt.show()",
    )


def _rounded(low: float, high: float) -> list[float]:
    """To less than a pixel."""
    digits = 3 - floor(log10(high - low))
    return [round(low, digits), round(high, digits)]


def _slices_levels(viewport: Viewport) -> bool:
    return not viewport.plane and viewport.predictors is not None and viewport.predictors.has_levels


def _cut(viewport: Viewport, brief: bool) -> str:
    """Defines the `origin` and the `directions` of the plane or the slice."""
    cut, count = viewport.cut, len(viewport.cut.origin)
    if not viewport.plane:
        return lines(
            vector("origin", [significant(value, 12) for value in cut.origin]),
            f"directions = np.eye({count})[{list(viewport.axes)}]  # the features that vary",
        )
    # An origin far from zero needs more digits, to stay in its place among the points.
    decimals = [_PLANE_DIGITS - 1 - floor(log10(spread)) for spread in cut.spreads]
    return lines(
        f"# The flat cut through all {count} features that LogitLab chose for this model",
        vector("origin", map(round, cut.origin.tolist(), decimals)),
        matrix("directions", _shortened(cut.directions), brief),
        matrix("readers", _shortened(cut.readers), brief),
        "\n\ndef position(X):  # where points drop onto that plane",
        "    return (X - origin) @ readers.T\n\n",
    )


def _shortened(rows: Floats) -> Floats:
    return np.array([[significant(value, _PLANE_DIGITS) for value in row] for row in rows])


def _grid(viewport: Viewport, run: Run, model: Model, part: ModelPart) -> str:
    count = len(viewport.held)
    voters, support = model.neighbours(run.data.points[:1]), model.support_rows()
    cost = len(run.problem.terms) if run.problem else len(run.data.features)
    cost += len(run.split.train) if part.call and part.call.name in WRITTEN_OUT else 0
    cost += (0 if voters is None else voters.size) + (0 if support is None else len(support) // 5)
    side = max(min(_GRID_SIDE, isqrt(_GRID_ENTRIES // cost) // 10 * 10), 20)
    mesh = lines(
        "xx, yy = np.meshgrid(",
        f"    np.linspace(left, right, {side}), np.linspace(bottom, top, {side if count > 1 else 2})",
        ")",
    )
    if _slices_levels(viewport):
        return lines(mesh, "grid = place(np.column_stack([xx.ravel(), yy.ravel()]))")
    if count == 1:
        return lines(mesh, "grid = xx.reshape(-1, 1)")
    if count > 2:
        return lines(mesh, "grid = origin + np.column_stack([xx.ravel(), yy.ravel()]) @ directions")
    first, second = ("xx", "yy") if viewport.axes == (0, 1) else ("yy", "xx")
    return lines(mesh, f"grid = np.column_stack([{first}.ravel(), {second}.ravel()])")


def _trained(run: Run) -> list[int]:
    return np.unique(run.data.labels[run.split.train]).tolist()  # type: ignore[no-any-return]


def _shading(run: Run, model: ModelPart, kind: CurveKind, aspect: str) -> str:
    scheme = run.trainable.scheme if run.trainable else None
    strength = {
        "probability": f"{TINT} * np.diff(np.sort(p))[:, -1]  # the favourite's lead",
        "duels": f"{TINT} * (p.max(axis=1) == 1)  # where a class wins every duel",
    }.get(kind, f"{TINT * NO_LEAD:.2g}  # flat, since this model has no probabilities")
    if isinstance(scheme, TwoClasses) and (cut := scheme.threshold) != 0.5:
        strength = f"{TINT} * np.maximum((p[:, 1] - {cut}) / (1 - {cut}), 1 - p[:, 1] / {cut})"
    return lines(
        f"shade = colours[{model.predict}(grid)]",
        f"shade[:, 3] = {strength}",
        f'plt.imshow(shade.reshape(*xx.shape, 4), origin="lower", aspect="{aspect}",',
        "           extent=(left, right, bottom, top))",
    )


def _lines(experiment: Experiment, run: Run, model: ModelPart) -> str:
    scheme, trained = run.trainable.scheme if run.trainable else None, _trained(run)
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
        "    plt.plot(xx[0], curve, color=colours[k])",
    )


def _positions(viewport: Viewport, part: str, rows: str) -> str:
    """The first two arguments of `scatter`, for these rows of X, X_train or X_test."""
    if _slices_levels(viewport):
        return f"*position(X{part}[{rows}], y{part}[{rows}]).T"
    if viewport.plane:
        return f"*position(X{part}[{rows}]).T"
    if len(viewport.axes) > 1:
        return ", ".join(f"X{part}[{rows}, {axis}]" for axis in viewport.axes)
    return f"X{part}[{rows}, 0], lanes[y{part}[{rows}]]"


def _marker_area(count: int) -> int:
    return max(round(36 * min(500 / count, 1) ** 0.44), 3)


def _strays(experiment: Experiment, model: ModelPart) -> str:
    viewport = experiment.viewport
    positions = "position(X)" if viewport.plane else f"X[:, {list(viewport.axes)}]"
    ground = "place(position(X, y))" if _slices_levels(viewport) else f"origin + {positions} @ directions"
    title = "The model's plane" if viewport.plane else "A slice: the other features are held still"
    count = "off.sum()" if experiment.data.cases is None else "cases[off].sum()"
    area = 4 * _marker_area(len(experiment.data))
    return lines(
        "# A square shows a point's prediction, where the ground under it differs.",
        f"guess = {model.predict}(X)",
        f"off = guess != {model.predict}({ground})",
        "patch = colours[guess[off]]",
        f'plt.scatter({_positions(viewport, "", "off")}, s={area}, marker="s",',
        f"            facecolors=1 - {TINT} * (1 - patch), edgecolors=patch)",
        f'plt.title("{title}\\n"',
        f'          f"Points off their predicted colour, in squares: {{{count}}}")',
    )


def _points(experiment: Experiment, model: ModelPart) -> str:
    data, viewport = experiment.data, experiment.viewport
    size = "" if len(data) <= 500 else f", s={_marker_area(len(data))}"
    train, test = "", ', facecolors="w"'
    if data.cases is not None:  # a row's training cases and its test cases are in one place
        size, train, test = (
            ", alpha=0.7",
            ", s=area(cases_train[own])",
            ', s=area(cases_test[own]), facecolors="none"',
        )
    trained = f"plt.scatter({_positions(viewport, '_train', 'own')}{train}, **style)"
    heights = numbers(lanes(len(data.classes)).round(2))
    return lines(
        len(viewport.axes) == 1 and f"lanes = np.array([{heights}])  # each class's height",
        data.cases is not None
        and _AREA.format(_marker_area(len(data)) // 3, 12 * _marker_area(8 * len(data))),
        "marks = []",
        f'for k, marker in enumerate("{_MARKERS[: len(data.classes)]}"):',
        f"    style = dict(marker=marker, color=colours[k]{size})",
        "    own = y_train == k",
        f"    marks.append({trained})"
        if data.cases is None
        else f"    {trained}\n    marks.append(plt.scatter([], [], **style))  # for the legend",
        len(experiment.split.test) > 0
        and lines(
            "    own = y_test == k",
            f"    plt.scatter({_positions(viewport, '_test', 'own')}{test}, **style)",
        ),
        model.call is not None
        and model.call.has_margin
        and lines(
            "support = model[-1].support_",
            _RINGS.format(_positions(viewport, "_train", "support"), 100, "k"),
        ),
        viewport.ring_mistakes
        and lines(
            f"wrong = {model.predict}(X) != y",
            _RINGS.format(_positions(viewport, "", "wrong"), 130, "crimson"),
        ),
    )


def _labels(experiment: Experiment, kind: CurveKind) -> str:
    data, viewport = experiment.data, experiment.viewport
    is_hidden = any(name.startswith("_") for name in data.classes)
    legend = lines(
        is_hidden and 'labels = [" " + name for name in classes]  # or a leading _ may hide one',
        f'plt.legend(marks, {"labels" if is_hidden else "classes"}, loc="upper left", bbox_to_anchor=(1, 1))',
    )
    if viewport.plane:
        return lines(legend, "plt.xticks([])", "plt.yticks([])")
    if len(viewport.axes) > 1:
        up = f"features[{viewport.axes[1]}]"
    else:
        title = _CURVE_TITLES.get(kind)
        up = f'"{title} of " + classes[1]' if title and len(data.classes) == 2 else f'"{title or "class"}"'
    return lines(
        legend, f"plt.xlabel(features[{viewport.axes[0]}])", f"plt.ylabel({up})", *level_ticks(data, viewport)
    )
