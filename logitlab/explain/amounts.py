"""How many points there are, in words. With counts or trials it is their cases that count."""

from logitlab.data.dataset import Dataset
from logitlab.messages import tr_count
from logitlab.wording import number

_LONGEST = 10**7


def amount(data: Dataset, count: int) -> str:
    if data.cases is None:
        return tr_count("{count} point", "{count} points", count)
    return tr_count("{n} case", "{n} cases", count, n=short_count(count))


def short_count(count: int) -> str:
    """Exact, unless it would be too long for a cell or a label."""
    return f"{count:,}" if count < _LONGEST else number(count)
