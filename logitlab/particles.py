"""Korean particles, whose form depends on how the word before them ends.

A message has the pair after its blank, as in `{name}을(를)`. The pair stays where the sound cannot be known.
"""

import re
from collections.abc import Callable
from typing import Literal
from unicodedata import digit, normalize

Ending = Literal["vowel", "ㄹ", "consonant"]

# After a consonant, and after a vowel.
_FORMS = {
    "은(는)": ("은", "는"),
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
    "(이)": ("이", ""),
}
_AFTER_A_BLANK = re.compile(rf"(\{{[^{{}}]+\}})([”’\"')*]*)({'|'.join(map(re.escape, _FORMS))})")
_UNSPOKEN = "”’\"')] \u2069"
_DIGITS = "영일이삼사오육칠팔구"  # 십, 백, 천 and 만 end as 영 does
_SIGNS = {"%": "트", "L": "엘", "M": "엠", "N": "엔", "R": "알"}  # the other letters' names end in a vowel


def _ending(word: str) -> Ending | None:
    word = normalize("NFC", word).rstrip(_UNSPOKEN)
    last = word[-1:]
    if last.isdigit():
        last = _DIGITS[digit(last)]
    elif re.search(r"(%|[A-Z]|\b[a-z])$", word):  # which are read letter by letter
        last = _SIGNS.get(last.upper(), "이")
    if not "가" <= last <= "힣":
        return None
    final = (ord(last) - ord("가")) % 28
    return "vowel" if final == 0 else "ㄹ" if final == 8 else "consonant"


def with_particles(message: str, value_of: Callable[[str], str]) -> str:
    """With one form of each pair. Its blanks are still to be filled, so no user's text is changed."""

    def choose(match: re.Match[str]) -> str:
        blank, closing, pair = match.groups()
        if (ending := _ending(value_of(blank))) is None:
            return match[0]
        return blank + closing + _FORMS[pair][ending == "vowel" or (ending == "ㄹ" and pair == "(으)로")]

    return _AFTER_A_BLANK.sub(choose, message) if "(" in message else message
