"""A formula as one line of ordinary text, for a table's cell or a CSV file."""

import re
import unicodedata

_LONGEST = 200  # a longer one is no easier to read as a line
_GROUP = r"\{([^{}]*)\}"
_APART = "=≈≠<>≤≥+-,({})"  # what a fraction can stand beside without brackets of its own
_FUNCTIONS = ("log", "ln", "exp", "min", "max", "Pr", "tanh")  # untranslated
_SMALL = {  # Unicode has no others that most fonts can show
    "_": dict(zip("0123456789+-ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ", strict=True)),
    "^": dict(zip("0123456789+-inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵀ", strict=True)),
}
_SMALL_SIGNS = "".join(sign for signs in _SMALL.values() for sign in signs.values())


def plain_formula(latex: str) -> str:
    r"""`\lambda = \frac{1}{C}` is "λ = 1/C". One that has no such form stays as it was written."""
    text, before = re.sub(r"\\(?:(?:left|right)\b|[,; ])", " ", latex), None
    text = re.sub(r"\\([a-zA-Z]+)", _symbol, text)
    text = re.sub(rf"([_^])\s*(?:{_GROUP}|(\w))", _small, text)
    while text != before and len(latex) <= _LONGEST:  # from the innermost braces outwards
        before = text
        text = re.sub(rf"\\(?:text|mathrm|mathbf|operatorname){_GROUP}", r"\1", text)
        text = re.sub(r"\\hat\s*\{(\w)\}", "\\1\N{COMBINING CIRCUMFLEX ACCENT}", text)
        text = re.sub(rf"([_^]){_GROUP}", lambda found: found[1] + _as_one(found[2]), text)
        text = re.sub(rf"√{_GROUP}", r"√(\1)", text)
        text = re.sub(rf"\\[dt]?frac{_GROUP}{_GROUP}", _fraction, text)
    return f"${latex}$" if re.search(r"[\\{}]|√\[", text) else " ".join(text.split())


def _symbol(command: re.Match[str]) -> str:
    from latex2mathml.symbols_parser import convert_symbol

    if command[1] in _FUNCTIONS:
        return f" {command[1]}"
    sign = chr(int(code, 16)) if (code := convert_symbol(command[0])) else None
    return unicodedata.normalize("NFKC", sign) if sign and not unicodedata.combining(sign) else command[0]


def _small(index: re.Match[str]) -> str:
    """An index or a power in small signs, if each of its signs has one."""
    signs, small = (index[2] or index[3] or "").replace(" ", ""), _SMALL[index[1]]
    return "".join(map(small.__getitem__, signs)) if signs and small.keys() >= set(signs) else index[0]


def _as_one(text: str) -> str:
    return text if re.fullmatch(rf"(?:\w|[\d.]+)[{_SMALL_SIGNS}]*", text := text.strip()) else f"({text})"


def _fraction(found: re.Match[str]) -> str:
    text = f"{_as_one(found[1])}/{_as_one(found[2])}"
    beside = found.string[: found.start()].rstrip()[-1:], found.string[found.end() :].lstrip()[:1]
    return text if all(sign in _APART for sign in beside) else f"({text})"
