"""The part of a script that prints the textbook's table of a best fit."""

from logitlab.explain.inference import obstacle
from logitlab.explain.significance import terms_by_predictor
from logitlab.export.literals import enclosed, lines, text, texts
from logitlab.training.run import Frame, Run

_DEVIANCE = """

def deviance(T):  # of the best fit on these terms, by Newton's method
    T, w = np.linalg.qr(T)[0], np.zeros(T.shape[1])
    for _ in range(30):
        chance = expit(T @ w)
        information = (T.T * n * chance * (1 - chance)) @ T
        w += np.linalg.solve(information, T.T @ (n * (yes - chance)))
    return -2 * n @ log_expit(np.where(yes, 1, -1) * (T @ w))

"""
_WEIGHTS = """\
estimate = np.append(intercept, coef)
variance = n * expit(T @ estimate) * expit(-T @ estimate)
root = np.linalg.qr(T * np.sqrt(variance)[:, None], "r")  # of the information
se = np.sqrt((np.linalg.inv(root) ** 2).sum(axis=1))
wald = estimate / se
p_values = 2 * stats.norm.sf(abs(wald))
reach = stats.norm.ppf(0.975) * se
with np.errstate(over="ignore"):
    odds = np.exp([estimate, estimate - reach, estimate + reach])
width = max(map(len, names))
heads = ["estimate", "SE", "z", "p", "odds ratio", "95% from", "to"]
print(" " * width, *(f"{head:>11}" for head in heads))
for name, *row in zip(names, estimate, se, wald, p_values, *odds):
    print(name.ljust(width), *(f"{value:11.5g}" for value in row))
residual, null = deviance(T), deviance(T[:, :1])
print("n:", n.sum())
print("deviance:", residual)
print("null deviance:", null)
print("AIC:", residual + 2 * len(names))
print("Likelihood-ratio tests, of dropping all of a feature's terms:")"""
_TESTS = """\
for name, own in terms_of.items():
    chi2 = max(deviance(np.delete(T, own, axis=1)) - residual, 0)
    p_value = stats.chi2.sf(chi2, len(own))
    print(f"  {name}: chi2 = {chi2:.6g}, df = {len(own)}, p = {p_value:.5g}")"""


def table_part(run: Run, frame: Frame) -> str | None:
    """Wherever the window has standard errors. It reads the `intercept` and `coef` that were printed."""
    if run.problem is None or frame.formula is None or obstacle(run, frame):
        return None
    data, terms = run.data, run.problem.terms
    names = data.predictors.names
    tested = [f"{text(names[at])}: {own.tolist()}" for at, own in terms_by_predictor(run).items()]
    columns = "multiply(X_train)" if terms.listed else "X_train"
    return lines(
        "# The textbook's table. T has a column for each weight, in the data's units.",
        texts("names", ["intercept", *(terms.name(at, data.features) for at in range(1, len(terms)))]),
        f"T = add_dummy_feature({columns})"
        if terms.listed or terms.degree == 1
        else f"T = PolynomialFeatures(degree={terms.degree}).fit_transform(X_train)",
        "yes = y_train == y_train.max()",
        f"n = {'np.ones(len(T), int)' if data.cases is None else 'cases_train'}  # each row's cases",
        _DEVIANCE,
        _WEIGHTS,
        enclosed("terms_of = {", tested, "}"),
        _TESTS,
    )
