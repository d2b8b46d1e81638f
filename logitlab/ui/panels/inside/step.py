"""The update rule, with this step's numbers."""

from collections.abc import Callable

from logitlab.learn.logistic import LogisticModel
from logitlab.training.inside.update import Updates
from logitlab.training.inside.update_sheet import term_pages, update_sheet
from logitlab.training.inside.worksheet import Row, term_title
from logitlab.training.picture import Picture
from logitlab.training.run import Run
from logitlab.ui.controls.inputs import Choice
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.panels.inside.sheet import Sheet
from logitlab.ui.session import Session
from logitlab.ui.widgets import column, row


class StepPanel(FramePanel[list[Row]]):
    without_weights = "kNN takes no steps: it only remembers the points. Choose Logistic to see this view."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._updates: Updates | None = None
        self._paged: tuple[Run, int] | None = None
        self._pages_of_terms: list[tuple[int, ...]] = []
        self._page = 0
        self.classifier = ClassifierChoice()
        self.terms = Choice("Weights", "Choose which weights are worked out.", {})
        self.terms.setObjectName("step-terms")
        self.terms.hide()
        self.sheet = Sheet("This step, worked out", "Each column is one weight: read it from the top down.")
        self.classifier.chosen.connect(self.invalidate)
        self.terms.chosen.connect(self._turn_to)
        self.set_body(column(row(self.classifier, self.terms), self.sheet))

    def choices(self) -> object:
        run = self.session.live.run
        return self.classifier.row, self._page, run and run.descent and run.descent.status

    def prepare(self, picture: Picture) -> Callable[[], list[Row]]:
        run, frame, descent = picture.run, picture.frame, picture.run.descent
        assert isinstance(frame.model, LogisticModel) and run.problem is not None
        contest = self.classifier.follow(frame.model, run.data.classes)
        if self._paged != (run, contest):
            self._offer_terms(run, frame.model, contest)
        part, updates = contest % len(run.problem.objectives), self._updates
        if descent is None:
            updates = None
        elif updates is None or (updates.descent, updates.part) != (descent, part):
            updates = Updates(descent, part)
        self._updates, terms = updates, self._pages_of_terms[self._page]
        if frame.step is None:
            caption = (
                run.descent_obstacle.text if run.descent_obstacle else "Press → to take the steps one by one."
            )
        elif run.settings.standardize:
            caption = "These are the standardized weights, which training moves."
        else:
            caption = "These are the weights in the data’s own units."
        self.caption.setText(caption)
        return lambda: update_sheet(run, frame, contest, terms, updates)

    def present(self, result: list[Row]) -> None:
        self.sheet.show_rows(result)

    def _offer_terms(self, run: Run, model: LogisticModel, contest: int) -> None:
        self._paged, pages = (run, contest), term_pages(run, contest)
        self._page = self._page if len(pages) == len(self._pages_of_terms) else 0
        self._pages_of_terms = pages
        names = [
            ", ".join(term_title(model.terms, term, run.data.features) for term in page) for page in pages
        ]
        self.terms.offer(names)
        self.terms.show_value(self._page)
        self.terms.setVisible(len(pages) > 1)
        self.terms.title.setVisible(len(model.weights) == 1)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.invalidate()
