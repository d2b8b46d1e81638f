"""Asks how large a picture should be."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from logitlab.errors import InputError
from logitlab.export.size import Size
from logitlab.messages import tr
from logitlab.typed_numbers import parse_number
from logitlab.ui.exporting.page import DPI
from logitlab.ui.inputs import Field
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, column, label, row
from logitlab.wording import number


class SizeDialog(QDialog):
    def __init__(self, parent: QWidget, suffix: str, size: Size, then: Callable[[Size], object]) -> None:
        super().__init__(parent)
        self._suffix, self._size = suffix, size
        self.setWindowTitle(tr("Export as {format}", format=suffix[1:].upper()))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sharper = tr("More pixels for the same layout, for a sharper picture.")
        self._fields = {
            "width": Field(tr("Width"), tr("The width of the layout, in which text is 13 high.")),
            "height": Field(tr("Height"), tr("The height of the layout, in which text is 13 high.")),
            "scale": Field(tr("Scale"), sharper, parse_number, number),
        }
        for name, field in self._fields.items():
            field.setObjectName(f"export-{name}")
            field.entry.setProperty("role", None)
            field.chosen.connect(partial(self._change, name))
            field.refused.connect(self._show)
        self._result = label(role="muted", wrap=True)
        self._result.setObjectName("export-result")
        self._result.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._result.setMinimumHeight(theme().px(50))
        cancel = button(tr("Cancel"), tr("Export nothing."), self.reject)
        self._go = button(tr("Export…"), tr("Choose the file to write."), self._finish, role="primary")
        self._go.setObjectName("export-go")
        self._go.setDefault(True)
        buttons = row(STRETCH, cancel, self._go)
        self.setLayout(column(*self._fields.values(), self._result, buttons, spacing=8, margins=(16,)))
        self.setFixedWidth(theme().px(300))
        self.accepted.connect(lambda: then(self._size))
        self._show()
        self._go.setFocus()
        self.open()

    def _change(self, name: str, value: float) -> None:
        try:
            size = replace(self._size, **{name: value})  # type: ignore[arg-type]
            size.check(self._suffix)
        except InputError as error:
            self._show(str(error))
        else:
            self._size = size
            self._show()

    def _show(self, trouble: str = "") -> None:
        size, self._refused = self._size, bool(trouble)
        for name, field in self._fields.items():
            field.show_value(getattr(size, name))
        if self._suffix in (".svg", ".pdf"):
            width, height = (number(side / DPI * 2.54) for side in (size.width, size.height))
            result = tr(
                "{width} × {height} cm. Lines and text are vectors, so the scale only sharpens the shading.",
                width=width,
                height=height,
            )
        else:
            result = tr("{width:,} × {height:,} pixels.", width=size.pixels[0], height=size.pixels[1])
        self._result.setText(trouble or result)

    def _finish(self) -> None:
        """A click takes no focus, so a value that is still being typed has not been read yet."""
        self._refused = False
        self._go.setFocus()
        if not self._refused:
            self.accept()
