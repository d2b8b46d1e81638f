"""The kinds of file that can be exported, by suffix."""

from collections.abc import Callable
from functools import partial

from logitlab.csv_style import PLAIN, CsvStyle
from logitlab.experiment.saved_file import saved_bytes
from logitlab.export.points_csv import points_bytes
from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot

PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".gif")  # painted by `ui.exporting`


def _experiment_bytes(snapshot: Snapshot) -> bytes:
    experiment, step = snapshot.experiment, snapshot.step
    return saved_bytes(experiment, step and min(step, max(model.steps for model in experiment.models)))


def _regression_table(suffix: str, snapshot: Snapshot, style: CsvStyle = PLAIN) -> bytes:
    from logitlab.export import table_docx, table_report, table_text

    report = table_report.report_of(snapshot)
    if suffix == ".csv":
        return table_text.csv_bytes(report, style)
    return table_docx.docx_bytes(report) if suffix == ".docx" else table_text.latex_bytes(report)


# Each takes a snapshot, and a CSV may take a style after it.
TABLE_FORMATS: dict[str, Callable[..., bytes]] = {
    suffix: partial(_regression_table, suffix) for suffix in (".docx", ".csv", ".tex")
}
TEXT_FORMATS: dict[str, Callable[..., bytes]] = {
    ".py": lambda snapshot: script_text(snapshot).encode(),
    ".csv": points_bytes,
    ".logitlab": _experiment_bytes,
    ".docx": TABLE_FORMATS[".docx"],
    ".tex": TABLE_FORMATS[".tex"],
}
