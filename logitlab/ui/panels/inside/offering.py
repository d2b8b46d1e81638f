"""A panel that offers a way to make it apply."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from logitlab.training.obstacles import Remedy
from logitlab.training.picture import Picture
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, button, column, holding, row

_Result = TypeVar("_Result")
Obstacle = tuple[str, Sequence[Remedy]]


class OfferingPanel(FramePanel[_Result]):
    """Where it does not apply, the reason has buttons under it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: _Result | None = None  # the last that was presented
        self._remedies: Sequence[Remedy] = ()
        self._offers = [
            button("", "Change the experiment so that this view applies.", partial(self._remedy, index))
            for index in range(2)
        ]
        self._pages.removeWidget(self.reason)
        offers = row(STRETCH, *self._offers, STRETCH)
        self._pages.addWidget(holding(column(STRETCH, self.reason, offers, STRETCH, spacing=14)))
        self.reason.show()
        for index, offer in enumerate(self._offers):
            offer.setObjectName(f"offer-{index}")
            offer.hide()

    def obstacle(self, picture: Picture) -> Obstacle | None:
        """Why the view does not apply to the model on the canvas, and up to two remedies."""
        return None

    def why_not(self) -> str | None:
        picture = self.session.live.picture
        reason, self._remedies = (picture and self.obstacle(picture)) or (super().why_not(), ())
        if reason:
            self._background.cancel()  # or it would be presented after the reason
        for offer, remedy in zip(self._offers, self._remedies, strict=False):
            offer.setText(remedy.label)
            offer.setAccessibleName(remedy.label)
        for index, offer in enumerate(self._offers):
            offer.setVisible(index < len(self._remedies))
        return reason

    def _remedy(self, index: int) -> None:
        self.session.use_remedy(self._remedies[index])
