"""The Threshold view: where the cut is made, and the mistakes that follow from it."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent

from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import OneVsOne
from logitlab.training.equation import class_phrase
from logitlab.training.inside.confusion import outcomes_of
from logitlab.training.picture import Picture
from logitlab.ui.canvas.crowd import MOST_DIRECT
from logitlab.ui.controls.inputs import Segments, Slider
from logitlab.ui.controls.settings import setting_control
from logitlab.ui.figures.ink import faded
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.panels.inside.outcome_charts import Histograms, Matrix, Measures, Report, RocCurves
from logitlab.ui.panels.inside.spotlight import Layer, Spotlight, point_layer
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, column, row

_MOST_SIDE_BY_SIDE = 4  # classes
_HISTOGRAMS_FROM = 345  # pixels of height

_Found = tuple[
    Report, tuple[int, ...], Layer | None
]  # with the picked cell's rows, or their layer in a crowd


class ThresholdPanel(FramePanel[_Found]):
    carried = ("matrix.picked",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlay = self._spotlight = Spotlight()
        self._wants_test = False
        self._marked: tuple[int, ...] = ()
        self.matrix, self._curves = Matrix(), RocCurves()
        self._histograms, self._measures = Histograms(), Measures()
        slider = setting_control(session, "threshold")
        assert isinstance(slider, Slider)
        slider.put_on_one_line()
        self._rows = Segments(
            {
                "train": ("Train", "Count the training points."),
                "test": ("Test", "Count the test points, holding a quarter out if there are none yet."),
            }
        )
        self._page = Segments(
            {
                "matrix": ("Confusion matrix", "Show the confusion matrix."),
                "roc": ("ROC curves", "Show each class’s ROC curve, precision and recall."),
            }
        )
        self._rows.setObjectName("threshold-rows")
        self._page.setObjectName("threshold-page")
        self._page.show_value("matrix")
        self._rows.chosen.connect(self._on_rows)
        self._page.chosen.connect(self._page.show_value)
        self._page.chosen.connect(lambda _: self.invalidate())
        self.matrix.changed.connect(self.invalidate)
        top = row(self._rows, STRETCH, setting_control(session, "balanced"))
        charts = row(self.matrix, self._curves, spacing=10)
        body = column(top, self._page, slider, self._histograms, charts, self._measures)
        body.setStretch(3, 1)
        body.setStretch(4, 2)
        self.set_body(body)
        self._page.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a short panel the histograms cannot be drawn, and leave their room to the matrix."""
        fit = self.height() >= self.own_theme.px(_HISTOGRAMS_FROM)
        self._histograms.setMaximumHeight(self.height() * fit)

    def choices(self) -> object:
        picture, on_matrix = self.session.live.picture, self._page.buttons["matrix"].isChecked()
        return self._wants_test, on_matrix, self.matrix.picked, picture

    def prepare(self, picture: Picture) -> Callable[[], _Found]:
        run, shown = picture.run, self.matrix.report
        if shown and shown.names != [
            name for name, count in zip(run.data.classes, run.data.counts, strict=True) if count
        ]:
            self.matrix.picked = None
        test, cell = self._wants_test and len(run.split.test) > 0, self.matrix.picked
        self._rows.show_value("test" if test else "train")
        style = theme()
        marker = 6 * style.mark_scale * self.devicePixelRatioF()

        def work() -> _Found:
            report = Report(
                picture, outcomes_of(run, picture.frame, test=test), "test" if test else "training"
            )
            if cell is None:
                return report, (), None
            rows = report.outcomes.rows_in(cell)
            if len(run.data) <= MOST_DIRECT:
                return report, tuple(sorted(rows.tolist())), None
            image = point_layer(picture, rows, picture.size, marker, style, faded(style.card, 0.78))
            return report, (), Layer(picture.view, image)

        return work

    def present(self, result: _Found) -> None:
        report, marked, layer = result
        if layer or self._spotlight.layer:
            self._spotlight.layer = layer
            self.session.show_overlay(self._spotlight)
        count = len(report.names)
        paged, on_matrix = count > _MOST_SIDE_BY_SIDE, self._page.buttons["matrix"].isChecked()
        self._page.setVisible(paged)
        self._measures.fit(count)
        for chart, shown in (
            (self.matrix, on_matrix or not paged),
            (self._curves, not (on_matrix and paged)),
            (self._measures, not (on_matrix and paged)),
            (self._histograms, count == 2),
        ):
            chart.report = report
            chart.setVisible(shown)
            chart.update()
        self.caption.setText(self._caption(report))
        self._mark(marked if len(report.picture.run.data) == len(self.session.experiment.data) else ())

    def leave(self) -> None:
        super().leave()
        self._mark(())

    def _mark(self, rows: tuple[int, ...]) -> None:
        if (rows or self._marked) and rows != self.session.desk.marked:
            self.session.choose(marked=rows)
        self._marked = rows

    def _caption(self, report: Report) -> str:
        model, count, cell = report.picture.frame.model, len(report.names), self.matrix.picked
        if cell is not None and cell < count**2:
            actual, predicted = (class_phrase(report.names[place]) for place in divmod(cell, count))
            return f"Marked: the points of {actual} that are predicted as {predicted}."
        if not isinstance(model, LogisticModel):
            return "kNN’s threshold is fixed: the most votes win. Click a cell."
        if isinstance(model.scheme, OneVsOne):
            return "The most votes win; the curves rank by votes."
        if count > 2:
            return "The likeliest class wins. Click a cell."
        return f"Above the threshold, {class_phrase(report.names[1])} is predicted. Click a cell."

    def _on_rows(self, rows: str) -> None:
        self._wants_test = rows == "test"
        if self._wants_test and not (self.keeper.replaying or len(self.session.experiment.split.test)):
            self.session.apply(edits.resplit(share=0.25))
        self.invalidate()
