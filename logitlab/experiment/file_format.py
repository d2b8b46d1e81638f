"""The `.logitlab` file: an experiment and its playhead as versioned JSON.

Another file can embed one: give a field the type `SavedExperiment`, and pass its value to `from_saved`.
"""

import codecs
from dataclasses import replace
from typing import Any

import msgspec
from numpy.typing import NDArray

from logitlab.cancel import chunks
from logitlab.errors import InputError, cause_of, input_error
from logitlab.experiment.document import Experiment
from logitlab.experiment.restoring import from_saved
from logitlab.experiment.saving import keeps_table, to_saved
from logitlab.experiment.schema import FORMAT, SavedExperiment
from logitlab.limits import MAX_FILE_BYTES, check_bytes
from logitlab.messages import tr_later

_PIECE = 20_000  # numbers encoded at a time; the window's thread can run between pieces
_TOO_LARGE = tr_later(
    "With this many rows and features, the saved experiment is larger than the limit of {limit} MB."
)


class _Header(msgspec.Struct):
    logitlab: int | None = None


def encode(experiment: Experiment, step: int | None) -> bytes:
    """`step` is the playhead, or None for the best fit. What this writes, `decode` reads."""
    content = msgspec.json.encode(to_saved(experiment, step, _written)) + b"\n"
    if len(content) > MAX_FILE_BYTES and keeps_table(experiment.source):
        return encode(replace(experiment, source=replace(experiment.source, table=None)), step)
    check_bytes(len(content), _TOO_LARGE)
    return content


def _written(array: NDArray[Any]) -> msgspec.Raw:
    pieces = (msgspec.json.encode(array[some].tolist())[1:-1] for some in chunks(len(array), _PIECE))
    return msgspec.Raw(b"[%b]" % b",".join(pieces))


def decode(content: bytes) -> tuple[Experiment, int | None]:
    """The experiment and its playhead's step. Raises InputError for a damaged, newer or too large file."""
    check_bytes(len(content))
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(content, type=_Header).logitlab
    except (msgspec.ValidationError, RecursionError):
        version = None
    except ValueError as error:
        raise input_error("The saved experiment is damaged: it is cut short, or is not JSON.") from error
    if version is None:
        raise input_error("The file is not a LogitLab experiment.")
    if version > FORMAT:
        raise input_error(
            "The experiment was saved by a newer LogitLab (format {version}, "
            "not {known}), so update LogitLab to open it.",
            version=version,
            known=FORMAT,
        )
    try:
        saved = msgspec.json.decode(content, type=SavedExperiment)
    except (ValueError, InputError) as error:
        raise input_error("The saved experiment is damaged: {cause}", cause=cause_of(error)) from error
    return from_saved(saved)
