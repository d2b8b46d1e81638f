"""A figure as PNG, SVG, PDF or GIF. All but `start_without_display` is for a worker."""

import io
import re
import sys
from collections.abc import Iterator

import numpy as np
from PIL import Image
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from logitlab.cancel import checkpoint
from logitlab.export.gif import Palette, Pixels, gif_bytes, schedule, trained_runs
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.canvas.painting import paint_points
from logitlab.ui.exporting.figure import Figure, Fits, Points
from logitlab.ui.theme import FONT_FAMILY, LIGHT, load_fonts

_DPI = 96  # of the layout
_SVG_FONT = re.compile(rb'(<[^<>]* font-family="|^font-family=")' + FONT_FAMILY.encode() + rb'"')
_SVG_FALLBACKS = b", 'Helvetica Neue', Helvetica, Arial, sans-serif"
_XML_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


def start_without_display() -> None:
    """Fonts need an application. On Windows and macOS only the usual one has the system's fonts."""
    if QGuiApplication.instance() is None:
        needs_display = sys.platform not in ("win32", "darwin")
        QGuiApplication(["logitlab", *("-platform", "offscreen", "-platformtheme", "none") * needs_display])
    load_fonts()


def picture_bytes(snapshot: Snapshot, size: Size, suffix: str, speed: float = 1.0) -> bytes:
    """`speed` is the playback's, for a GIF."""
    size.check(suffix)
    if suffix == ".gif":
        return _gif(snapshot, size, speed)
    if suffix == ".png":
        return png_bytes(figure_image(snapshot, size), size.scale)
    return {".svg": _svg, ".pdf": _pdf}[suffix](Figure(snapshot.experiment, size), _fits(snapshot))


def figure_image(snapshot: Snapshot, size: Size) -> QImage:
    return _image(Figure(snapshot.experiment, size), _fits(snapshot))


def png_bytes(image: QImage, scale: float) -> bytes:
    """Pillow lets the window run while it compresses. The resolution keeps the size on a page."""
    rgb, file = image.convertToFormat(QImage.Format.Format_RGB888), io.BytesIO()
    shape = rgb.width(), rgb.height()
    copied = Image.frombuffer("RGB", shape, bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine(), 1)
    copied.save(file, "PNG", dpi=(_DPI * scale, _DPI * scale))
    return file.getvalue()


def pixels_of(image: QImage) -> Pixels:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def _fits(snapshot: Snapshot) -> Fits:
    return [snapshot.fit(slot) for slot in range(len(snapshot.experiment.models))]


def _image(figure: Figure, fits: Fits, points: Points | None = None) -> QImage:
    image = QImage(*figure.size.pixels, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(figure.size.scale, figure.size.scale)
        figure.paint(painter, fits, points)
    return image


def _svg(figure: Figure, fits: Fits) -> bytes:
    file, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
    size = QSize(figure.size.width, figure.size.height)
    generator.setOutputDevice(file)
    generator.setResolution(_DPI)
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setTitle("A LogitLab figure")
    generator.setDescription("The points, and the model's decision boundary.")
    with QPainter(generator) as painter:
        figure.paint(painter, fits)
    content = bytes(file.data().data()).translate(None, _XML_CONTROLS)
    # A viewer without the font would otherwise take one with serifs.
    # Line by line, since one search through megabytes would hold up the window.
    lines = content.splitlines(keepends=True)
    return b"".join(
        _SVG_FONT.sub(lambda found: found[0][:-1] + _SVG_FALLBACKS + b'"', line) for line in lines
    )


def _pdf(figure: Figure, fits: Fits) -> bytes:
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    writer, inches = QPdfWriter(file), QSizeF(figure.size.width, figure.size.height) / _DPI
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("LogitLab")
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or the shading becomes a JPEG
        figure.paint(painter, fits)
    return bytes(file.data().data())


def _gif(snapshot: Snapshot, size: Size, speed: float) -> bytes:
    figure, runs = Figure(snapshot.experiment, size), trained_runs(snapshot)
    times, layers = schedule(runs, speed), dict[int, QImage]()

    def points(painter: QPainter, stage: Stage) -> None:
        """They stand still, so they are painted once."""
        if stage.slot not in layers:
            layers[stage.slot] = layer = QImage(*size.pixels, QImage.Format.Format_ARGB32_Premultiplied)
            layer.fill(Qt.GlobalColor.transparent)
            with QPainter(layer) as once:
                once.setRenderHint(QPainter.RenderHint.Antialiasing)
                once.setTransform(painter.transform())
                paint_points(once, stage, vector=True)
        painter.resetTransform()
        painter.drawImage(0, 0, layers[stage.slot])

    def frames() -> Iterator[Pixels]:
        for index, step in enumerate(times):
            checkpoint(index / len(times))
            yield pixels_of(_image(figure, [(run, run.frame(step)) for run in runs], points))

    classes = LIGHT.classes[: len(snapshot.experiment.data.classes)]
    palette = Palette(
        LIGHT.card, LIGHT.text, classes, LIGHT.tint, (LIGHT.muted, LIGHT.outline, LIGHT.mistake)
    )
    return gif_bytes(frames(), list(times.values()), palette)
