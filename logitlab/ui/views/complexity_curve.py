"""The complexity curve: scores against a setting that governs how freely the model bends."""

from dataclasses import replace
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
    name, settings, (metric, metrics) = _swept(now), now.experiment.settings, metric_choice(now)
    study, setting = folded_study(now, ignoring=(name,)), SETTINGS[name]
    assert setting.sweep is not None

    def choose(session: Session, value: float, dragging: bool = False) -> None:
        session.apply(edits.change_setting(name, value), "complexity" if dragging else None)

    values = now.remembered("values", (study, name), lambda: sweep_values(study, name))
    if not values:
        raise NotApplicable(tr("There are too few training points to hold a fold out."))
    value, is_logarithmic = getattr(settings, name), setting.sweep.logarithmic
    curve = ScoreCurve(now, study, metric, values, is_logarithmic, value, setting.phrase, choose)
    best = best_point(now.pieces, name, metric).value if now.is_analysed and now.pieces else None
    tip = tr("Try each value, with the other settings as they are.")
    options = {each: (tr(SETTINGS[each].title), tip) for each in sweepable(settings)}
    tip = tr("Take the value with the best cross-validated score; the test points have no say.")
    chooser = push("choose-for-me", tr("Choose for me"), tip, partial(choose, value=best or 0), "primary")
    tip = tr("Scores on the folds’ own and held-out rows, and on the test points; click to set a value.")
    rows: list[Parts] = [
        [segments(now, "against", options) if len(options) > 1 else None, GAP, metrics],
        curve.scores(study.data.case_count(study.split.test)),
        curve.plot("complexity-plot", tr("Complexity curve"), tip, tr(setting.sweep.axis_title), best),
        [replace(chooser, enabled=best is not None), GAP],
    ]
    ringed = setting.phrase(best or values[0])
    finding = tr("The ring marks the best, {value} ({count} folds).", value=ringed, count=study.fold_count)
    reading = tr("Where train improves and the others do not, the model is overfitting.")
    return Content(rows, curve.caption(finding, reading))
