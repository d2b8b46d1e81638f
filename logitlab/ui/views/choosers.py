"""Lists that the Sigmoid and This step views share."""

from logitlab.explain.classifier_names import row_titles
from logitlab.explain.shortlists import heaviest_terms
from logitlab.messages import tr
from logitlab.ui.views.content import Control, Now
from logitlab.ui.views.controls import classifier_choice, drop_down


def short_classifier_choice(now: Now, view: str) -> tuple[int, Control | None]:
    """Without its title, for a row of several controls."""
    row, titled = classifier_choice(now, view)
    titles = dict(enumerate(row_titles(now.formula, now.picture.run.data.classes)))
    tip = tr("Choose whose weights are shown.")
    return row, titled and drop_down(titled.name, tr("Classifier"), tip, titles, row, show_title=False)


def weight_choice(now: Now, name: str, row: int, show_title: bool = True) -> Control:
    """Its value is a term. At first that is the one that the best fit weighs most."""
    optimum, names = now.picture.run.optimum, dict(enumerate(now.term_names))
    assert optimum is not None
    term = now.view.one_of(name, names, int(heaviest_terms(optimum.weights[row])[0]))
    return drop_down(
        name, tr("Weight"), tr("Choose the weight to follow."), names, term, show_title=show_title
    )
