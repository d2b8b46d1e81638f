"""The part of a script that gives a hidden layer's weights to scikit-learn's network."""

from logitlab.export.literals import comment, enclosed, lines, matrix
from logitlab.export.script_model import SCALER_WEIGHTS, ModelPart, with_threshold
from logitlab.learn.model import HiddenLayer
from logitlab.training.run import Frame, Run


def network_part(run: Run, frame: Frame, layer: HiddenLayer, brief: bool) -> ModelPart:
    assert run.trainable is not None
    when = "at the end of its training" if frame.step is None else f"at step {frame.step:,}"
    counted = run.data.cases is not None
    code = lines(
        "# The model",
        comment(
            "A network has no exact best fit, and scikit-learn has its own random start. "
            f"So it is given LogitLab's own weights {when}: a row of W for each hidden unit, "
            "and of V for each output, intercept first."
        ),
        matrix("W", layer.weights, brief),
        matrix("V", layer.output_weights, brief),
        enclosed("network = MLPClassifier(", [f"({len(layer.units)},)", 'activation="logistic"'], ")"),
        "model = make_pipeline(StandardScaler(), network)",
        enclosed("A = model[:-1].fit_transform(", ["X_train", *[SCALER_WEIGHTS] * counted], ")"),
        "network.partial_fit(A, y_train, classes=np.unique(y_train))  # to set it up",
        "network.coefs_ = [W[:, 1:].T, V[:, 1:].T]",
        "network.intercepts_ = [W[:, 0], V[:, 0]]",
    )
    arguments = ["y_train", "model.predict_proba(X_train)", *["sample_weight=cases_train"] * counted]
    report = lines(enclosed("loss = log_loss(", arguments, ")"), 'print("loss:", loss)')
    return ModelPart(*with_threshold(code, run.trainable.scheme), "model.predict_proba({})", report)
