"""What the panels of the Compare menu have in common."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from logitlab.training.obstacles import fit_obstacle
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.panels.panel import Panel
from logitlab.ui.session import Session


class _Caption(QLabel):
    """Its text can change in every frame of a drag: it lays the panel out only when it needs more lines."""

    def __init__(self, lines: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._text, self._lines = "", lines
        self.setProperty("role", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(text)
        self._make_room()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self._text)

    def _make_room(self) -> None:
        metrics = self.fontMetrics()
        needed = metrics.boundingRect(0, 0, self.width(), 0, Qt.TextFlag.TextWordWrap, self._text).height()
        self.setFixedHeight(max(needed, self._lines * metrics.lineSpacing()))


class AnalysisPanel(Panel):
    """`refresh` asks its streams their questions, and shows whatever they have so far."""

    def __init__(self, session: Session, caption_lines: int = 3) -> None:
        super().__init__(session)
        self._streams: list[Stream[Any]] = []
        self.caption = _Caption(caption_lines)

    def new_stream(self) -> Stream[Any]:
        stream: Stream[Any] = Stream(self, self.session)
        stream.grew.connect(self.invalidate)
        self._streams.append(stream)
        return stream

    def inputs(self) -> object:
        experiment = self.session.experiment
        return experiment.data, experiment.split, experiment.settings

    def why_not(self) -> str | None:
        experiment = self.session.experiment
        obstacle = fit_obstacle(experiment.data, experiment.split, experiment.settings)
        if obstacle and obstacle.level == "hint":
            reason: str | None = "There is no model yet. Add points of two classes."
        else:
            reason = obstacle.text if obstacle else self.why_not_this_model()
        if reason:
            self._stop()
        return reason

    def why_not_this_model(self) -> str | None:
        return None

    @property
    def settled(self) -> bool:
        return super().settled and all(stream.done for stream in self._streams)

    def leave(self) -> None:
        self._stop()
        super().leave()

    def _stop(self) -> None:
        for stream in self._streams:
            stream.forget()
