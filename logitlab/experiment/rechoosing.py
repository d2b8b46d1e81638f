"""Another choice of a table's columns, which keeps what the user had set up around them."""

from dataclasses import replace

from logitlab.data.source import Loaded
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.experiment.viewport import Viewport
from logitlab.messages import tr_later


@edit(tr_later("Choose columns"))
def rechoose(experiment: Experiment, loaded: Loaded) -> Experiment:
    chosen = edits.load(loaded).apply(experiment)
    old, new = experiment.source.selection, loaded.source.selection
    if not (old and new and (old.label, old.trials or "") == (new.label, new.trials or "")):
        return chosen
    data = replace(chosen.data, classes=_class_names(experiment, chosen.data.classes))
    return replace(chosen, data=data, viewport=_viewport(experiment, chosen))


def _class_names(before: Experiment, written: tuple[str, ...]) -> tuple[str, ...]:
    """Those that the user gave the table's classes, unless classes were added or removed since."""
    kept = before.source.selection and before.source.selection.classes
    if not kept or len(kept) != len(before.data.classes):
        return written
    given = dict(zip(kept, before.data.classes, strict=True))
    if any(old != new and new in given for old, new in given.items()) and before.source.edited:
        return written  # a class has moved up in place of one that was removed
    names = tuple(given.get(name, name) for name in written)
    return names if len({name.casefold() for name in names}) == len(names) else written


def _viewport(before: Experiment, after: Experiment) -> Viewport:
    """The same features keep their axes and slice. An axis of another kind is fitted to the data again."""
    old, new, fresh = before.data.predictors, after.data.predictors, after.viewport
    if old.names != new.names or before.data.counts != after.data.counts:
        return fresh
    is_same = [one.levels == other.levels for one, other in zip(old, new, strict=True)]
    held = tuple((before.viewport if same else fresh).held[at] for at, same in enumerate(is_same))
    viewport = replace(before.viewport, held=held, predictors=new)
    return viewport if all(is_same[axis] for axis in viewport.axes) else viewport.at_home(after.data)
