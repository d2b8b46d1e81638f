"""The contours of the objective, with the descent's trail over them."""

from collections.abc import Callable
from dataclasses import replace

from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.training.inside.contests import row_titles
from logitlab.training.inside.landscape import Landscape, horizon, survey
from logitlab.training.inside.picking import heaviest_terms
from logitlab.training.inside.worksheet import term_title
from logitlab.training.picture import Picture, has_target
from logitlab.training.run import Run
from logitlab.ui.controls.inputs import Check, Choice
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.panels.inside.landscape_chart import Journey, LandscapeChart
from logitlab.ui.session import Session
from logitlab.ui.widgets import column, row
from logitlab.wording import counted, percent

# The contest, two terms or the path's plane, and the steps of a close-up.
_Wanted = tuple[int, tuple[int, int] | None, int | None]


class LandscapePanel(FramePanel[tuple[_Wanted, Journey]]):
    without_weights = "kNN has no weights and no loss to go down. Choose Logistic to see this view."
    carried = ("_mapped", "_clicked")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._terms, self._names = (0, 1), [""]
        self._named: object = None
        self._path_chosen: bool | None = None
        self._mapped: tuple[_Wanted, Landscape] | None = None
        self._clicked: tuple[float, ...] | None = None
        self.classifier, self.chart = ClassifierChoice(), LandscapeChart()
        self.across = Choice("Across", "Choose the weight that runs across.", {}, show_title=False)
        self.up = Choice("Up", "Choose the weight that runs up.", {}, show_title=False)
        self.of_path = Check(
            "Path’s plane", "Show the plane that best holds the path, not two of the weights."
        )
        for control, name in ((self.across, "across"), (self.up, "up"), (self.of_path, "path")):
            control.setObjectName(f"landscape-{name}")
        self.across.chosen.connect(lambda term: self._choose_term(0, term))
        self.up.chosen.connect(lambda term: self._choose_term(1, term))
        self.of_path.chosen.connect(self._choose_plane)
        self.classifier.chosen.connect(self.invalidate)
        self.chart.clicked.connect(self._start_at)
        controls = row(self.across, self.up, self.of_path)
        controls.setStretch(0, 1)
        controls.setStretch(1, 1)
        self.caption.setText("Working out the contours…")
        self.set_body(column(controls, self.classifier, self.chart))

    def choices(self) -> object:
        descent = self.session.live.descent
        return self.classifier.row, self._terms, self._path_chosen, descent and descent.status

    def prepare(self, picture: Picture) -> Callable[[], tuple[_Wanted, Journey]]:
        run, frame, model = picture.run, picture.frame, picture.frame.model
        assert isinstance(model, LogisticModel) and run.problem is not None
        contest = self.classifier.follow(model, run.data.classes)
        if self._named != (model.terms, run.data.features):
            self._offer_terms(run, model, contest)
        of_path = self._path_chosen
        if of_path is None:  # raw weights lean on each other, so the valley of a slice is not the path's
            of_path = not run.settings.standardize and run.problem.objectives[0].size > 2
        self.of_path.show_value(of_path)
        self.classifier.setEnabled(not (of_path and isinstance(model.scheme, Softmax)))
        terms = None if of_path else self._terms
        for control in (self.across, self.up):
            control.setEnabled(terms is not None)
        weight = "standardized weight" if run.settings.standardize else "weight"
        across, up = (f"{weight} of {self._names[term]}" if term else "intercept" for term in self._terms)
        titles = (across, up) if terms else ("the path’s main direction", "its second direction")
        subject = "loss" if run.settings.penalty == "none" else "loss + penalty"
        if len(model.weights) > 1 and self.classifier.isEnabled():
            subject += f", weights of {row_titles(model, run.data.classes)[contest]}"
        wanted, parts = (contest, terms, horizon(run, frame.step)), run.problem.parts(model.weights)
        old = self._mapped[1] if self._mapped and self._mapped[0] == wanted else None
        kept = self._clicked_map(run, wanted)

        def work() -> tuple[_Wanted, Journey]:
            land = old if old and old.run is run else survey(run, *wanted, kept)
            here = None if frame.step is None else land.plane.positions(parts[land.plane.part])
            return wanted, Journey(land, subject, titles, land.trail(run.descent, frame.step), here)

        return work

    def present(self, result: tuple[_Wanted, Journey]) -> None:
        wanted, journey = result
        self._mapped = wanted, journey.land
        self.chart.show_journey(journey)
        self.caption.setText(_caption(journey.land, of_path=wanted[1] is None))

    def _clicked_map(self, run: Run, wanted: _Wanted) -> Landscape | None:
        """A map that shifted under a click would show the start somewhere else."""
        if self._mapped is None or run.settings.start != self._clicked:
            return None
        (contest, terms, _), land = self._mapped
        outgrown = land.close_up is not None and (wanted[2] is None or wanted[2] > land.close_up)
        return (
            land
            if (contest, terms) == wanted[:2] and not outgrown and _same_but_start(land.run, run)
            else None
        )

    def _offer_terms(self, run: Run, model: LogisticModel, contest: int) -> None:
        """At first, the two that the best fit weighs most."""
        assert run.optimum is not None
        self._named, terms = (model.terms, run.data.features), range(len(model.terms))
        self._names = [term_title(model.terms, term, run.data.features) for term in terms]
        heaviest = heaviest_terms(run.optimum.weights[contest])
        first, second = sorted([*heaviest.tolist(), 0][:2])
        self._terms = first, second
        for control, arrow, term in zip((self.across, self.up), "→↑", self._terms, strict=True):
            control.offer([f"{arrow} {name}" for name in self._names])
            control.show_value(term)

    def _choose_term(self, axis: int, term: int) -> None:
        """If the other axis has it, the two swap."""
        swaps = term == self._terms[1 - axis]
        other = self._terms[axis] if swaps else self._terms[1 - axis]
        self._terms = (other, term) if axis else (term, other)
        self.across.show_value(self._terms[0])
        self.up.show_value(self._terms[1])
        if swaps:  # that is a choice too, to be kept
            (self.across if axis else self.up).chosen.emit(other)
        self.invalidate()

    def _choose_plane(self, of_path: bool) -> None:
        self._path_chosen = of_path
        self.invalidate()

    def _start_at(self, position: tuple[float, float]) -> None:
        session = self.session
        if self._mapped and session.live.run and _same_but_start(self._mapped[1].run, session.live.run):
            self._clicked = self._mapped[1].start_at(position)
            session.apply(edits.change_settings(start=self._clicked))
            session.player.restart()
            session.player.play()


def _same_but_start(one: Run, other: Run) -> bool:
    settings = replace(one.settings, start=other.settings.start)
    return (one.data, one.split, settings) == (other.data, other.split, other.settings)


def _caption(land: Landscape, of_path: bool) -> str:
    others, settings = len(land.plane.anchor) - 2, land.run.settings
    if not others:
        sentences = ["The landscape of both weights."]
    elif of_path:
        sentences = [f"A slice that holds {percent(land.path_share)} of the path."]
    else:
        where = "at best fit" if has_target(land.run) and not land.close_up else "fixed"
        sentences = [f"A slice, with {counted(others, 'other weight')} {where}."]
    sentences.append("Click to set the start.")
    if not has_target(land.run):
        sentences.append("The loss has no lowest point.")
    elif not settings.standardize and settings.optimizer == "gd" and settings.rate is None:
        sentences.append("A higher learning rate zigzags across the valley.")
    if land.sample:
        sentences.append(f"The contours are estimated from {land.sample:,} points.")
    return " ".join(sentences)
