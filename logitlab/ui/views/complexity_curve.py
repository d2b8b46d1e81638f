"""The complexity curve: scores against a setting that governs how freely the model bends."""

from functools import partial

from logitlab.experiment import edits
from logitlab.experiment.settings import SETTINGS
from logitlab.explain.analyses.curves import best_point, complexity_curve, sweep_values, sweepable
from logitlab.messages import tr
from logitlab.ui.session import Session
from logitlab.ui.views.analysis_parts import study_of
from logitlab.ui.views.content import GAP, Analysis, Content, NotApplicable, Now, Parts
from logitlab.ui.views.controls import push, segments
from logitlab.ui.views.score_curve import ScoreCurve, folded_study, metric_choice


def _swept(now: Now) -> str:
    study_of(now)
    if names := sweepable(now.experiment.settings):
        return now.view.one_of("against", names)
    model = tr(now.experiment.settings.estimator.title)
    raise NotApplicable(tr("{model} has no setting that makes it bend more or less.", model=model))


def analysis(now: Now) -> Analysis:
    name = _swept(now)
    study = folded_study(now, ignoring=(name,))
    return Analysis((study, name), partial(complexity_curve, study, name))


def content(now: Now) -> Content:
    name, settings = _swept(now), now.experiment.settings
    study, (metric, metrics), sweep = (
        folded_study(now, ignoring=(name,)),
        metric_choice(now),
        SETTINGS[name].sweep,
    )
    assert sweep is not None

    def choose(session: Session, value: float, dragging: bool) -> None:
        session.apply(edits.change_setting(name, value), "complexity" if dragging else None)

    values = now.remembered("values", (study, name), lambda: sweep_values(study, name))
    if not values:
        raise NotApplicable(tr("There are too few training points to hold a fold out."))
    curve = ScoreCurve(
        now, study, metric, values, sweep.logarithmic, getattr(settings, name), SETTINGS[name].phrase, choose
    )
    best = best_point(now.pieces, name, metric).value if now.is_analysed and now.pieces else None
    tip = tr("Try each value, with the other settings as they are.")
    options = {each: (tr(SETTINGS[each].title), tip) for each in sweepable(settings)}
    tip = tr("Take the value with the best cross-validated score; the test points have no say.")
    chooser = push(
        "choose-for-me",
        tr("Choose for me"),
        tip,
        lambda session: choose(session, best or 0, False),
        "primary",
        best is not None,
    )
    tip = tr("Scores on the folds’ own and held-out rows, and on the test points; click to set a value.")
    rows: list[Parts] = [
        [segments("against", options, name) if len(options) > 1 else None, GAP, metrics],
        curve.scores(len(study.split.test)),
        curve.plot("complexity-plot", tr("Complexity curve"), tip, tr(sweep.axis_title), best),
        [chooser, GAP],
    ]
    finding = tr(
        "The ring marks the best, {value} ({count} folds).",
        value=curve.named(best or values[0]),
        count=study.fold_count,
    )
    return Content(
        rows,
        curve.caption(finding, tr("Where train improves and the others do not, the model is overfitting.")),
    )
