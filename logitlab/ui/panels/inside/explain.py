"""One point or place, from its terms to its pull; for kNN, its neighbours and their vote."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logitlab.learn.logistic import LogisticModel
from logitlab.training.inside.explanation import contest_for, pull_sizes, telling_row
from logitlab.training.inside.explanation_sheet import logistic_sheet, neighbour_rows, vote_sheet
from logitlab.training.inside.worksheet import Row
from logitlab.training.picture import Picture
from logitlab.training.run import Run
from logitlab.ui.controls.inputs import Check, Field
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.panels.inside.explain_overlay import MOST_DISCS, ExplainOverlay, Marks, strongest
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.panels.inside.sheet import Sheet
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, column, row


class _Found(NamedTuple):
    run: Run
    row: int | None  # None for a place
    sheet: list[Row]
    marks: Marks | None  # None while there is only a point to suggest


class ExplainPanel(FramePanel[_Found]):
    carried = ("overlay.clicked", "classifier.row")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlay: ExplainOverlay = ExplainOverlay(session)
        self._row: int | None = None
        self.classifier = ClassifierChoice()
        self.point = Field(
            "Point",
            "Type the number of the point to explain.",
            write=lambda row: "" if row is None else f"{row + 1:,}",
            width=64,
        )
        self.sizes = Check("Size by pull", "Give each point a disc whose area is its pull on the gradient.")
        self.sheet = Sheet(
            "The point, worked out", "Read it from the top down; log is the natural logarithm."
        )
        self.point.setObjectName("explain-point")
        self.sizes.setObjectName("explain-sizes")
        self.sizes.show_value(True)
        self.point.chosen.connect(self._pick)
        self.point.refused.connect(session.say)
        self.sizes.chosen.connect(self.invalidate)
        self.classifier.chosen.connect(self.invalidate)
        self.set_body(column(row(self.point, STRETCH, self.sizes), self.classifier, self.sheet, spacing=4))

    def choices(self) -> object:
        return (
            self.session.desk.marked[:1],
            self.overlay.place,
            self.classifier.row,
            self.sizes.box.isChecked(),
        )

    def prepare(self, picture: Picture) -> Callable[[], _Found]:
        run, model, marked, place = (
            picture.run,
            picture.frame.model,
            self.session.desk.marked,
            self.overlay.place,
        )
        picked = marked[0] if marked and marked[0] < len(run.data) else None
        self.sizes.setVisible(run.problem is not None)
        if picked is None and (place is None or len(place) != len(run.data.features)):
            return lambda: _Found(run, telling_row(run), [], None)
        at = np.array(place) if picked is None else run.data.points[picked]
        if picked != self._row:
            self.point.show_value(picked)
        is_new, self._row = picked != self._row, picked
        if not isinstance(model, LogisticModel):
            self.classifier.hide()

            def vote() -> _Found:
                voters = neighbour_rows(run, model, at)
                return _Found(run, picked, vote_sheet(run, model, at, picked, voters), Marks(run, voters))

            return vote
        contest = self.classifier.follow(model, run.data.classes)
        self.classifier.setVisible(len(model.weights) > 1)
        if is_new and picked is not None:
            contest = contest_for(model, int(run.data.labels[picked]), contest)
            self.classifier.show_value(contest)
        sized = self.sizes.box.isChecked()
        return lambda: _Found(
            run,
            picked,
            logistic_sheet(run, model, contest, at, picked),
            Marks(run, pulls=strongest(*pull_sizes(run, model, contest)) if sized else None),
        )

    def present(self, result: _Found) -> None:
        session = self.session
        if result.marks is None:
            if len(result.run.data) == len(session.experiment.data) and not session.desk.marked:
                self._row = None
                session.choose(marked=(result.row,))
            return
        self.sheet.show_rows(result.sheet)
        self.overlay.marks = result.marks
        if result.run.problem is None:
            self.caption.setText("Click a point, or any place. Its nearest points vote.")
        elif result.marks.pulls and len(result.marks.pulls[0]) == MOST_DISCS:
            self.caption.setText(f"Click a point, or any place. Discs show the {MOST_DISCS} largest pulls.")
        else:
            self.caption.setText("Click a point, or any place. Pulls add up to the loss’s gradient.")
        if self.overlay in session.desk.overlays:
            session.show_overlay(self.overlay)

    def leave(self) -> None:
        super().leave()
        self.session.choose(marked=())

    def _pick(self, number: int) -> None:
        count = len(self.session.experiment.data)
        if 1 <= number <= count:
            self.session.choose(marked=(number - 1,))
        else:
            self.session.say(f"The points are numbered from 1 to {count:,}.")
