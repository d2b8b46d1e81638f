"""The regression table of an export: what Weights ▸ Table shows, whole, and where it came from."""

from dataclasses import replace

from logitlab.errors import InputError, input_error
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.coefficients import Estimates
from logitlab.explain.odds_steps import steps_of
from logitlab.explain.regression_table import (
    fit_sentence,
    has_steps,
    outcome_sentence,
    tests_block,
    weights_block,
)
from logitlab.explain.report import Report
from logitlab.explain.side_by_side import SideBySide, chosen_partner
from logitlab.explain.significance import feature_tests
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr, tr_later


def report_of(snapshot: Snapshot) -> Report:
    experiment, source = snapshot.experiment, snapshot.experiment.source
    estimates = _estimates(snapshot, experiment.active)
    shown, above = [estimates], [outcome_sentence(estimates)]
    above += [text for code, text in source.shown_notes if code == "rows_dropped"]
    if source.is_altered:
        above.append(tr("The data was edited in LogitLab."))
    if (partner := chosen_partner(experiment)) is not None:
        shown.append(_estimates(snapshot, partner))
        pair = SideBySide.of(*shown[:: 1 if experiment.active < partner else -1])
        blocks, below = [pair.block()], [*pair.fits(), pair.test(), tr("OR is the odds ratio.")]
    elif estimates.obstacle:
        rows = [replace(estimates, row=row) for row in range(len(estimates.model.weights))]
        names = row_titles(estimates.model, experiment.data.classes)
        titles = [tr("{name}: odds of {event}", name=names[each.row], event=each.event) for each in rows]
        blocks = list(map(weights_block, rows, titles if len(rows) > 1 else [""]))
        summary = experiment.settings.summary(len(experiment.data.classes))
        below = [tr("Model: {summary}.", summary=summary), estimates.obstacle.text]
    else:
        blocks = [weights_block(estimates), tests_block(estimates, feature_tests(estimates.run))]
        below = [
            fit_sentence(estimates),
            tr("Each likelihood-ratio test drops all the terms of one feature."),
        ]
    if (step := estimates.frame.step) is not None:
        below.append(tr("These are the weights at step {step:,} of the descent.", step=step))
    if any(each.errors is not None for each in shown):
        below.append(tr("The intervals are Wald intervals."))
    if any(each.model.terms.degree > 1 for each in shown):
        below.append(tr("The odds ratio of a term in an interaction or a power cannot be read alone."))
    if any(map(has_steps, shown)):
        below.append(tr("Each odds ratio is for the increase under “per”."))
    return Report(tr("Logistic regression: {data}", data=source.shown_title), above, blocks, below)


def _estimates(snapshot: Snapshot, slot: int) -> Estimates:
    experiment, settings = snapshot.experiment, snapshot.experiment.models[slot]
    if not settings.has_weights:
        message = tr_later("The table is of a logistic regression’s weights, and the model now is “{name}”.")
        raise input_error(message, name=tr(settings.estimator.title))
    run, frame = snapshot.fit(slot)
    if frame is None:
        raise InputError(tr("There is no model yet. Add points of two classes."))
    return Estimates(run, frame, steps_of(experiment.open_view, run.data.predictors))
