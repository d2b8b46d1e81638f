"""Chinese and Korean text, wrapped, joined and cut without a window."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QTextBoundaryFinder

from logitlab.cli.parser import Parser
from logitlab.line_breaks import lines_of, unbroken, without_marks
from logitlab.wording import as_title, columns, in_capitals, joined, start_of

CHINESE = "逻辑回归先算出得分（即“对数几率”），再把它变成概率。准确率为 98%，损失是 0.25……请点击“最优拟合”！"
KOREAN = "로지스틱 회귀는 “Iris”의 98%를 맞히고, 손실(loss)은 L2와 함께 3개월 만에 줄어듭니다."


def pieces_for_qt(text, kind=QTextBoundaryFinder.BoundaryType.Line):
    finder, units, found, start = QTextBoundaryFinder(kind, text), text.encode("utf-16-le"), [], 0
    while (end := finder.toNextBoundary()) > 0:
        found.append(units[2 * start : 2 * end].decode("utf-16-le"))
        start = end
    return found


def test_qt_breaks_marked_korean_only_at_spaces_and_before_a_bracket():
    pieces = [without_marks(each).strip() for each in pieces_for_qt(unbroken(KOREAN))]
    assert pieces == KOREAN.replace("(", " (").split()


def test_a_korean_word_too_long_for_a_line_may_still_break():
    assert len(pieces_for_qt(unbroken("가" * 40))) == 40


@given(st.text("가나 a1%(“”.\n中。"))
def test_marks_change_nothing_else(text):
    assert without_marks(unbroken(text)) == text


@pytest.mark.parametrize("width", range(10, 44))
def test_lines_fit_a_terminal_and_keep_their_punctuation(width):
    chinese, korean = lines_of(CHINESE, width), lines_of(KOREAN, width + 4)
    assert "".join(chinese).replace(" ", "") == CHINESE.replace(" ", "")
    assert max(map(columns, chinese)) <= width and max(map(columns, korean)) <= width + 4
    assert not any(line[0] in "，。）”！…%" or line[-1] in "（“" for line in chinese)
    assert " ".join(korean).replace(" (", "(") == KOREAN


def test_help_fits_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    parser = Parser("fit", CHINESE)
    parser.add_argument("--rate", help=CHINESE.replace("%", "%%"))
    assert 50 < max(map(columns, parser.format_help().splitlines())) <= 60


def test_columns():
    texts = ["abc", "损失 J", "한글", unicodedata.normalize("NFD", "한글é"), "\u2068א\u2069", "，"]
    assert list(map(columns, texts)) == [3, 6, 4, 5, 1, 2]


def test_a_cut_leaves_whole_characters():
    text = unicodedata.normalize("NFD", "한글 é") + "👩‍🔬👍🏽🇰🇷🇨🇳𠮷❤️x"
    whole = pieces_for_qt(text, QTextBoundaryFinder.BoundaryType.Grapheme)
    starts = ["".join(whole[:count]) for count in range(len(whole) + 1)]
    for most in range(len(text) + 2):
        assert start_of(text, most) == max((each for each in starts if len(each) <= most), key=len)


def test_sentences_and_capitals():
    assert joined(["拖动。", "", "按空格键。", None, "Iris 很好。"]) == "拖动。按空格键。Iris 很好。"
    assert joined(["끕니다.", "Drag.", "Go."]) == "끕니다. Drag. Go."
    assert [as_title("k近邻"), as_title("p값"), as_title("softmax回归")] == ["k近邻", "p값", "Softmax回归"]
    assert [in_capitals("Model"), in_capitals("k 近邻")] == ["MODEL", "k 近邻"]
