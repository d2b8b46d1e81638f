"""The stated limits. Input past one is refused before memory is spent on it."""

from logitlab.errors import input_error
from logitlab.messages import tr_later
from logitlab.wording import number

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 1_000_000
MAX_CLASSES = 10
MAX_LEVELS = 50
MAX_CASES = 10**15  # floats still count these exactly
MAX_TERMS = 2_000
MAX_ROWS_TIMES_TERMS = 50_000_000
MAX_DEGREE = 20
MAX_STEPS = 1_000_000
MAX_MODELS = 4
MAX_SEED = 2**32 - 1
MAX_MAGNITUDE = 1e100
MAX_COLUMNS = 16_384  # as in a spreadsheet
MAX_CELLS = MAX_ROWS_TIMES_TERMS
MAX_KEPT_CELLS = 5_000_000  # of a table that is saved whole with its experiment


def check_range(title: str, value: float, limits: tuple[float, float]) -> None:
    """`title` is that of the value's control."""
    if not limits[0] <= value <= limits[1]:
        low, high = (number(limit, 10) for limit in limits)
        raise input_error(
            "{title} must be from {low} to {high}, not {value}.", title=title, low=low, high=high, value=value
        )


def check_bytes(
    size: int, refusal: str = tr_later("The file is larger than the limit of {limit} MB.")
) -> None:
    if size > MAX_FILE_BYTES:
        raise input_error(refusal, limit=MAX_FILE_BYTES // 1_000_000)
