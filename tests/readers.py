"""Other programs' readings of exported files."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from logitlab.resources import resource


def reading(*command, **variables):
    if sys.platform != "linux" and not shutil.which(command[0]):  # on Linux, run.py installs them
        pytest.skip(f"{command[0]} is not on the PATH")
    words, environment = list(map(str, command)), os.environ | variables
    return subprocess.run(words, env=environment, capture_output=True, check=True)


def output_of(*command, **variables):
    return reading(*command, **variables).stdout


def drawn_pdf(path, width, height):
    """As an image file's bytes. Through a file, since on Windows its line ends would change in a pipe."""
    reading("pdftoppm", "-singlefile", "-scale-to-x", width, "-scale-to-y", height, path, path)
    return path.with_name(f"{path.name}.ppm").read_bytes()


def drawn_svg(path, width, height):
    """By a reader that has the app's font. Only on Linux can rsvg-convert be given it."""
    if sys.platform == "linux":
        (fonts := path.with_name("fonts.conf")).write_text(
            f"<fontconfig><dir>{resource('fonts')}</dir><include>/etc/fonts/fonts.conf</include></fontconfig>"
        )
        return output_of("rsvg-convert", "-w", width, "-h", height, path, FONTCONFIG_FILE=str(fonts))
    drawing = re.sub(rb'(font-family="[^,"]*)[^"]*', rb"\1", path.read_bytes())  # Qt reads no list of fonts
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        QSvgRenderer(drawing).render(painter)
    image.save(file := QBuffer(), "PNG")
    return file.data().data()
