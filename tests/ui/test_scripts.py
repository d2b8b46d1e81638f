"""Chinese and Korean as they are painted: their fonts, their lines, and the files that hold them."""

import re
from xml.etree.ElementTree import fromstring

import pytest
from PySide6.QtGui import QAction, QFont, QFontDatabase, QFontMetricsF, QTextLayout
from PySide6.QtWidgets import QWidget

from logitlab import messages
from logitlab.lessons.text import Blank
from logitlab.line_breaks import without_marks
from logitlab.ui import theme
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.lessons.rich_text import PAD, formulas_in
from logitlab.ui.lessons.slide_text import SlideText, Words
from logitlab.ui.typeset import typeset
from logitlab.ui.views import code_text
from logitlab.ui.views.content import Content
from logitlab.ui.widgets import label, title_of
from logitlab.ui.wrapping import text_on
from tests.journeys.test_languages import choose
from tests.pseudo import speaking
from tests.readers import reading
from tests.test_line_breaks import CHINESE, KOREAN
from tests.wine import not_under_wine


@pytest.fixture(params=["zh", "ko"])
def code(request, qapp, monkeypatch):
    if not theme.fallback_families(request.param):
        pytest.skip("this system has no font for the language")
    monkeypatch.setattr(messages, "_language", request.param)
    return request.param


def slide_lines(text, width):
    block = SlideText(Words("", text), width, 20, formulas_in([text]), {Blank("loss"): "0.25"})
    layout = block._paragraphs[0]._layout
    lines = map(layout.lineAt, range(layout.lineCount()))
    return [without_marks(text_on(line, layout.text())).strip(" ") for line in lines]


@pytest.mark.parametrize("installed", [["Cascadia Mono"], ["Cascadia Mono", "Consolas"]])
def test_code_prefers_the_newer_fonts_of_windows(qapp, monkeypatch, installed):
    monkeypatch.setattr(code_text.QFontDatabase, "hasFamily", lambda name: name in installed)
    assert code_text.code_font(theme.LIGHT).families()[0] == installed[-1]


@not_under_wine("lacks Microsoft's fonts")
def test_the_language_picks_the_font_after_inter(code):
    def families(font):
        layout = QTextLayout("Iris 直骨" if code == "zh" else "Iris 붓꽃", font)
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return {(run.rawFont().familyName(), run.rawFont().weight() > 500) for run in layout.glyphRuns()}

    with speaking("ko" if code == "zh" else "zh"):  # as before a change of language
        families(theme.LIGHT.font())
    (own,) = set(theme.fallback_families(code))
    for bold in (False, True):
        assert families(theme.LIGHT.font(bold=bold)) == {("Inter", bold), (own, bold)}
    assert (own, False) in families(fixed := code_text.code_font(theme.LIGHT))
    assert QFontMetricsF(fixed).horizontalAdvance("iii") == QFontMetricsF(fixed).horizontalAdvance("WWW")


@pytest.mark.parametrize(
    ("system", "chinese", "korean"),
    [("win32", "Microsoft YaHei UI", "Malgun Gothic"), ("darwin", "PingFang SC", "Apple SD Gothic Neo")],
)
def test_windows_and_macos_are_asked_for_their_own_fonts(monkeypatch, system, chinese, korean):
    with monkeypatch.context() as patch:
        patch.setattr(theme.sys, "platform", system)
        found = [set(theme.fallback_families.__wrapped__(code)) for code in ("zh", "ko")]
    assert found == [{chinese}, {korean}]


def test_a_change_of_language_gives_every_widget_its_font(user):
    for code in ("zh", "ko", "en"):
        choose(user, code)
        wanted = ["Inter", *theme.fallback_families(code)]
        assert not [each for each in user.window.findChildren(QWidget) if each.font().families() != wanted]


def test_korean_slides_break_at_spaces_and_keep_particles(qapp):
    text = "이 **로그 손실**은 {loss}이고, 확률 $p$는 시그모이드 함수가 정합니다."
    for width in range(130, 500, 7):
        assert " ".join(slide_lines(text, width)) == re.sub(r"\{loss\}|\$p\$", PAD, text).replace("**", "")


def test_chinese_slides_fill_their_lines_and_keep_their_punctuation(qapp):
    text = CHINESE + "权重是$w_1$、$w_2$、$w_3$、$w_4$、$w_5$、$w_6$，损失（{loss}）很小。"
    for width in range(130, 500, 7):
        assert not any(line[0] in "，。、）”！…%" or line[-1] in "（“" for line in slide_lines(text, width))


def test_a_label_gives_its_text_back_unmarked(qapp):
    wrapped = label(KOREAN, wrap=True)
    assert wrapped.text() == wrapped.accessibleName() == KOREAN != wrapped.property("text")


def test_an_svg_has_whole_words_and_names_each_systems_font(code):
    text = (KOREAN if code == "ko" else CHINESE) * 3
    drawing = fromstring(ViewPage(Content([], text), "", (260, 100)).to_bytes(".svg"))
    lines = {}
    for each in drawing.iter("{http://www.w3.org/2000/svg}text"):
        assert each.get("y") not in lines
        assert all(f"'{name}'" in each.get("font-family") for name in theme.EAST_ASIAN_FAMILIES[code])
        lines[each.get("y")] = each.text
    assert len(lines) > 3 and "".join(lines.values()).replace(" ", "") == text.replace(" ", "")
    if code == "ko":
        assert " ".join(lines.values()).replace(" (", "(") == text


def test_an_svgs_words_have_room_in_a_wider_font(qapp):
    if not QFontDatabase.hasFamily("DejaVu Sans"):
        pytest.skip("needs the wide font that Linux falls back on")
    text = "The points that lie near the boundary, and on its wrong side, add the most to the loss. " * 3
    for width in range(300, 900, 50):
        page = ViewPage(Content([], text), text, (width, 100))
        for each in fromstring(page.to_bytes(".svg")).iter("{http://www.w3.org/2000/svg}text"):
            font = QFont("DejaVu Sans", weight=700 if int(each.get("font-weight")) > 500 else 400)
            font.setPixelSize(int(each.get("font-size")))
            assert float(each.get("x")) + QFontMetricsF(font).horizontalAdvance(each.text) < page.width


def test_a_pdf_gives_its_text_back(code, tmp_path):
    text = KOREAN if code == "ko" else "一个用户的长度、高度和页面表示几率，0～1。"
    (path := tmp_path / "text.pdf").write_bytes(ViewPage(Content([], text), "", (900, 100)).to_bytes(".pdf"))
    found = reading("pdftotext", path, "-")
    assert "".join(found.stdout.decode().split()) == text.replace(" ", "") and not found.stderr


def test_a_formula_shows_words_in_their_own_shapes(code):
    one, other, square = (typeset(rf"\frac{{\text{{{word}}}}}{{n}}") for word in ("损失", "손실", "■■"))
    assert one.outline != other.outline and one.width == pytest.approx(square.width, abs=0.1)
    assert min(one.outline.elementCount(), other.outline.elementCount()) > square.outline.elementCount()
    assert typeset(r"x_{成绩}").outline != typeset(r"x_{绩成}").outline


def test_the_mark_of_a_menus_key_is_no_part_of_its_title(qapp):
    texts = ["文件(&F)", "파일 (&F)", "打开(&O)…", "&File", "R&&D (A)"]
    assert [title_of(QAction(each)) for each in texts] == ["文件", "파일", "打开", "File", "R&D (A)"]
