"""`logitlab fit`: print a fit as a short report or as JSON."""

import json
from typing import Any

import numpy as np

from logitlab.cli.options import SOURCE_HELP, Parser, add_experiment_options, places_from, state_from
from logitlab.experiment.document import Experiment
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import OneVsOne
from logitlab.explain.equation import equation, term_names
from logitlab.explain.notices import data_notices, descent_notices, fit_notices, source_notices
from logitlab.training.run import Frame, Run, run_to
from logitlab.wording import counted, number, percent

_STATUS_WORDS = {
    "converged": "converged",
    "step_limit": "stopped at the step limit",
    "diverged": "diverged",
    "no_optimum": "found that there is no optimum",
}


def main(arguments: list[str]) -> int:
    parser = Parser("logitlab fit", "Fit a model and print its numbers.")
    parser.add_argument("source", metavar="SOURCE", help=SOURCE_HELP)
    parser.add_argument("--at", action="append", default=[], metavar="X,Y,…", help="predict here; repeatable")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a report")
    add_experiment_options(parser)
    options = parser.parse(arguments)
    experiment, playhead = state_from(options)
    places = places_from(options.at, experiment.data.features)
    run, frame = run_to(experiment, playhead.step)
    result = _result(experiment, run, frame, places)
    print(
        json.dumps(result, allow_nan=False, ensure_ascii=False)
        if options.json
        else _report(result, run, frame)
    )
    return 0


def _result(
    experiment: Experiment, run: Run, frame: Frame, places: list[tuple[float, ...]]
) -> dict[str, Any]:
    data, model, source = run.data, frame.model, experiment.source
    result: dict[str, Any] = {
        "rows": len(data),
        "label": source.selection.label if source.selection else None,
        "features": data.features,
        "classes": data.classes,
        "guessed": source.guessed or None,
        "train_accuracy": frame.train_accuracy,
        "test_accuracy": frame.test_accuracy,
        "loss": frame.loss,
    }
    notices = [*source_notices(source.notes), *fit_notices(run), *data_notices(run)]
    if isinstance(model, LogisticModel) and run.optimum:
        result |= {
            "terms": term_names(model, data),
            "intercept": model.data_weights[:, 0].tolist(),
            "coef": model.data_weights[:, 1:].tolist(),
            "standardized": model.weights.tolist() if run.settings.standardize else None,
            "nonzero_weights": int(np.count_nonzero(model.data_weights[:, 1:])),
            "steps": run.optimum.steps,
            "status": run.optimum.status,
        }
    else:
        result["k"] = min(run.settings.k, len(run.split.train))
    if run.descent:
        at_end = frame.step == run.descent.last_step
        result |= {"steps": frame.step, "status": run.descent.status if at_end else "step_limit"}
        result["rate"] = run.descent.rate
        notices += descent_notices(run, at_end)
    result["notices"] = {notice.code: notice.text for notice in notices}
    if places:
        result["predictions"] = [_prediction(run, frame, place) for place in places]
    return {key: value for key, value in result.items() if value is not None}


def _prediction(run: Run, frame: Frame, place: tuple[float, ...]) -> dict[str, Any]:
    model, places = frame.model, np.array([place])
    prediction: dict[str, Any] = {"at": place, "class": run.data.classes[model.predict(places)[0]]}
    if (probabilities := model.probabilities(places)) is not None:
        prediction["probabilities"] = probabilities[0].tolist()
    elif isinstance(model, LogisticModel) and isinstance(model.scheme, OneVsOne):
        votes = np.zeros(model.class_count, dtype=int)
        votes[model.trained_classes] = model.scheme.votes(model.scores(places))[:, 0]
        prediction["votes"] = votes.tolist()
    return prediction


def _report(result: dict[str, Any], run: Run, frame: Frame) -> str:
    def marked(field: str) -> str:
        return " (guessed)" if field in result.get("guessed", ()) else ""

    held_out = f", {len(run.split.test):,} held out for testing" if len(run.split.test) else ""
    rows = [
        ("Rows", f"{result['rows']:,}{held_out}"),
        ("Label", result.get("label", "class") + marked("label")),
        ("Classes", ", ".join(result["classes"])),
        ("Features", ", ".join(result["features"]) + marked("features")),
        ("Model", run.settings.summary(len(run.data.classes))),
    ]
    if isinstance(model := frame.model, LogisticModel):
        method = run.descent.optimizer.title if run.descent else "The search for the best fit"
        rate = f" at rate {number(result['rate'], 6)}" if "rate" in result else ""
        ending = f"{_STATUS_WORDS[result['status']]} after {counted(result['steps'], 'step')}"
        rows.append(("Training", f"{method}{rate} {ending}"))
        rows += [
            ("", " ".join(equation(model, run.data, row, 9).pieces)) for row in range(len(model.weights))
        ]
        rows.append(("Loss", number(result["loss"], 6)))
    rows += [
        (f"{part.capitalize()} accuracy", percent(result[key]))
        for part in ("train", "test")
        if (key := f"{part}_accuracy") in result
    ]
    for prediction in result.get("predictions", []):
        shares = [percent(p) for p in prediction.get("probabilities", ())]
        shares += [counted(votes, "vote") for votes in prediction.get("votes", ())]
        detail = ", ".join(f"{name}: {share}" for name, share in zip(result["classes"], shares, strict=True))
        place = ", ".join(number(value, 6) for value in prediction["at"])
        rows.append((f"At {place}", f"{prediction['class']} ({detail})"))
    rows += [("Note", text) for text in result["notices"].values()]
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:{width}}  {text}" for name, text in rows)
