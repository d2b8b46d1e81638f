"""The edits to an experiment's data, split, settings and view."""

from dataclasses import replace
from typing import Any

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.built_in_names import shown
from logitlab.data.catalogue import LETTERS
from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, blank
from logitlab.data.split import Split, split_up
from logitlab.errors import input_error
from logitlab.experiment.carrying_over import (
    are_alike,
    as_kind,
    models_for,
    with_renamed_terms,
    with_start_carried_over,
)
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, Label, edit
from logitlab.experiment.lock import check_unlocked
from logitlab.experiment.open_view import Choice
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.experiment.viewport import Bounds, home
from logitlab.learn.plane import Plane
from logitlab.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS
from logitlab.messages import tr_later
from logitlab.predictors import Predictors
from logitlab.wording import MINUS, number

_MOST_ZOOM = 1e4  # in or out, from the view that fits the data


@edit(tr_later("Load data"))
def load(experiment: Experiment, loaded: Loaded) -> Experiment:
    """New data under the same models, test share and split seed."""
    source, (data, split) = (
        loaded.source,
        split_up(loaded.data, experiment.split.share, experiment.split.seed),
    )
    viewport = experiment.viewport.for_data(data)
    if source.title != experiment.source.title:
        viewport = replace(viewport, equal_scales=source.has_one_unit)
    models = models_for(experiment, source, data.predictors)
    new = replace(experiment, source=source, data=data, split=split, viewport=viewport, models=models)
    is_new_table = source.is_own_table and source.title != experiment.source.title
    if is_new_table and len(models) > 1 and are_alike(new) and not are_alike(experiment):
        return replace(new, models=(new.settings,), active=0)  # nothing is left to compare
    return new


@edit(tr_later("Draw new points"))
def redraw(experiment: Experiment, loaded: Loaded) -> Experiment:
    """Another draw of the same data. The view stays, unless it would lose a point."""
    drawn, viewport = load(loaded).apply(experiment), experiment.viewport
    if loaded.data.predictors != experiment.data.predictors or viewport.on_plane:
        return drawn
    positions, (left, right, bottom, top) = viewport.positions(loaded.data), viewport.bounds
    inside = ((positions > (left, bottom)) & (positions < (right, top))).all()
    return replace(drawn, viewport=viewport) if inside else drawn


@edit(tr_later("Open"))
def become(_: Experiment, other: Experiment) -> Experiment:
    return other


def _with_points(experiment: Experiment, data: Dataset, split: Split | None = None) -> Experiment:
    """Every change to the points comes through here."""
    check_unlocked(experiment)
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
    data, axes = experiment.data, experiment.viewport.axes
    points = data.points.copy()
    if plane:
        points[row] += (position - plane.position_of(points[row])) @ plane.directions
    else:
        values = data.predictors.values_of(points[[row]])
        values[0, list(axes)] = position[: len(axes)]
        points[row] = data.predictors.points_of(values)[0]
    points[row] = data.predictors.snapped(points[[row]]).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)[0]
    return _with_points(experiment, replace(data, points=points))


@edit(tr_later("Remove points"))
def remove_points(experiment: Experiment, rows: Ints) -> Experiment:
    check_unlocked(experiment)  # also where the eraser meets no point
    if not len(rows):
        return experiment
    return _with_points(experiment, experiment.data.without(rows), experiment.split.without(rows))


@edit(tr_later("Relabel points"))
def relabel(experiment: Experiment, rows: Ints, label: int) -> Experiment:
    check_unlocked(experiment)
    labels = experiment.data.labels.copy()
    if (labels[rows] == label).all():
        return experiment
    labels[rows] = label
    return _with_points(experiment, replace(experiment.data, labels=labels))


@edit(tr_later("Clear points"))
def clear(experiment: Experiment) -> Experiment:
    """The classes, axes and view stay, ready for the user's own points."""
    emptied = remove_points(np.arange(len(experiment.data))).apply(experiment)
    source = blank().source
    models = models_for(experiment, source, experiment.data.predictors)
    return replace(emptied, source=source, data=source.naming(emptied.data), models=models)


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
    if name == shown(classes[label]):
        return experiment
    if not name:
        raise input_error("A class needs a name.")
    others = classes[:label] + classes[label + 1 :]
    if any(other.casefold() == name.casefold() for other in (*others, *map(shown, others))):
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
    data, names = experiment.data, {}
    points = data.points.copy()
    for feature in features:
        mean, spread, name = points[:, feature].mean(), np.ptp(points[:, feature]), data.features[feature]
        if spread:
            offset = float(round(mean, -int(np.floor(np.log10(spread)))))
            points[:, feature] -= offset
            centred = f"({name!s} {MINUS if offset > 0 else '+'} {number(abs(offset), 15)})"
            names[name] = data.predictors[data.predictors.owners[feature]].derived(centred)
    predictors = Predictors(
        tuple(replace(each, name=names.get(each.name, each.name)) for each in data.predictors)
    )
    models = tuple(with_renamed_terms(settings, names) for settings in experiment.models)
    return _with_features(experiment, replace(data, points=points, predictors=predictors), models)


@edit(tr_later("Drop feature"))
def drop_predictor(experiment: Experiment, predictor: int) -> Experiment:
    data = experiment.data
    others = Predictors(data.predictors.each[:predictor] + data.predictors.each[predictor + 1 :])
    points = np.delete(data.points, data.predictors.columns[predictor], 1)
    models = models_for(experiment, experiment.source, others)
    return _with_features(experiment, replace(data, points=points, predictors=others), models)


def _with_features(experiment: Experiment, data: Dataset, models: tuple[Settings, ...]) -> Experiment:
    """No case comes or goes, and only a remedy asks for it, so the lock does not stand in the way."""
    source, viewport = replace(experiment.source, edited=True), experiment.viewport.for_data(data)
    return replace(experiment, source=source, data=data, viewport=viewport, models=models)


@edit(tr_later("Change test split"))
def resplit(experiment: Experiment, share: float | None = None, seed: int | None = None) -> Experiment:
    old = experiment.split
    share, seed = old.share if share is None else share, old.seed if seed is None else seed
    data, split = split_up(experiment.data, share, seed)
    return replace(experiment, data=data, split=split)


@edit(tr_later("Change settings"))
def change_settings(experiment: Experiment, /, **changes: Any) -> Experiment:
    """Of the active model. Another kind brings its own defaults, and the other changes win over those."""
    models = list(experiment.models)
    settings = replace(
        as_kind(experiment.settings, changes.get("model", experiment.settings.model)), **changes
    )
    if "start" not in changes:
        settings = with_start_carried_over(settings, experiment.settings, experiment.data.predictors)
    models[experiment.active] = settings
    is_chosen = experiment.penalty_is_chosen or not changes.keys().isdisjoint(("penalty", "C"))
    return replace(experiment, models=tuple(models), penalty_is_chosen=is_chosen)


def change_setting(name: str, value: object) -> Edit:
    """As its control does, so that Undo names it."""
    label = Label(tr_later("Change “{setting}”"), SETTINGS[name].title)
    return replace(change_settings(**{name: value}), label=label)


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
    viewport = replace(experiment.viewport, on_plane=on_plane and len(experiment.data.predictors) > 2)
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
