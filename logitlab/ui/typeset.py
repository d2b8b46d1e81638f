r"""LaTeX as outlines, for any painter. The LaTeX may be a stranger's.

Only symbols and the commands listed here are read, so there are no macros, lengths, colours, links or files.
`\class{name}{…}` names a part, so that its place can be found.
"""

import re
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QTransform

from logitlab.errors import InputError, input_error
from logitlab.han_spacing import HAN
from logitlab.messages import language
from logitlab.ui.theme import LIGHT
from logitlab.wording import HANGUL

MOST_CHARACTERS = 600
_MOST_DEPTH = 12  # of braces
_MOST_WORK = 8_000  # symbols laid out, counting each time
_MOST_SIZE = 80, 16  # across and up, in ems
_EM = 20  # the size at which it is laid out: ziamath's smallest scripts are a fixed 7.2
_COMMANDS = re.compile(
    r"[dt]?frac|binom|sqrt|left|middle|right|[bB]igg?[lr]?|text|operatorname|class|q?quad|(no)?limits"
    r"|math(bb|bf|cal|it|rm|sf)|boldsymbol|(wide)?(hat|tilde)|bar|d?dot|vec|(over|under)(line|brace|set)"
    r"|log|ln|exp|min|max|lim|sup|inf|det|Pr|(sin|cos|tan)h?|[cl]?dots|(display|text)style"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(cases|aligned|[pb]?matrix)\}")
_WORDS = re.compile(r"\\(?:text|class|operatorname)(?![a-zA-Z])(\{[^{}<>&\\\"]+\})?")
_OPERATOR = "{http://www.w3.org/1998/Math/MathML}mo"  # untranslated
_SIGNS, _BEFORE_A_SIGN = set("−-+±"), set("=≈≠<>≤≥←→([{,;×·⋅/−-+")
# The formulas' font has no Chinese or Korean. A square is laid out for each character, which is drawn there.
_SQUARE, _SQUARE_UNITS = "■", 932
_EAST_ASIAN = re.compile(f"[{HAN}{HANGUL}\u3001-\u30ff\uff01-\uff5e{_SQUARE}]")
_ONE_AT_A_TIME = threading.Lock()  # ziamath's font has a position in its file, and other state


class Symbol(NamedTuple):
    name: str
    box: QRectF


@dataclass(frozen=True, eq=False)
class Formula:
    """In ems, with y downwards. It starts at x = 0, and its baseline is y = 0."""

    outline: QPainterPath
    width: float
    ascent: float
    descent: float
    symbols: tuple[Symbol, ...]  # the named parts; one within another comes after it

    def paint(self, painter: QPainter, start: QPointF, size: float, colour: QColor) -> None:
        """From a point on the baseline, in type of this many pixels. Any thread."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(QTransform(size, 0, 0, size, start.x(), start.y()).map(self.outline), colour)


def typeset(latex: str, inline: bool = False) -> Formula:
    """For a worker: the first takes a few tenths of a second. `inline` keeps it low, to go in a sentence."""
    return _typeset(latex, inline, "" if latex.isascii() else language())


@lru_cache(maxsize=256)
def _typeset(latex: str, inline: bool, _language_of_its_font: str) -> Formula:
    with _ONE_AT_A_TIME:
        _check(latex)
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="ziamath")  # at its import
        from ziamath import Math
        from ziamath.tex import tex2mml

        try:
            tree = fromstring(tex2mml(latex.strip() or "{}", inline))
            if _work_of(tree) > _MOST_WORK:
                raise _too_deep()
            _mark_signs(tree)
            _stand_in(tree)
            return _formula_of(Math(tree, _EM).node)
        except InputError:
            raise
        except Exception as error:  # the two libraries have no common kind for what they cannot read
            raise input_error("This formula is incomplete, or is not valid LaTeX.") from error


def _too_deep() -> InputError:
    return input_error("This formula is nested too deeply.")


def _check(latex: str) -> None:
    if len(latex) > MOST_CHARACTERS:
        raise input_error("A formula can have at most {limit} characters.", limit=MOST_CHARACTERS)
    from latex2mathml.symbols_parser import convert_symbol

    if not all(_WORDS.findall(latex)):
        raise input_error("Words in a formula go in one pair of braces, without {signs}.", signs='\\ < > & "')
    depth, has_table = 0, bool(_ENVIRONMENT.search(latex))
    for token in re.findall(
        r"\\(?:begin|end)\b\s*\{?\w*|\\[a-zA-Z]+|\\?.", _ENVIRONMENT.sub("", latex), re.S
    ):
        depth += (token == "{") - (token == "}")
        if depth > _MOST_DEPTH:
            raise _too_deep()
        if depth < 0:
            break
        if token[1:2].isalpha():
            is_known = bool(_COMMANDS.fullmatch(token[1:]) or convert_symbol(token))
        else:
            is_known = has_table if token in ("&", "\\\\") else token not in "%#$\\"
        if not is_known:
            raise input_error("“{text}” cannot be used in a formula.", text=token[:30])
    if depth:
        raise input_error("The braces in this formula do not match.")


def _work_of(element: Element) -> int:
    """ziamath lays out all that is in a row twice, so its time doubles with each row within a row."""
    within = sum(map(_work_of, element))
    return 1 + len(element.text or "") + within * (1 if element.tag in ("msub", "msup", "mfrac") else 2)


def _mark_signs(tree: Element) -> None:
    """A minus after a relation, a comma or a bracket is a sign. ziamath spaces it as a subtraction."""
    for row in tree.iter():
        for before, each in pairwise(row):
            if each.text in _SIGNS and before.text in _BEFORE_A_SIGN and each.tag == before.tag == _OPERATOR:
                each.attrib.update(form="prefix", lspace="0", rspace="0")


def _stand_in(tree: Element) -> None:
    for each in tree.iter():
        if letters := _EAST_ASIAN.findall(text := each.text or ""):
            each.text = _EAST_ASIAN.sub(_SQUARE, text)
            each.set("letters", "".join(letters))


def _letter_outline(letter: str) -> QPainterPath:
    """In the units of the formulas' font, in the middle of its square."""
    font, outline = LIGHT.font(_SQUARE_UNITS), QPainterPath()
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    outline.addText((_SQUARE_UNITS - QFontMetricsF(font).horizontalAdvance(letter)) / 2, 0, font, letter)
    return QTransform.fromScale(1, -1).map(outline)


def _placed(node: Any, x: float, y: float) -> Iterator[tuple[Any, float, float]]:
    """A node of ziamath's layout and all within it, each with its origin."""
    yield node, x, y
    for (across, down), child in zip(getattr(node, "nodexy", ()), node.nodes, strict=False):
        yield from _placed(child, x + across, y + down)


def _outline_of(root: Any, left: float, baseline: float) -> QPainterPath:
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    letters: Iterator[str] = iter("")
    for node, x, y in _placed(root, left, baseline):
        if hasattr(node, "element") and (own := node.element.get("letters")):
            letters = iter(own)
        if hasattr(node, "glyph"):
            if node.glyph.index == 0:
                raise input_error("“{text}” cannot be used in a formula.", text=node.char)
            scale = node.funit_to_points(1) / _EM
            letter = next(letters, "") if node.char == _SQUARE else ""
            shape = _letter_outline(letter) if letter else _glyph_outline(node.glyph)
            outline.addPath(QTransform(scale, 0, 0, -scale, x / _EM, y / _EM).map(shape))
        elif hasattr(node, "length"):  # the bar of a fraction or a root
            outline.addRect(x / _EM, y / _EM, node.length / _EM, node.lw / _EM)
    return outline


def _glyph_outline(glyph: Any) -> QPainterPath:
    """In the font's units. A tall bracket is made of several."""
    outline = QPainterPath()
    if hasattr(glyph, "offsets"):
        for piece, offset in zip(glyph.glyphs, glyph.offsets, strict=True):
            outline.addPath(_glyph_outline(piece).translated(*((0, offset) if glyph.vert else (offset, 0))))
    draw: dict[str, Any] = {"moveto": outline.moveTo, "lineto": outline.lineTo, "quad": outline.quadTo}
    for stroke in glyph.operators:
        draw[type(stroke).__name__.lower()](*(QPointF(each.x, each.y) for each in stroke.points()[0]))
    return outline


def _formula_of(root: Any) -> Formula:
    left = -min(root.bbox.xmin, 0)
    outline = _outline_of(root, left, 0)
    box = outline.boundingRect()
    if box.isEmpty():
        raise input_error("This formula is empty.")
    width = box.right()
    if width > _MOST_SIZE[0] or box.height() > _MOST_SIZE[1]:
        raise input_error("This formula is too large to show.")
    symbols = [
        Symbol(name, _outline_of(node, x, y).boundingRect())
        for node, x, y in _placed(root, left, 0)
        if hasattr(node, "element") and (name := node.element.get("class"))
    ]
    return Formula(outline, width, max(-box.top(), 0), max(box.bottom(), 0), tuple(symbols))
