"""`logitlab fit`: print a fit as a short report or as JSON."""

import json
import sys
from typing import Any

import numpy as np

from logitlab.built_in_names import shown
from logitlab.cli.fit_table import add_step_option, inference_json, table_lines, with_typed_steps
from logitlab.cli.options import add_experiment_options, state_from
from logitlab.cli.parser import Parser
from logitlab.cli.typed_text import parse_case
from logitlab.data.cells import listed
from logitlab.data.column_uses import column_uses
from logitlab.data.source import Source
from logitlab.explain import inference
from logitlab.explain.coefficients import Estimates
from logitlab.explain.equation import equation, term_names
from logitlab.explain.notices import (
    data_notices,
    descent_notices,
    end_notices,
    extrapolation_notices,
    fit_notices,
    source_notices,
)
from logitlab.explain.odds_steps import steps_of
from logitlab.explain.readings import cost_formula
from logitlab.messages import tr, tr_as, tr_count
from logitlab.training.run import Frame, Run, run_to
from logitlab.wording import columns, number, padding, percent, without_isolates


def main(arguments: list[str]) -> int:
    parser = Parser("fit", tr("Fit a model and print its numbers."))
    parser.add_source()
    parser.add_argument(
        "--at", action="append", default=[], metavar="X,Y,…", help=tr("predict here; repeatable")
    )
    parser.add_argument("--json", action="store_true", help=tr("print JSON instead of a report"))
    add_step_option(parser)
    add_experiment_options(parser)
    options = parser.parse(arguments)
    experiment, playhead = state_from(options)
    places = [parse_case(text, experiment.data.predictors) for text in options.at]
    steps = steps_of(with_typed_steps(experiment, options).open_view, experiment.data.predictors)
    run, frame = run_to(experiment, playhead.step)
    result = _result(experiment.source, run, frame, places)
    estimates = Estimates(run, frame, steps)
    if options.json:
        if found := inference_json(estimates):
            result["inference"] = found
        # PowerShell reads a pipe in the console's code page, which would garble UTF-8.
        print(json.dumps(result, allow_nan=False, ensure_ascii=sys.platform == "win32"))
    else:
        print(_report(result, run, frame), *table_lines(estimates), sep="\n")
    return 0


def _result(source: Source, run: Run, frame: Frame, places: list[tuple[float, ...]]) -> dict[str, Any]:
    data, model = run.data, frame.formula
    result: dict[str, Any] = {
        "rows": data.row_count,
        "cases": None if data.cases is None else sum(data.counts),
        "label": source.selection.label if source.selection else None,
        "features": data.predictors.names,
        "classes": data.classes,
        "guessed": source.guessed or None,
        "unused": _unused(source) or None,
        "train_accuracy": frame.train_accuracy,
        "test_accuracy": frame.test_accuracy,
        "loss": frame.loss,
        "cost": frame.cost.total if frame.cost else None,
    }
    notices = [*source_notices(source.shown_notes), *fit_notices(run), *data_notices(run)]
    if model and run.optimum:
        result |= {
            "terms": term_names(model, data),
            "intercept": model.data_weights[:, 0].tolist(),
            "coef": model.data_weights[:, 1:].tolist(),
            "standardized": model.weights.tolist() if run.settings.standardize else None,
            "nonzero_weights": int(np.count_nonzero(model.data_weights[:, 1:])),
            "steps": run.optimum.steps,
            "status": run.optimum.status,
        }
    if run.settings.uses("k"):
        result["k"] = min(run.settings.k, data.case_count(run.split.train))
    if run.descent:
        at_end = frame.step == run.descent.last_step
        result |= {"steps": frame.step, "status": run.descent.status if at_end else "step_limit"}
        result["rate"] = run.descent.rate
        notices += descent_notices(run, at_end)
    elif run.end:
        result |= {"steps": run.end.steps, "status": run.end.status, "rate": run.end.rate}
        notices += end_notices(run)
    notices += extrapolation_notices(run, np.array(places))
    result["notices"] = {notice.code: notice.text for notice in notices}
    if places:
        result["predictions"] = [_prediction(run, frame, place) for place in places]
    return {key: value for key, value in result.items() if value is not None}


def _unused(source: Source) -> dict[str, str]:
    """The columns that a guess of the features passed over, each with the reason."""
    if "features" not in source.guessed or not (source.table and source.selection):
        return {}
    uses = column_uses(source.table, source.selection, None)
    return {use.column.name: use.reason for use in uses if use.role == "unused"}


def _prediction(run: Run, frame: Frame, place: tuple[float, ...]) -> dict[str, Any]:
    predictors = run.data.predictors
    model, places = frame.model, predictors.points_of(np.array([place], dtype=float))
    at = [each.text(value) if each.levels else value for each, value in zip(predictors, place, strict=True)]
    prediction: dict[str, Any] = {"at": at, "class": run.data.classes[model.predict(places)[0]]}
    if (probabilities := model.probabilities(places)) is not None:
        prediction["probabilities"] = probabilities[0].tolist()
    if not inference.obstacle(run, frame):
        prediction["interval"] = [float(end[0]) for end in inference.probability_interval(run, places)]
    if (votes := model.votes(places)) is not None:
        prediction["votes"] = votes[0].tolist()
    return prediction


def _ending(status: str, steps: int) -> str:
    return {
        "converged": tr_count("converged after {count} step", "converged after {count} steps", steps),
        "step_limit": tr_count(
            "stopped at the step limit after {count} step",
            "stopped at the step limit after {count} steps",
            steps,
        ),
        "stalled": tr_count("stalled after {count} step", "stalled after {count} steps", steps),
        "diverged": tr_count("diverged after {count} step", "diverged after {count} steps", steps),
        "no_optimum": tr_count(
            "found that there is no optimum after {count} step",
            "found that there is no optimum after {count} steps",
            steps,
        ),
    }[status]


def _with_aside(name: str, aside: str) -> str:
    return tr("{name} ({aside})", name=name, aside=aside) if aside else name


def _report(result: dict[str, Any], run: Run, frame: Frame) -> str:
    def marked(field: str, names: str) -> str:
        return tr("{names} (guessed)", names=names) if field in result.get("guessed", ()) else names

    total, held_out = sum(run.data.counts), run.data.case_count(run.split.test)
    split = tr("{total:,}, {test:,} held out for testing", total=total, test=held_out)
    classes = tr(", ").join(map(shown, result["classes"]))
    unused = [_with_aside(name, why) for name, why in result.get("unused", {}).items()]
    rows = [
        *[(tr_as("how many", "Rows"), f"{result['rows']:,}")] * ("cases" in result),
        (
            tr("Cases") if "cases" in result else tr_as("how many", "Rows"),
            split if held_out else f"{total:,}",
        ),
        (tr("Label"), marked("label", shown(result.get("label", tr("class"))))),
        (tr("Classes"), tr("{names} (positive)", names=classes) if len(run.data.classes) == 2 else classes),
        (tr("Features"), marked("features", tr(", ").join(map(shown, result["features"])))),
        *[(tr("Unused"), listed(unused, str))] * bool(unused),
        (tr("Model"), run.settings.summary(len(run.data.classes))),
    ]
    if "status" in result:
        descends = run.descent or run.end
        method = tr(run.settings.descent_rule.title) if descends else tr("The search for the best fit")
        if "rate" in result:
            method = tr("{method} at rate {rate}", method=method, rate=number(result["rate"], 6))
        ending = _ending(result["status"], result["steps"])
        rows.append((tr("Training"), tr("{name}: {value}", name=method, value=ending)))
    if model := frame.formula:
        rows += [
            ("", without_isolates(" ".join(equation(model, run.data, row, 9).pieces)))
            for row in range(len(model.weights))
        ]
    elif run.fit and run.fit.in_words:
        rows.append(("", run.fit.in_words))
    if frame.loss is not None:
        rows.append((tr("Loss"), number(frame.loss, 6)))
    if frame.cost and frame.cost.total != frame.loss:
        rows.append((tr("Cost"), _with_aside(number(frame.cost.total, 6), cost_formula(run))))
    rows.append((tr("Train accuracy"), percent(frame.train_accuracy)))
    if frame.test_accuracy is not None:
        rows.append((tr("Test accuracy"), percent(frame.test_accuracy)))
    for prediction in result.get("predictions", []):
        shares = [percent(p) for p in prediction.get("probabilities", ())]
        shares += [tr_count("{count} vote", "{count} votes", votes) for votes in prediction.get("votes", ())]
        detail = tr(", ").join(
            tr("{name}: {value}", name=name, value=share)
            for name, share in zip(result["classes"], shares, strict=False)
        )
        if "interval" in prediction:
            low, high = map(percent, prediction["interval"])
            detail = tr("{shares}, with a 95% interval of {low} to {high}", shares=detail, low=low, high=high)
        place = tr(
            "At {values}",
            values=", ".join(
                shown(each) if isinstance(each, str) else number(each, 6) for each in prediction["at"]
            ),
        )
        rows.append((place, _with_aside(shown(prediction["class"]), detail)))
    rows += [(tr("Note"), text) for text in result["notices"].values()]
    width = max(columns(name) for name, _ in rows)
    return "\n".join(f"{name}{padding(name, width)}  {text}" for name, text in rows)
