"""A page as PNG, SVG or PDF, always in the light theme: the one way from the canvas or a view to a file."""

import io
import re
import sys
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from PIL import Image
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QFont, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from logitlab.data.source import Source
from logitlab.messages import language, tr
from logitlab.ui.exporting.east_asian import searchable, with_whole_lines
from logitlab.ui.theme import EAST_ASIAN_FAMILIES, FONT_FAMILY, LIGHT, load_fonts

_Painter = TypeVar("_Painter", bound=QPainter)

DPI, MARGIN = 96, 14  # of the layout
_SVG_FONT = re.compile(rb'(<[^<>]* font-family="|^font-family=")' + FONT_FAMILY.encode() + rb'(,[^"]*)?"')
_SVG_FALLBACKS = ("Helvetica Neue", "Helvetica", "Arial")  # untranslated
_SVG_IMAGE = re.compile(rb'(href="data:image/png;base64,)([^"]+)')
_XML_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


@contextmanager
def _ending(painter: _Painter) -> Iterator[_Painter]:
    """Finishing a large file is slow. `end` would hold Python's lock meanwhile, and deleting does not."""
    try:
        yield painter
    finally:
        delete(painter)


def _png_in_base64(image: QImage) -> bytes:
    file = QBuffer()
    QImageWriter(file, b"png").write(image)
    return b64encode(file.data().data())


class _SvgPainter(QPainter):
    def __init__(self, generator: QSvgGenerator) -> None:
        super().__init__(generator)
        self._images: dict[bytes, bytes] = {}  # by what stands for them in the drawing

    def drawImage(self, rect: QRectF, image: QImage) -> None:  # type: ignore[override]
        """Qt would hold Python's lock while it compresses the image, so it gets one pixel instead."""
        stand_in = QImage(1, 1, QImage.Format.Format_RGB32)
        stand_in.fill(0xFF000000 + len(self._images))
        self._images[_png_in_base64(stand_in)] = _png_in_base64(image)
        super().drawImage(rect, stand_in)

    def with_images(self, svg: bytes) -> bytes:
        return _SVG_IMAGE.sub(lambda found: found[1] + self._images[found[2]], svg)

    def restore(self) -> None:
        """Qt's SVG would keep an inner clip after it has ended."""
        super().restore()
        if self.hasClipping():
            self.setClipPath(self.clipPath())


class _PdfPainter(QPainter):
    def setFont(self, font: Any) -> None:
        """The font's alternative digits and signs would be lost when the text is copied or searched."""
        font = QFont(font)
        for feature in ("tnum", "calt"):
            font.setFeature(QFont.Tag(feature), 0)
        super().setFont(font)


class ExportPage(ABC):
    """Widgets lay it out, so it is made on the UI thread. Then any one thread may use it."""

    width: int
    height: int
    scale: float

    @abstractmethod
    def paint(self, painter: QPainter) -> None:
        """In the layout's units."""

    def to_bytes(self, suffix: str) -> bytes:
        return {".png": self._png, ".svg": self._svg, ".pdf": self._pdf}[suffix]()

    def image(self) -> QImage:
        image = QImage(
            round(self.width * self.scale), round(self.height * self.scale), QImage.Format.Format_RGB32
        )
        with QPainter(image) as painter:
            painter.scale(self.scale, self.scale)
            self.paint_on_paper(painter)
        return image

    def paint_on_paper(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.width + 5, self.height + 5, LIGHT.colour("card"))
        self.paint(painter)

    def _png(self) -> bytes:
        """Pillow lets the window run while it compresses. The resolution keeps the size on a page."""
        rgb, file = self.image().convertToFormat(QImage.Format.Format_RGB888), io.BytesIO()
        shape = rgb.width(), rgb.height()
        copied = Image.frombuffer("RGB", shape, bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine(), 1)
        copied.save(file, "PNG", dpi=(DPI * self.scale,) * 2)
        return file.getvalue()

    def _svg(self) -> bytes:
        file, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
        generator.setOutputDevice(file)
        generator.setResolution(DPI)
        generator.setSize(QSize(self.width, self.height))
        generator.setViewBox(QRect(QPoint(), generator.size()))
        generator.setTitle(tr("A LogitLab figure"))
        generator.setDescription("")
        with _ending(_SvgPainter(generator)) as painter:
            self.paint_on_paper(painter)
        # A viewer without the font would otherwise take one with serifs.
        # Line by line, since one search through megabytes would hold up the window.
        drawing = with_whole_lines(bytes(file.data().data()).translate(None, _XML_CONTROLS))
        lines = map(painter.with_images, io.BytesIO(drawing))
        families = (*_SVG_FALLBACKS, *EAST_ASIAN_FAMILIES.get(language(), ()))
        named = (FONT_FAMILY + "".join(f", '{name}'" for name in families) + ', sans-serif"').encode()
        return b"".join(_SVG_FONT.sub(lambda found: found[1] + named, line) for line in lines)

    def _pdf(self) -> bytes:
        return pdf_of([self])


def pdf_of(pages: Iterable[ExportPage], title: str = "") -> bytes:
    """All pages have the size of the first."""
    file, pages = QBuffer(), iter(pages)
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    first = next(pages)
    writer, inches = QPdfWriter(file), QSizeF(first.width, first.height) / DPI
    writer.setResolution(DPI)
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("LogitLab")
    writer.setTitle(title)
    writer.setPdfVersion(QPdfWriter.PdfVersion.PdfVersion_1_6)  # which allows pages of over 200 inches
    with _ending(_PdfPainter(writer)) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or the shading becomes a JPEG
        first.paint_on_paper(painter)
        for page in pages:
            writer.newPage()
            page.paint_on_paper(painter)
    return searchable(bytes(file.data().data()))


def edit_note(source: Source) -> str:
    """What a figure says when its points are no longer those of the data that it is named after."""
    return tr("The data was edited in LogitLab.") if source.is_altered else ""


def start_without_display() -> None:
    """Fonts need an application. On Windows and macOS only the usual one has the system's fonts."""
    if QApplication.instance() is None:
        needs_display = sys.platform not in ("win32", "darwin")
        QApplication(["logitlab", *("-platform", "offscreen", "-platformtheme", "none") * needs_display])
    load_fonts()
