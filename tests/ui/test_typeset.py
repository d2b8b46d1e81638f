import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from logitlab.errors import InputError
from logitlab.ui.typeset import MOST_CHARACTERS, _typeset, typeset

SOUND = [
    r"p = \sigma(z) = \frac{1}{1 + e^{-z}}",
    r"-J = \frac{1}{n} \sum_{i=1}^n \left[ y_i \log p_i + (1 - y_i) \log(1 - p_i) \right]",
    r"\mathbf{w} \leftarrow \mathbf{w} - \eta \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}",
    r"\hat{y} = \begin{cases} 1 & z > 0 \\ 0 & \text{if not} \end{cases}",
    r"\left( \begin{matrix} a \\ b \\ c \\ d \\ e \\ f \end{matrix} \right) < 50\%",
    r"\operatorname{sign}(β) ≤ \| \boldsymbol{\beta} \|_1",
]


def ink(paint):
    image = QImage(900, 400, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        paint(painter)
    return np.frombuffer(image.constBits(), np.uint8).reshape(400, 900) < 128


@pytest.mark.parametrize("latex", SOUND)
def test_the_outline_is_what_ziamaths_own_svg_shows(qapp, latex, monkeypatch):
    formula = typeset(latex)
    import ziamath
    from ziamath.tex import tex2mml

    monkeypatch.setattr(ziamath.config, "svg2", False)
    math = ziamath.Math(fromstring(tex2mml(latex)), 20)
    svg = QSvgRenderer(QByteArray(math.svg().encode()))
    box = svg.viewBoxF()
    place = QRectF(2 * box.topLeft() + QPointF(10, 200), 2 * box.size())
    theirs = ink(lambda painter: svg.render(painter, place))
    start = QPointF(10 + 2 * min(math.node.bbox.xmin, 0), 200)
    ours = ink(lambda painter: formula.paint(painter, start, 40, QColor("black")))
    assert theirs.sum() > 500 and (ours != theirs).sum() < 0.05 * theirs.sum()
    rows, columns = np.nonzero(ours)
    assert 200 - rows.min() == pytest.approx(40 * formula.ascent, abs=2)
    assert rows.max() - 200 == pytest.approx(40 * formula.descent, abs=2)
    assert columns.max() - start.x() == pytest.approx(40 * formula.width, abs=2)


def test_the_baseline_and_the_named_parts():
    assert typeset("x").descent < 0.02 < 0.15 < typeset("y").descent
    assert typeset(r"\sum_i^n x", inline=True).ascent < typeset(r"\sum_i^n x").ascent
    whole, top, bottom = typeset(r"1 + \class{all}{\frac{\class{top}{a}}{\class{bottom}{b}}}").symbols
    assert [whole.name, top.name, bottom.name] == ["all", "top", "bottom"]
    assert whole.box.contains(top.box.center()) and whole.box.left() > 1
    assert top.box.bottom() < bottom.box.top()


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        ("", "empty"),
        (r"\quad", "empty"),
        ("x" * (MOST_CHARACTERS + 1), "at most 600"),
        ("x" * MOST_CHARACTERS, "too large"),
        ("{" * 200 + "x" + "}" * 200, "too deeply"),
        (r"\left(" * 30 + "x" + r"\right)" * 30, "too deeply"),
        (r"\sqrt" * 100 + " x", "too deeply"),
        (r"\frac{1}{2", "braces"),
        (r"}x{", "braces"),
        (r"\left( x", "not valid"),
        (r"x^", "not valid"),
        (r"\input{notes.tex}", r"“\\input”"),
        (r"\def\a{\a\a}\a", r"“\\def”"),
        (r"\newcommand{\a}{x}", r"“\\newcommand”"),
        (r"\href{page}{x}", r"“\\href”"),
        (r"\hspace{99999em}", r"“\\hspace”"),
        (r"\color{red} x", r"“\\color”"),
        (r"\begin{array}{c} x \end{array}", "array"),
        (r"\text{<mspace width='9999em'/>}", "Words"),
        (r"\text{&amp;}", "Words"),
        (r"\text {<b>}", "Words"),
        (r'\class{a" mathsize="9999}{x}', "Words"),
        ("50% of x", "“%”"),
        ("a &lt; b", "“&”"),
        (r"\text{שלום}", "“ש”"),
    ],
)
def test_what_cannot_be_set_is_refused_with_its_cause(latex, cause):
    with pytest.raises(InputError, match=cause):
        typeset(latex)


PIECES = r"""x 1 2in { } ^ _ & \\ < > " ' ( \frac \sqrt [ ] \left( \right) \text \text{a} \class{a} \sum \hat
\begin{cases} \end{cases} \big \mathbf \overbrace \binom \, \limits \middle| \ é"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8))
def test_any_latex_is_set_or_refused(pieces):
    try:
        formula = typeset(" ".join(pieces))
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert 0 < formula.width <= 80 and 0 < formula.ascent + formula.descent < 30


def test_workers_can_share_it():
    sources = [rf"\text{{at {count}}} \frac{{x_{count}}}{{\sqrt{{y}}}}" for count in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(typeset, sources))
    assert [each.outline for each in together] == [
        _typeset.__wrapped__(each, False, "").outline for each in sources
    ]


def test_ziamath_is_imported_on_first_use():
    code = (
        "import sys, logitlab.ui.typeset; sys.exit('ziamath' in sys.modules or 'latex2mathml' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("latex", ["z = {}10", r"w \approx {}1", "(2, {}1)"])
def test_a_sign_is_spaced_as_one_and_not_as_a_subtraction(latex):
    sign, grouped = (typeset(latex.format(minus)).width for minus in ("-", "{-}"))
    assert sign <= grouped + 0.01 and sign < typeset(latex.format("")).width + 0.8
    assert typeset("z - 1").width > typeset("z 1").width + 1.1
