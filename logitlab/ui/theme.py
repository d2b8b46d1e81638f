"""Colours, type and sizes. Widgets ask `theme()` when they are built or painted, and hold no colours."""

import sys
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from logitlab.built_in_names import shown
from logitlab.colours import CLASS_COLOURS, TINT, channels
from logitlab.messages import language
from logitlab.resources import resource
from logitlab.wording import ISOLATES

FONT_FAMILY = "Inter"  # untranslated
# For what Inter lacks: Windows' own font, that of macOS, and those that Linux may have.
_CHINESE = "Microsoft YaHei UI,PingFang SC,Noto Sans CJK SC,Noto Sans SC,Source Han Sans SC"  # untranslated
_KOREAN = "Malgun Gothic,Apple SD Gothic Neo,Noto Sans CJK KR,Noto Sans KR,Source Han Sans K"  # untranslated
EAST_ASIAN_FAMILIES = {
    "zh": (*_CHINESE.split(","), "Source Han Sans CN", "WenQuanYi Micro Hei"),  # untranslated
    "ko": (*_KOREAN.split(","), "Source Han Sans KR", "NanumGothic"),  # untranslated
}
BODY, SMALL, HEADING, LARGE = 13, 12, 11, 26  # type sizes, in pixels

Colour = str | int  # the name of one of a theme's colours, "model-0" for a compared model's, or a class


@dataclass(frozen=True)
class Theme:
    window: str = "#f3f4f7"
    card: str = "#ffffff"
    hover: str = "#f3f5f9"
    border: str = "#e2e5eb"
    outline: str = "#d0d5de"
    text: str = "#1b2233"
    muted: str = "#5b667c"
    faint: str = "#a3abba"
    accent: str = "#2a5bd0"
    accent_strong: str = "#1f49ad"
    accent_soft: str = "#e3ebfc"
    on_accent: str = "#ffffff"
    trouble: str = "#fff6e0"
    trouble_edge: str = "#e8bd58"
    mistake: str = "#c81e3c"
    classes: tuple[str, ...] = CLASS_COLOURS
    models: tuple[str, ...] = ("#2a5bd0", "#d1345b", "#1b2233", "#12a5a5")  # those that are compared
    tint: float = TINT
    text_scale: float = 1.0
    mark_scale: float = 1.0  # of markers and lines
    slide_scale: float = 1.0  # of a lesson's words in Present, which grow with the screen anyway

    def colour(self, colour: Colour, opacity: float = 1) -> QColor:
        if not isinstance(colour, str):
            found = QColor(self.classes[colour])
        else:
            found = QColor(
                self.models[int(colour[6:])] if colour.startswith("model-") else getattr(self, colour)
            )
        found.setAlphaF(opacity)
        return found

    def ground(self, label: int) -> QColor:
        """The shading where a class is certain."""
        paper, full = channels(self.card), channels(self.classes[label])
        return QColor(*(paper + (full - paper) * self.tint).round().astype(int).tolist())

    def font(self, size: float = BODY, *, bold: bool = False, even_digits: bool = False) -> QFont:
        return QFont(_font(self.px(size), bold, even_digits, language()))

    def px(self, size: float) -> int:
        """A length that must grow with the text."""
        return round(size * self.text_scale)


LIGHT = Theme()
DARK = Theme(
    window="#12151c",
    card="#1b202a",
    hover="#252b38",
    border="#2c3342",
    outline="#3d4658",
    text="#e9edf5",
    muted="#a2adc2",
    faint="#667188",
    accent="#7aa5ff",
    accent_strong="#9bbcff",
    accent_soft="#263659",
    on_accent="#0e1526",
    trouble="#3b3117",
    trouble_edge="#a98526",
    mistake="#ff6b81",
    classes=(
        "#3d9fe0",
        "#f0ad1f",
        "#1fbf92",
        "#e08fbd",
        "#f57a26",
        "#8fd6ff",
        "#a488e8",
        "#c2c23d",
        "#d9507f",
        "#a9b2c3",
    ),
    models=("#7aa5ff", "#ff6f91", "#e9edf5", "#2fd0d0"),
    tint=0.3,
)
_current = LIGHT


def theme() -> Theme:
    return _current


@cache
def fallback_families(code: str) -> tuple[str, ...]:
    """The system's own choice may have Japanese forms, or no bold. Naming a missing font is slow."""
    if code not in EAST_ASIAN_FAMILIES:
        return ()
    windows, mac, *others = EAST_ASIAN_FAMILIES[code]
    own = {"win32": windows, "darwin": mac}.get(sys.platform)
    family = (own,) if own else tuple(filter(QFontDatabase.hasFamily, others))[:1]
    # Qt's cache of fonts tells two lists of fallbacks apart only by their lengths.
    return family * (1 + list(EAST_ASIAN_FAMILIES).index(code))


@cache
def _font(pixels: int, bold: bool, even_digits: bool, code: str) -> QFont:
    font = QFont([FONT_FAMILY, *fallback_families(code)])
    font.setPixelSize(max(pixels, 1))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # projectors show it as fringes
    if even_digits:
        font.setFeature(QFont.Tag("tnum"), 1)
    return font


def text_width(text: str, pixels: int, bold: bool = False, even_digits: bool = False) -> float:
    return _text_width(text, pixels, bold, even_digits, language())


@lru_cache(maxsize=8192)
def _text_width(text: str, pixels: int, bold: bool, even_digits: bool, code: str) -> float:
    return QFontMetricsF(_font(pixels, bold, even_digits, code)).horizontalAdvance(text)


def shortened(text: str, room: float, pixels: int, bold: bool = False) -> str:
    """On one line, and with an ellipsis if it is wider than the room."""
    if not (text := shown(text)).isprintable():
        text = "".join(each if each.isprintable() or each in ISOLATES else " " for each in text)
    if text_width(text, pixels, bold) <= room:
        return text
    metrics = QFontMetricsF(_font(pixels, bold, False, language()))
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)


def apply_theme(application: QApplication, new: Theme) -> None:
    global _current
    _current = new
    load_fonts()
    application.setStyle("Fusion")  # untranslated
    palette, role = QPalette(QColor(new.card), QColor(new.window)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), new.text),
        ((role.Base,), new.card),
        ((role.AlternateBase,), new.hover),
        ((role.Highlight,), new.accent_soft),
        ((role.Link, role.Accent), new.accent),
        ((role.PlaceholderText,), new.faint),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    application.setPalette(palette)
    application.setFont(new.font())
    sizes = {"control": f"{new.px(28)}px", "small": f"{new.px(22)}px"}
    style = Template(resource("style.qss").read_text("utf-8"))
    application.setStyleSheet(style.substitute(asdict(new), **sizes, icons=resource("icons").as_posix()))
    application.setFont(application.font())  # the first style sheet gives menus the system's font again


@cache
def load_fonts() -> None:
    for path in resource("fonts").glob("*.otf"):
        QFontDatabase.addApplicationFontFromData(QByteArray(path.read_bytes()))


def icon(name: str, colour: str | None = None) -> QIcon:
    return _icon(name, colour or theme().text, theme().faint)


@cache
def _icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    drawing, result = resource("icons", f"{name}.svg").read_text("utf-8"), QIcon()
    for mode, shade in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled_colour)):
        renderer = QSvgRenderer(QByteArray(drawing.replace("currentColor", shade).encode()))
        for size in (18, 36, 72):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result
