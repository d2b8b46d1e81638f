"""The learning curve: scores against the number of training points."""

from functools import partial

from logitlab.experiment import edits
from logitlab.explain.amounts import amount
from logitlab.explain.analyses.curves import learning_curve, learning_sizes
from logitlab.messages import tr
from logitlab.ui.session import Session
from logitlab.ui.views.content import GAP, Analysis, Content, NotApplicable, Now
from logitlab.ui.views.score_curve import ScoreCurve, folded_study, metric_choice


def analysis(now: Now) -> Analysis:
    study = folded_study(now)
    return Analysis(study, partial(learning_curve, study))


def content(now: Now) -> Content:
    study, (metric, metrics) = folded_study(now), metric_choice(now)
    sizes = [point.value for point in now.pieces] if now.is_analysed else learning_sizes(study).tolist()
    if not sizes:
        n = study.settings.estimator.fewest_rows(study.trained_class_count)
        reason = tr("With a fold held out, too few training points are left: the model needs {n:,}.", n=n)
        raise NotApplicable(reason)
    size = now.view.one_of("learning-size", sizes, sizes[-1])
    curve = ScoreCurve(now, study, metric, sizes, True, size, lambda n: amount(study.data, int(n)), _choose)
    tip = tr("Scores of the model when it learns from only some of the training points; click to read one.")
    across = tr("training points") if study.data.cases is None else tr("training cases")
    plot = curve.plot("learning-plot", tr("Learning curve"), tip, across)
    finding = tr("Means and deviations over {count} folds.", count=study.fold_count)
    reading = tr("More points help until the curves meet; after that, only another model can.")
    return Content([[GAP, metrics], curve.scores(), plot], curve.caption(finding, reading))


def _choose(session: Session, size: float, _: bool) -> None:
    session.apply(edits.choose("learning-size", size))
