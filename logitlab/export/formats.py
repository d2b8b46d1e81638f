"""The kinds of file that can be exported, by suffix."""

from collections.abc import Callable

from logitlab.export.points_csv import table_bytes
from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot

PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".gif")  # painted by `ui.exporting`


def _experiment_bytes(snapshot: Snapshot) -> bytes:
    from logitlab.experiment.file_format import encode

    experiment, step = snapshot.experiment, snapshot.step
    return encode(experiment, step and min(step, max(model.steps for model in experiment.models)))


TEXT_FORMATS: dict[str, Callable[[Snapshot], bytes]] = {
    ".py": lambda snapshot: script_text(snapshot).encode(),
    ".csv": table_bytes,
    ".logitlab": _experiment_bytes,
}
