"""All that one page of a lesson shows, worked out without a window. It is for a worker."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module

from logitlab.errors import InputError
from logitlab.explain.model_plane import with_plane
from logitlab.explain.picture import Pixels, picture_of
from logitlab.export.snapshot import Snapshot
from logitlab.lessons.lesson import Scene
from logitlab.lessons.quantity import Shown
from logitlab.lessons.text import Blank, read_blanks
from logitlab.limits import MAX_STEPS
from logitlab.training.run import Frame, Run
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.views.content import Content, NotApplicable, Now


@dataclass(frozen=True)
class Sheet:
    """A descent that the step plays is at its end."""

    snapshot: Snapshot
    fits: list[tuple[Run, Frame | None]] = field(default_factory=list)
    trouble: str = ""  # why there is no picture

    @classmethod
    def of(cls, scene: Scene) -> "Sheet":
        step = scene.show if isinstance(scene.show, int) else MAX_STEPS if scene.show == "play" else None
        snapshot = Snapshot(scene.experiment, step)
        try:
            fits = list(map(snapshot.fit, range(len(scene.experiment.models))))
        except InputError as error:
            return cls(snapshot, trouble=str(error))
        runs = tuple(run for run, _ in fits)
        for run in runs:
            if run.can_descend and run.descent is None:  # views and numbers speak of it, at any step
                run.new_descent().train()
        return cls(Snapshot(with_plane(scene.experiment, runs[scene.experiment.active]), step, runs), fits)

    def values(self, blanks: set[Blank]) -> dict[Blank, str]:
        source, marked = self.snapshot.experiment.source, self.snapshot.experiment.open_view.marked
        return read_blanks(
            blanks, [Shown(run, frame, source, marked) if frame else None for run, frame in self.fits]
        )

    def view(self, canvas: Pixels, room: Pixels) -> Content | None:
        """With its analysis done. None if no view is open, or it does not apply."""
        experiment = self.snapshot.experiment
        if (entry := VIEWS.get(experiment.open_view.name or "")) is None:
            return None
        viewport, module = (
            experiment.viewport.filling(*canvas),
            import_module(f"logitlab.ui.views.{entry.module}"),
        )
        pictures = [picture_of(run, frame, viewport, canvas) if frame else None for run, frame in self.fits]
        now = Now(experiment, pictures, room, is_analysed=True)
        try:
            if hasattr(module, "analysis"):
                with suppress(NotApplicable):  # it may need none. Otherwise the content says so too
                    now = replace(now, pieces=list(module.analysis(now).work()))
            content: Content = module.content(now)
        except (NotApplicable, InputError):
            return None
        return content
