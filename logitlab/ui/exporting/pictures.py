"""A page as PNG, SVG, PDF or GIF, always in the light theme.

Widgets lay the page out, so each `…_work` is called on the UI thread, and gives the work for a worker.
"""

import io
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.export.gif import Palette, Pixels, gif_bytes, schedule, trained_runs
from logitlab.export.size import MOST_PIXELS, Size
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr
from logitlab.ui.exporting.canvas_page import CanvasPage
from logitlab.ui.theme import FONT_FAMILY, LIGHT, load_fonts

_DPI = 96  # of the layout
_LONGEST_SIDE = 32_000  # pixels, past which Qt does not paint
_SVG_FONT = re.compile(rb'(<[^<>]* font-family="|^font-family=")' + FONT_FAMILY.encode() + rb'"')
_SVG_FALLBACKS = b", 'Helvetica Neue', Helvetica, Arial, sans-serif"
_XML_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


@dataclass(frozen=True)
class Page:
    """The canvas's and every view's one way to a file. Its methods are for a worker."""

    width: int
    height: int
    scale: float
    paint_contents: Callable[[QPainter], None]

    def to_bytes(self, suffix: str) -> bytes:
        return {".png": self._png, ".svg": self._svg, ".pdf": self._pdf}[suffix]()

    def image(self) -> QImage:
        image = QImage(
            round(self.width * self.scale), round(self.height * self.scale), QImage.Format.Format_RGB32
        )
        with QPainter(image) as painter:
            painter.scale(self.scale, self.scale)
            self._paint(painter)
        return image

    def _paint(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, self.width + 5, self.height + 5), LIGHT.colour("card"))
        self.paint_contents(painter)

    def _png(self) -> bytes:
        """Pillow lets the window run while it compresses. The resolution keeps the size on a page."""
        rgb, file = self.image().convertToFormat(QImage.Format.Format_RGB888), io.BytesIO()
        shape = rgb.width(), rgb.height()
        copied = Image.frombuffer("RGB", shape, bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine(), 1)
        copied.save(file, "PNG", dpi=(_DPI * self.scale,) * 2)
        return file.getvalue()

    def _svg(self) -> bytes:
        file, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
        generator.setOutputDevice(file)
        generator.setResolution(_DPI)
        generator.setSize(QSize(self.width, self.height))
        generator.setViewBox(QRect(QPoint(), generator.size()))
        generator.setTitle(tr("A LogitLab figure"))
        generator.setDescription("")
        with QPainter(generator) as painter:
            self._paint(painter)
        # A viewer without the font would otherwise take one with serifs.
        # Line by line, since one search through megabytes would hold up the window.
        lines = bytes(file.data().data()).translate(None, _XML_CONTROLS).splitlines(keepends=True)
        return b"".join(
            _SVG_FONT.sub(lambda found: found[0][:-1] + _SVG_FALLBACKS + b'"', line) for line in lines
        )

    def _pdf(self) -> bytes:
        file = QBuffer()
        file.open(QIODevice.OpenModeFlag.WriteOnly)
        writer, inches = QPdfWriter(file), QSizeF(self.width, self.height) / _DPI
        writer.setResolution(_DPI)
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setCreator("LogitLab")
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or the shading becomes a JPEG
            self._paint(painter)
        return bytes(file.data().data())


def start_without_display() -> None:
    """Fonts need an application. On Windows and macOS only the usual one has the system's fonts."""
    if QApplication.instance() is None:
        needs_display = sys.platform not in ("win32", "darwin")
        QApplication(["logitlab", *("-platform", "offscreen", "-platformtheme", "none") * needs_display])
    load_fonts()


def canvas_page(snapshot: Snapshot, size: Size) -> Page:
    laid_out, slots = CanvasPage(snapshot.experiment, size), range(len(snapshot.experiment.models))
    return Page(
        size.width,
        size.height,
        size.scale,
        lambda painter: laid_out.paint(painter, list(map(snapshot.fit, slots))),
    )


def sharpest_page(sides: tuple[int, int], paint: Callable[[QPainter], None], suffix: str) -> Page:
    """Up to three pixels to each of the layout's."""
    scale = int(min(3, _LONGEST_SIDE / max(sides), (MOST_PIXELS / sides[0] / sides[1]) ** 0.5))
    if suffix == ".png" and not scale:
        raise InputError(tr("This table is too large for a PNG image. Export it as SVG or PDF."))
    return Page(*sides, scale, paint)


def picture_work(snapshot: Snapshot, size: Size, suffix: str, speed: float = 1.0) -> Callable[[], bytes]:
    """`speed` is the playback's, for a GIF."""
    size.check(suffix)
    if suffix == ".gif":
        return partial(_gif, snapshot, CanvasPage(snapshot.experiment, size), speed)
    return partial(canvas_page(snapshot, size).to_bytes, suffix)


def pixels_of(image: QImage) -> Pixels:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def _gif(snapshot: Snapshot, laid_out: CanvasPage, speed: float) -> bytes:
    runs, size = trained_runs(snapshot), laid_out.size
    times = schedule(runs, speed)

    def frames() -> Iterator[Pixels]:
        for index, step in enumerate(times):
            checkpoint(index / len(times))
            paint = partial(laid_out.paint, fits=[(run, run.frame(step)) for run in runs], is_frame=True)
            yield pixels_of(Page(size.width, size.height, size.scale, paint).image())

    classes = LIGHT.classes[: len(snapshot.experiment.data.classes)]
    palette = Palette(
        LIGHT.card, LIGHT.text, classes, LIGHT.tint, (LIGHT.muted, LIGHT.outline, LIGHT.mistake)
    )
    return gif_bytes(frames(), list(times.values()), palette)
