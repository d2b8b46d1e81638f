"""Which of two classes is the positive one: the illness, the event, the yes."""

import re
from collections.abc import Sequence

from logitlab.data.cells import folded

# A word on the left is the negative class beside a word on the right. The pairs come first, since
# they settle words of two meanings: 양성 is "positive" beside 음성, but "benign" beside 악성.
_PAIRS = (
    ("양성", "악성"),
    ("bad", "good"),
    ("f", "t"),
    ("n", "y"),
    ("n", "p"),
    (".*[-−](ve)?", r".*\+(ve)?"),
)
_NEGATIVE = re.compile(
    r"no|none|false|neg(ative)?|absent|healthy|well|normal|benign|controls?|alive|fail(ed|ure|s)?|reject(ed)?|"
    r"denied|lose|loss|lost|ham|legit(imate)?|genuine|nein|non|"
    r"否|无|無|没有|假|阴性?|陰性?|健康|正常|良性|对照组?|存活|生存|失败|拒绝|"
    r"아니[오요]|없음|없다|무|부|거짓|음성|건강|정상|대조군?|생존|실패|탈락"
)
_POSITIVE = re.compile(
    r"yes|true|pos(itive)?|present|ill|sick|diseased?|infected|abnormal|malignant|cancer|cases?|dead|died|"
    r"death|deceased|patients?|affected|"
    r"pass(ed)?|success|admit(ted)?|accept(ed)?|approved?|win|won|spam|fraud|default(ed)?|ja|oui|"
    r"是|有|真|阳性?|陽性?|患病|患者|生病|有病|发病|感染|异常|恶性|惡性|病例组?|死亡|成功|通过|及格|合格|录取|"
    r"예|네|있음|있다|유|여|참|양성|악성|질병|질환|환자군?|감염|비정상|이상|사망|성공|합격"
)
_NEGATION = re.compile(
    r"(?:(?:did ?n[o'’]t|not|no|never|without)[ _-]|(?:non|not|un|没有|[不未非无無没비불미무안])[ _-]?)(.+)"
)
_NEGATION_AFTER = re.compile(r"(.+?)[ _-]?(?:free|없음|아님|안 ?함)")
_AFFIRMATION = re.compile(r"^(?:has |with |[已有유])| ?(?:있음|함)$")
_CODE = re.compile(r"^\d+ ?[-=.:_)] ?(?=\D)|(?<=\w) ?\([-+−\d]\)$")  # as in "1 = yes" and "positive (+)"


def positive_last(names: Sequence[str]) -> tuple[int, int]:
    """The order of two class names: (1, 0) if the words say that the first is positive, else (0, 1)."""
    first, second = (_CODE.sub("", folded(name)) for name in names)
    return (1, 0) if _evidence(second, first) > _evidence(first, second) else (0, 1)


def _evidence(negative: str, positive: str) -> tuple[bool, int, bool]:
    """What speaks for this order, the weightiest first."""
    is_pair = any(re.fullmatch(no, negative) and re.fullmatch(yes, positive) for no, yes in _PAIRS)
    return is_pair, _sign(positive) - _sign(negative), _denies(negative, positive)


def _denied(name: str) -> str | None:
    match = _NEGATION.fullmatch(name) or _NEGATION_AFTER.fullmatch(name)
    return match[1] if match else None


def _denies(negative: str, positive: str) -> bool:
    """As "not fraud" denies "fraud", and "did not survive" denies "survived"."""
    rest = _denied(negative)
    if rest is None:
        return False
    return _AFFIRMATION.sub("", positive).startswith(rest) or positive.startswith(rest)


def _sign(name: str) -> int:
    """1 for a word of the positive class, −1 for one of the negative class, and 0 for any other."""
    if _POSITIVE.fullmatch(name):
        return 1
    if _NEGATIVE.fullmatch(name):
        return -1
    if rest := _denied(name):
        return -_sign(rest)  # "unhealthy" is the positive class
    last = re.split(r"[ _-]", name)[-1]  # as in "tested_positive"
    return _sign(last) if last != name else 0
