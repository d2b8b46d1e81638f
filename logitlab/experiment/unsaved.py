"""Whether an experiment holds work that its user would miss. Views and the playhead never count."""

from pathlib import Path

from logitlab.atomic import is_same_file
from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.experiment.document import Experiment, usual_settings


def is_unsaved(work: Experiment, kept: Experiment, has_file: bool) -> bool:
    """`kept` is the experiment as it was opened or last saved."""
    same_data = work.data == kept.data
    if has_file:
        return not (same_data and work.models == kept.models and work.split == kept.split)
    if not len(work.data):
        return False
    own_models = work.models not in (kept.models, (usual_settings(work.source),))
    split = work.split.share, work.split.seed
    own_split = work.split.share and split != (kept.split.share, kept.split.seed)
    return bool(own_models or own_split or (not same_data and not _is_as_offered(work)))


def has_own_points(work: Experiment) -> bool:
    """Whether the points could not be had again from a built-in data set or from the table's file."""
    source = work.source
    is_from_file = source.table is not None and source.table.path is not None
    return len(work.data) > 0 and (is_edited(work) or not (source.built_in or is_from_file))


def is_other_data(before: Experiment, after: Experiment) -> bool:
    """Whether an edit brought another data set, or the same one again without the user's changes."""
    old, new = before.source, after.source
    if old is new:
        return False
    if (old.title, old.built_in) != (new.title, new.built_in):
        return True
    drops_edits = (old.edited and not new.edited) or (is_edited(before) and not is_edited(after))
    return drops_edits or (not old.built_in and old.table is not new.table)


def is_edited(work: Experiment) -> bool:
    """Its points, or the names of its classes."""
    chosen = work.source.selection
    return work.source.edited or bool(chosen and chosen.classes and {*chosen.classes} != {*work.data.classes})


def is_source_of(work: Experiment, path: Path) -> bool:
    """Whether the data was read from this file. A saved experiment knows only its name."""
    source = work.source
    if source.table is not None and source.table.path:
        return is_same_file(source.table.path, path)
    return not source.built_in and source.title == path.name and path.exists()


def _is_as_offered(work: Experiment) -> bool:
    """Whether the data is a built-in set just as the menu gives it."""
    source = work.source
    entry = CATALOGUE.get(source.built_in or "")
    if entry is None or source.edited or source.selection is None or source.table is None:
        return False
    classes = source.table.column(source.selection.label or "").values.names
    usual = entry.recipe if isinstance(entry, Generated) else None, entry.selection.features, classes
    return (source.recipe, work.data.features, work.data.classes) == usual
