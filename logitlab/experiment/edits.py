"""The edits to an experiment's data, split, settings and view."""

from dataclasses import replace
from typing import Any

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.catalogue import LETTERS
from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, blank
from logitlab.data.split import Split
from logitlab.errors import input_error
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, edit
from logitlab.experiment.open_view import Choice
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.experiment.viewport import Bounds, home
from logitlab.learn.plane import Plane
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS, MAX_TERMS
from logitlab.messages import tr, tr_later
from logitlab.wording import MINUS, number

_MOST_ZOOM = 1e4  # in or out, from the view that fits the data


@edit(tr_later("Load data"))
def load(experiment: Experiment, loaded: Loaded) -> Experiment:
    """New data under the same models, test share and split seed."""
    split = Split.draw(len(loaded.data), experiment.split.share, experiment.split.seed)
    viewport = experiment.viewport.for_data(loaded.data)
    if loaded.source.title != experiment.source.title:
        viewport = replace(viewport, equal_scales=loaded.source.has_one_unit)
    return replace(experiment, source=loaded.source, data=loaded.data, split=split, viewport=viewport)


@edit(tr_later("Draw new points"))
def redraw(experiment: Experiment, loaded: Loaded) -> Experiment:
    """Another draw of the same data. The view stays, unless it would lose a point."""
    drawn, viewport = load(loaded).apply(experiment), experiment.viewport
    if loaded.data.features != experiment.data.features or viewport.on_plane:
        return drawn
    positions, (left, right, bottom, top) = viewport.positions(loaded.data), viewport.bounds
    inside = ((positions > (left, bottom)) & (positions < (right, top))).all()
    return replace(drawn, viewport=viewport) if inside else drawn


@edit(tr_later("Open"))
def become(_: Experiment, other: Experiment) -> Experiment:
    return other


def _with_points(experiment: Experiment, data: Dataset, split: Split | None = None) -> Experiment:
    source = replace(experiment.source, edited=True)
    return replace(experiment, source=source, data=data, split=split or experiment.split)


@edit(tr_later("Add points"))
def add_points(experiment: Experiment, points: Floats, label: int) -> Experiment:
    data, split = experiment.data, experiment.split
    if len(data) + len(points) > MAX_ROWS:
        raise input_error("There is no room for more points: the limit is {limit:,}.", limit=MAX_ROWS)
    is_new_class = not (data.labels[split.train] == label).any()
    points = points.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)
    split = split.extended(len(points), first_trains=is_new_class)
    return _with_points(experiment, data.extended(points, label), split)


@edit(tr_later("Move point"))
def move_point(
    experiment: Experiment, row: int, position: tuple[float, float], plane: Plane | None = None
) -> Experiment:
    """To a position on the canvas. What the canvas does not show of the point stays as it is."""
    points, axes = experiment.data.points.copy(), experiment.viewport.axes
    if plane:
        points[row] += (position - plane.position_of(points[row])) @ plane.directions
    else:
        points[row, list(axes)] = position[: len(axes)]
    points[row] = points[row].clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)
    return _with_points(experiment, replace(experiment.data, points=points))


@edit(tr_later("Remove points"))
def remove_points(experiment: Experiment, rows: Ints) -> Experiment:
    if not len(rows):
        return experiment
    return _with_points(experiment, experiment.data.without(rows), experiment.split.without(rows))


@edit(tr_later("Relabel points"))
def relabel(experiment: Experiment, rows: Ints, label: int) -> Experiment:
    labels = experiment.data.labels.copy()
    if (labels[rows] == label).all():
        return experiment
    labels[rows] = label
    return _with_points(experiment, replace(experiment.data, labels=labels))


@edit(tr_later("Clear points"))
def clear(experiment: Experiment) -> Experiment:
    """The classes, axes and view stay, ready for the user's own points."""
    emptied = remove_points(np.arange(len(experiment.data))).apply(experiment)
    return replace(emptied, source=blank().source)


@edit(tr_later("Add class"))
def add_class(experiment: Experiment) -> Experiment:
    classes = experiment.data.classes
    if len(classes) >= MAX_CLASSES:
        raise input_error("The limit is {limit} classes.", limit=MAX_CLASSES)
    series = "0123456789" if all(name.isdigit() for name in classes) else LETTERS
    name = next(name for name in series if name not in classes and name.lower() not in classes)
    return _with_classes(experiment, replace(experiment.data, classes=(*classes, name)))


@edit(tr_later("Remove class"))
def remove_class(experiment: Experiment, label: int) -> Experiment:
    classes = experiment.data.classes
    if len(classes) <= 2:
        raise input_error("At least two classes are needed.")
    emptied = remove_points(np.flatnonzero(experiment.data.labels == label)).apply(experiment)
    labels, others = emptied.data.labels, classes[:label] + classes[label + 1 :]
    return _with_classes(emptied, replace(emptied.data, labels=labels - (labels > label), classes=others))


def _with_classes(experiment: Experiment, data: Dataset) -> Experiment:
    """With one feature each class's points have their own height, so the canvas makes room for them."""
    viewport = experiment.viewport
    if len(viewport.axes) == 1:
        viewport = replace(viewport, bounds=Bounds(*viewport.bounds[:2], *home(data, viewport.axes)[2:]))
    return replace(_with_points(experiment, data), viewport=viewport)


@edit(tr_later("Rename class"))
def rename_class(experiment: Experiment, label: int, name: str) -> Experiment:
    classes, name = list(experiment.data.classes), " ".join(name.split())
    if not name:
        raise input_error("A class needs a name.")
    if any(other.casefold() == name.casefold() for other in classes[:label] + classes[label + 1 :]):
        raise input_error("Another class is already named “{name}”.", name=name)
    classes[label] = name
    return replace(experiment, data=replace(experiment.data, classes=tuple(classes)))


@edit(tr_later("Change the positive class"))
def swap_classes(experiment: Experiment) -> Experiment:
    """Of two. Unlike choosing the classes again, this keeps edited points."""
    data, source = experiment.data, experiment.source
    if (chosen := source.selection) and chosen.classes and len(chosen.classes) == 2:
        source = replace(source, selection=replace(chosen, classes=chosen.classes[::-1]))
    swapped = replace(data, labels=1 - data.labels, classes=data.classes[::-1])
    return replace(experiment, source=source, data=swapped)


@edit(tr_later("Centre features"))
def centre_features(experiment: Experiment, features: tuple[int, ...]) -> Experiment:
    """Subtract a round number near each feature's mean, and say so in its name."""
    points, names = experiment.data.points.copy(), list(experiment.data.features)
    for feature in features:
        mean, spread = points[:, feature].mean(), np.ptp(points[:, feature])
        if spread:
            offset = float(round(mean, -int(np.floor(np.log10(spread)))))
            points[:, feature] -= offset
            names[feature] = f"({names[feature]} {MINUS if offset > 0 else '+'} {number(abs(offset), 15)})"
    return _with_features(experiment, replace(experiment.data, points=points, features=tuple(names)))


@edit(tr_later("Drop feature"))
def drop_feature(experiment: Experiment, feature: int) -> Experiment:
    data = experiment.data
    names = data.features[:feature] + data.features[feature + 1 :]
    points = np.delete(data.points, feature, 1)
    return _with_features(experiment, replace(data, points=points, features=names))


def _with_features(experiment: Experiment, data: Dataset) -> Experiment:
    return replace(_with_points(experiment, data), viewport=experiment.viewport.for_data(data))


@edit(tr_later("Change test split"))
def resplit(experiment: Experiment, share: float | None = None, seed: int | None = None) -> Experiment:
    old = experiment.split
    share, seed = old.share if share is None else share, old.seed if seed is None else seed
    return replace(experiment, split=Split.draw(len(experiment.data), share, seed))


@edit(tr_later("Change settings"))
def change_settings(experiment: Experiment, /, **changes: Any) -> Experiment:
    """Of the active model."""
    models = list(experiment.models)
    settings = replace(experiment.settings, **changes)
    if "degree" in changes and "start" not in changes:
        settings = _with_start_for_degree(settings, experiment.settings.degree, len(experiment.data.features))
    models[experiment.active] = settings
    return replace(experiment, models=tuple(models))


def change_setting(name: str, value: object) -> Edit:
    """As its control does, so that Undo names it."""
    label = tr("Change “{setting}”", setting=tr(SETTINGS[name].title))
    return replace(change_settings(**{name: value}), label=label)


def _with_start_for_degree(settings: Settings, old_degree: int, feature_count: int) -> Settings:
    """Typed starting weights stay with their terms, and new terms start at zero."""
    if not isinstance(settings.start, tuple):
        return settings
    old, new = (term_count(feature_count, degree) + 1 for degree in (old_degree, settings.degree))
    if len(settings.start) % old or new > MAX_TERMS + 1:
        return settings
    rows = np.pad(np.reshape(settings.start, (-1, old)), ((0, 0), (0, new)))[:, :new]
    return replace(settings, start=tuple(rows.ravel().tolist()))


@edit(tr_later("Change view"))
def change_viewport(experiment: Experiment, /, **changes: Any) -> Experiment:
    viewport = replace(experiment.viewport, **changes)
    return replace(experiment, viewport=viewport) if viewport.bounds.drawable else experiment


@edit(tr_later("Zoom"))
def zoom(experiment: Experiment, factor: float, centre: tuple[float, float] | None = None) -> Experiment:
    """Closer by a factor, keeping one position (by default the middle) where it is."""
    viewport = experiment.viewport
    left, right, bottom, top = viewport.bounds
    x, y = centre or ((left + right) / 2, (bottom + top) / 2)
    fitted = viewport.at_home(experiment.data).bounds
    closeness = (fitted.right - fitted.left) / (right - left) * factor
    if closeness > _MOST_ZOOM if factor > 1 else closeness < 1 / _MOST_ZOOM:
        return experiment
    if len(viewport.axes) > 1:
        bottom, top = y + (bottom - y) / factor, y + (top - y) / factor
    bounds = Bounds(x + (left - x) / factor, x + (right - x) / factor, bottom, top)
    return change_viewport(bounds=bounds).apply(experiment)


@edit(tr_later("Fit view to data"))
def go_home(experiment: Experiment) -> Experiment:
    return replace(experiment, viewport=experiment.viewport.at_home(experiment.data))


@edit(tr_later("Change between plane and slice"))
def show_plane(experiment: Experiment, on_plane: bool) -> Experiment:
    viewport = replace(experiment.viewport, on_plane=on_plane and len(experiment.data.features) > 2)
    return (
        experiment
        if viewport == experiment.viewport
        else go_home().apply(replace(experiment, viewport=viewport))
    )


@edit(tr_later("Change axes"))
def show_feature(experiment: Experiment, axis: int, feature: int) -> Experiment:
    """Put a feature across (axis 0) or up (1). If the other axis has it, the two swap."""
    axes = list(experiment.viewport.axes)
    if axes[1 - axis] == feature:
        axes[1 - axis] = axes[axis]
    axes[axis] = feature
    return change_viewport(axes=tuple(axes), on_plane=False).then(go_home()).apply(experiment)


@edit(tr_later("Move slice"))
def hold_feature(experiment: Experiment, feature: int, value: float) -> Experiment:
    held = list(experiment.viewport.held)
    held[feature] = value
    return change_viewport(held=tuple(held)).apply(experiment)


@edit(tr_later("Open a view"))
def open_view(experiment: Experiment, name: str | None) -> Experiment:
    """None closes it. Points that were marked in a view are not marked after it."""
    old = experiment.open_view
    marked = old.marked if old.name in (None, name) else ()
    return replace(experiment, open_view=replace(old, name=name, marked=marked))


@edit(tr_later("Choose"))
def choose(experiment: Experiment, control: str, choice: Choice | None) -> Experiment:
    """In a view. None goes back to the view's default."""
    old = experiment.open_view
    choices = {name: each for name, each in {**old.choices, control: choice}.items() if each is not None}
    return replace(experiment, open_view=replace(old, choices=choices))


@edit(tr_later("Mark points"))
def mark(experiment: Experiment, *rows: int) -> Experiment:
    return replace(experiment, open_view=replace(experiment.open_view, marked=rows))
