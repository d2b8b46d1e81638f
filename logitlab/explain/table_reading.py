"""A row of the regression table, read out in plain words."""

import numpy as np

from logitlab.data.cells import listed
from logitlab.explain.coefficients import Estimates, exp_text, p_text
from logitlab.explain.collinearity import collinearity
from logitlab.explain.inference import outside_the_data
from logitlab.explain.regression_table import deviance_text, interval_text
from logitlab.explain.report import Line
from logitlab.explain.significance import FeatureTests, RatioTest, terms_by_predictor
from logitlab.learn.objective import sigmoid
from logitlab.learn.terms import Monomial
from logitlab.messages import tr, tr_count, tr_later
from logitlab.predictors import Predictors
from logitlab.wording import isolated, number, percent

_MOST_NAMED = 4
_SIGNIFICANT = 0.05

# By whether the term takes part in an interaction, and whether the model has other features.
_ONE_FACTOR = {
    (False, False): tr_later("For {change}, the odds of {event} are multiplied by {ratio}."),
    (False, True): tr_later(
        "For {change}, the odds of {event} are multiplied by {ratio}, holding the other features fixed."
    ),
    (True, False): tr_later("Where {zeros}: for {change}, the odds of {event} are multiplied by {ratio}."),
    (True, True): tr_later(
        "Where {zeros}: for {change}, the odds of {event} are multiplied by {ratio}, "
        "holding the other features fixed."
    ),
}
_TWO_FACTORS = {
    False: tr_later("The odds ratio for {change} is itself multiplied by {ratio} for {other}."),
    True: tr_later("Where {zeros}: the odds ratio for {change} is itself multiplied by {ratio} for {other}."),
}


def reading(estimates: Estimates, line: Line, tests: FeatureTests) -> list[str]:
    """Sentences. The first says what the row means, and any others how far to trust it."""
    if line.kind in ("term", "level"):
        term = estimates.term_of[line.monomial]
        if estimates.frame.step is None and not estimates.run.has_optimum:
            return [tr("Some weights grow for ever, and these are only where the search stopped.")]
        tangled = collinearity(estimates.run).terms
        if term in tangled or (tangled and not term):
            return [tr("With collinear terms this weight may be one of many, so its row cannot be read.")]
        return _term_reading(estimates, term) if term else _intercept_reading(estimates)
    assert line.predictor is not None
    predictor = estimates.run.data.predictors[line.predictor]
    if line.kind == "heading":
        text = tr_later("Each level of {name} is compared with {level}, the reference, which has no term.")
        return [tr(text, name=line.name.text, level=isolated(predictor.levels[predictor.reference]))]
    if line.predictor not in tests:
        return [tr("The model is being fitted without {name}…", name=line.name.text)]
    if (test := tests[line.predictor]) is None:
        return [tr("The model without {name} could not be solved exactly.", name=line.name.text)]
    dropping = tr_count(
        "Dropping {name}, with its {count} term, raises the deviance by {chi2}.",
        "Dropping {name}, with all its {count} terms, raises the deviance by {chi2}.",
        test.df,
        name=line.name.text,
        chi2=deviance_text(test.chi2),
    )
    return [dropping, verdict(test)]


def verdict(test: RatioTest) -> str:
    p = p_text(test.p)
    p = f"p < {p[1:]}" if p.startswith("<") else f"p = {p}"
    if test.p < _SIGNIFICANT:
        return tr("At the 5% level, that is more than chance would give ({p}).", p=p)
    return tr("At the 5% level, that is no more than chance could give ({p}).", p=p)


def _change(estimates: Estimates, feature: int) -> str:
    predictors = estimates.run.data.predictors
    owner = predictors.owners[feature]
    predictor, name = predictors[owner], isolated(predictors.names[owner])
    if not predictor.levels:
        return tr("an increase of {step} in {name}", step=number(estimates.steps[owner], 7), name=name)
    level = predictor.compared[predictors.columns[owner].index(feature)]
    level_name, reference = (isolated(predictor.levels[each]) for each in (level, predictor.reference))
    return tr("{name} = {level} rather than {reference}", name=name, level=level_name, reference=reference)


def _zeros(predictors: Predictors, among: list[int]) -> str:
    """The values at which all their features are 0."""
    values = [
        f"{isolated(each.name)} = {isolated(each.levels[each.reference]) if each.levels else 0}"
        for each in map(predictors.__getitem__, among[:_MOST_NAMED])
    ]
    if (more := len(among) - _MOST_NAMED) > 0:
        values.append(
            tr_count(
                "{count} more is 0 or at its reference", "{count} more are 0 or at their reference", more
            )
        )
    return listed(values, str)


def _is_beyond_the_data(estimates: Estimates, among: list[int]) -> bool:
    origin = np.array([float(each.reference) for each in estimates.run.data.predictors])
    return bool(among) and not set(among).isdisjoint(outside_the_data(estimates.run, origin))


def _intercept_reading(estimates: Estimates) -> list[str]:
    used, logarithm = list(terms_by_predictor(estimates.run)), estimates.log_ratio(0)
    if estimates.model.scheme.class_count == 2:
        text = tr_later("Where {zeros}, the odds of {event} are {odds}, which is a probability of {share}.")
    else:
        text = tr_later("Where {zeros}, the odds of {event} are {odds}.")
    share = percent(min(max(float(sigmoid(np.array(logarithm))), 1e-9), 1 - 1e-9))  # it is never quite 0 or 1
    zeros = _zeros(estimates.run.data.predictors, used)
    sentence = tr(text, zeros=zeros, event=estimates.event, odds=exp_text(logarithm), share=share)
    return [sentence, *[tr("That lies outside the data.")] * _is_beyond_the_data(estimates, used)]


def _term_reading(estimates: Estimates, term: int) -> list[str]:
    """A weight is the effect of its factors where every other factor of a term that holds them is 0."""
    predictors, monomials = estimates.run.data.predictors, estimates.model.terms.monomials
    own = monomials[term]
    holders: list[Monomial] = [each for each in monomials if set(own) <= set(each)]
    if raised := [feature for feature in own if any(each.count(feature) > 1 for each in holders)]:
        text = tr_later(
            "The model has a power of {name}, so what an increase in it does to the odds depends on where it "
            "starts. This row cannot be read alone."
        )
        return [tr(text, name=isolated(predictors.features[raised[0]]))]
    if len(own) > 2:
        return [tr("This term is a product of three or more features, so its row cannot be read alone.")]
    involved = {predictors.owners[feature] for each in holders for feature in each}
    partners = sorted(involved.difference(predictors.owners[feature] for feature in own))
    has_others = not involved.issuperset(terms_by_predictor(estimates.run))
    sentences = [
        tr(
            _ONE_FACTOR[bool(partners), has_others] if len(own) == 1 else _TWO_FACTORS[bool(partners)],
            change=_change(estimates, own[0]),
            other=_change(estimates, own[-1]),
            event=estimates.event,
            ratio=exp_text(estimates.log_ratio(term)),
            zeros=_zeros(predictors, partners),
        )
    ]
    if _is_beyond_the_data(estimates, partners):
        sentences.append(tr("That lies outside the data, and elsewhere the interaction changes the ratio."))
    elif partners:
        sentences.append(tr("Elsewhere, the interaction changes the ratio."))
    elif estimates.errors is not None:
        low, high = estimates.log_interval(term)
        if low <= 0 <= high:
            text = tr_later("Its 95% interval, {interval}, includes 1, which would be no change.")
        else:
            text = tr_later("Its 95% interval is {interval}.")
        sentences.append(tr(text, interval=interval_text(low, high)))
    return sentences
