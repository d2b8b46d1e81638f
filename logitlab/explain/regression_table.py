"""The textbook's table of a logistic regression."""

from math import exp

from logitlab.explain.coefficients import LARGEST_LOG, Estimates, exp_text, figures, p_text, rival_of
from logitlab.explain.report import Block, Entry, Line, term_lines, titled, valued
from logitlab.explain.significance import FeatureTests, deviances, normal_tails, terms_by_predictor
from logitlab.learn.terms import Monomial
from logitlab.messages import tr
from logitlab.wording import MINUS, isolated, number, steady

_PENDING, _UNKNOWN = Entry("…"), Entry("—")


def _exact_exp(logarithm: float) -> str:
    if abs(logarithm) < LARGEST_LOG:
        return repr(exp(logarithm))
    return exp_text(logarithm).replace(MINUS, "-").replace(",", "")


def interval_text(low: float, high: float) -> str:
    """From the logarithms of its ends."""
    return tr("{low} to {high}", low=exp_text(low, high), high=exp_text(high, low))


def ratio_titles(estimates: Estimates, title: str) -> list[Entry]:
    ends = tr("{title}, 95% from", title=title), tr("{title}, 95% to", title=title)
    return [titled(title), *[Entry(tr("95% interval"), ends)] * (estimates.errors is not None)]


def ratio_entries(estimates: Estimates, term: int) -> list[Entry]:
    """The intercept's exponential is odds and no ratio, so only a spreadsheet gets it."""
    logarithm = estimates.log_ratio(term)
    entries = [Entry(exp_text(logarithm), (_exact_exp(logarithm),))]
    if estimates.errors is not None:
        ends = estimates.log_interval(term)
        entries.append(Entry(interval_text(*ends), tuple(map(_exact_exp, ends))))
    return entries if term else [entry._replace(text="") for entry in entries]


def has_steps(estimates: Estimates) -> bool:
    return any(estimates.steps[at] != 1 for at in terms_by_predictor(estimates.run))


def step_entry(estimates: Estimates, monomial: Monomial) -> Entry:
    predictors, step = estimates.run.data.predictors, estimates.step_of(monomial)
    has_number = any(not predictors[predictors.owners[feature]].levels for feature in monomial)
    return valued(number(step, 7), step) if has_number else Entry()


def weights_block(estimates: Estimates, title: str = "") -> Block:
    """Without standard errors there is room for the standardized weights."""
    model, errors, shows_steps = estimates.model, estimates.errors, has_steps(estimates)
    weights = [model.data_weights[estimates.row]]
    if errors is None:
        weights += [model.weights[estimates.row]] * estimates.run.settings.standardize
        header = [*map(titled, [tr("weight"), tr("standardized")][: len(weights)])]
    else:
        header = [titled(tr("estimate")), Entry(tr("std. error"), (tr("standard error"),))]
        header += map(titled, "zp")
    header += [*[titled(tr("per"))] * shows_steps, *ratio_titles(estimates, tr("odds ratio"))]

    def numbers(line: Line) -> list[Entry]:
        term = estimates.term_of[line.monomial]
        entries = [valued(figures(w[term], 4) if w[term] else tr("exactly 0"), w[term]) for w in weights]
        if errors is not None:
            p = normal_tails(z := float(weights[0][term] / errors[term]))
            entries += [
                valued(figures(errors[term]), errors[term]),
                valued(steady(z), z),
                valued(p_text(p), p),
            ]
        return [
            *entries,
            *[step_entry(estimates, line.monomial)] * shows_steps,
            *ratio_entries(estimates, term),
        ]

    lines = term_lines(model.terms, estimates.run.data.predictors)
    return Block([titled(tr("term")), *header], lines, numbers, title)


def tests_block(estimates: Estimates, tests: FeatureTests) -> Block:
    """Those that are not among `tests` are still being worked out."""
    names, dropped = estimates.run.data.predictors.names, terms_by_predictor(estimates.run)

    def numbers(line: Line) -> list[Entry]:
        assert line.predictor is not None
        df = titled(str(len(dropped[line.predictor])))
        if (test := tests.get(line.predictor)) is None:
            blank = _UNKNOWN if line.predictor in tests else _PENDING
            return [blank, df, blank]
        return [valued(deviance_text(test.chi2), test.chi2), df, valued(p_text(test.p), test.p)]

    lines = [Line("test", titled(isolated(names[at])), predictor=at) for at in dropped]
    header = [*map(titled, (tr("feature"), "χ²", tr("df"), "p"))]
    return Block(header, lines, numbers, tr("Likelihood-ratio tests"))


def deviance_text(value: float) -> str:
    return f"{value:,.2f}" if 0.1 <= value < 1e9 else number(value, 2 if value < 1 else 6)


def outcome_sentence(estimates: Estimates) -> str:
    """Which class against which, and n."""
    run, model = estimates.run, estimates.model
    counts, held_out = run.data.counts_among(run.split.train).tolist(), run.data.case_count(run.split.test)
    if model.scheme.class_count > 2:
        text = tr("n = {n:,}, in {count} classes.", n=sum(counts), count=model.scheme.class_count)
    else:
        positive, negative = model.classifiers[0].positive, rival_of(model, 0)
        assert negative is not None
        text = tr(
            "Outcome: {a} ({a_count:,}) against {b} ({b_count:,}); n = {n:,}.",
            a=estimates.class_name(positive),
            a_count=counts[positive],
            b=estimates.class_name(negative),
            b_count=counts[negative],
            n=sum(counts),
        )
    return tr("{text} Held out for testing: {count:,}.", text=text, count=held_out) if held_out else text


def fit_sentence(estimates: Estimates) -> str:
    deviance, null, aic = map(deviance_text, deviances(estimates.run))
    return tr("Deviance {deviance}, null deviance {null}, AIC {aic}.", deviance=deviance, null=null, aic=aic)
