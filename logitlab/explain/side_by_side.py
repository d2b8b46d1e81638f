"""Two models in one table, such as a crude and an adjusted one, and the test between them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from logitlab.data.cells import listed
from logitlab.experiment import comparison, edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.explain.coefficients import Estimates
from logitlab.explain.model_terms import terms_where
from logitlab.explain.regression_table import (
    deviance_text,
    has_steps,
    ratio_entries,
    ratio_titles,
    step_entry,
)
from logitlab.explain.report import Block, Entry, Line, term_lines, titled
from logitlab.explain.significance import deviances, is_nested, nested_test, terms_by_predictor
from logitlab.explain.table_reading import reading, verdict
from logitlab.learn.terms import NamedTerm, Terms, term_text
from logitlab.messages import tr, tr_later
from logitlab.wording import as_title, isolated, joined

MODE, SIDE_BY_SIDE, PARTNER = "weights-mode", "models", "weights-partner"


def partners(experiment: Experiment) -> list[int]:
    """The compared models that can stand beside the active one."""
    has_two_classes = sum(map(bool, experiment.data.counts)) == 2
    slots = (slot for slot, model in enumerate(experiment.models) if model.has_weights and has_two_classes)
    return [slot for slot in slots if slot != experiment.active]


def chosen_partner(experiment: Experiment) -> int | None:
    """None unless the Weights view shows two models."""
    view, slots = experiment.open_view, partners(experiment)
    return view.one_of(PARTNER, slots) if slots and view.choices.get(MODE) == SIDE_BY_SIDE else None


@edit(tr_later("Compare with fewer terms"))
def compare_with_terms(experiment: Experiment, terms: tuple[NamedTerm, ...]) -> Experiment:
    """Beside the active model, which stays so. One that is already there is not added again."""
    active, added = experiment.active, edits.change_settings(terms=terms).apply(experiment).settings
    if added not in experiment.models:
        with_copy = comparison.add_model().apply(experiment)
        experiment = replace(with_copy, models=(*experiment.models, added), active=active)
    showing = edits.choose(MODE, SIDE_BY_SIDE).then(edits.choose(PARTNER, experiment.models.index(added)))
    return showing.apply(experiment)


@dataclass(frozen=True, eq=False)
class SideBySide:
    """If they are nested, the smaller is first."""

    first: Estimates
    second: Estimates

    @classmethod
    def of(cls, one: Estimates, other: Estimates) -> Self:
        return cls(other, one) if is_nested(other.run, one.run) else cls(one, other)

    @cached_property
    def named(self) -> dict[str, Estimates]:
        if not is_nested(self.first.run, self.second.run):
            names = tr("first"), tr("second")
        elif len(terms_by_predictor(self.first.run)) == 1 < len(terms_by_predictor(self.second.run)):
            names = tr("crude"), tr("adjusted")
        else:
            names = tr("reduced"), tr("full")
        return dict(zip(names, (self.first, self.second), strict=True))

    def block(self) -> Block:
        first, second = self.first.model.terms, self.second.model.terms
        monomials = tuple(dict.fromkeys([*second.monomials[1:], *first.monomials[1:]]))
        terms = Terms(first.feature_count, max(first.degree, second.degree), monomials)
        titles = {each: ratio_titles(each, tr("{model} OR", model=name)) for name, each in self.named.items()}
        shows_steps = any(map(has_steps, titles))

        def numbers(line: Line) -> list[Entry]:
            entries = [step_entry(self.first, line.monomial)] * shows_steps
            for each, own in titles.items():
                blanks = [Entry("", ("",) * len(title.exact)) for title in own]
                term = each.term_of.get(line.monomial)
                entries += ratio_entries(each, term) if term else [Entry("—"), *blanks[1:]]
            return entries

        header = [
            titled(tr("term")),
            *[titled(tr("per"))] * shows_steps,
            *titles[self.first],
            *titles[self.second],
        ]
        return Block(header, term_lines(terms, self.first.run.data.predictors)[1:], numbers)

    def reading(self, line: Line) -> list[str]:
        """In each model that has the term."""
        if line.kind == "heading":
            return reading(self.second, line, {})
        return self._of_each(
            lambda each: reading(each, line, {})[0] if line.monomial in each.term_of else None
        )

    def fits(self) -> list[str]:
        def fit(each: Estimates) -> str:
            terms = listed([isolated(term_text(term)) for term in terms_where(each.run, bool)], str, most=5)
            if each.obstacle:
                return tr("{terms} ({model}).", terms=terms, model=each.run.settings.phrases(2)["penalty"])
            deviance, _, aic = map(deviance_text, deviances(each.run))
            return tr("{terms}; deviance {deviance}, AIC {aic}.", terms=terms, deviance=deviance, aic=aic)

        return self._of_each(fit)

    def test(self) -> str:
        """The likelihood-ratio test, or why there is none."""
        first, second = self.first, self.second
        if obstacle := first.obstacle or second.obstacle:
            return tr("{reason} So there is no likelihood-ratio test either.", reason=obstacle.text)
        if first.term_of.keys() == second.term_of.keys():
            return tr("Both models have the same terms, so there is nothing to test.")
        if not is_nested(first.run, second.run):
            return tr(
                "These models are not nested, since each has a term that the other lacks, so there is no "
                "likelihood-ratio test. Compare their AIC: lower is better."
            )
        test = nested_test(first.run, second.run)
        text = tr("Likelihood-ratio test: χ² = {chi2} on {df} df.", chi2=deviance_text(test.chi2), df=test.df)
        return joined([text, verdict(test)])

    def _of_each(self, say: Callable[[Estimates], str | None]) -> list[str]:
        said = ((as_title(name), say(each)) for name, each in self.named.items())
        return [tr("{model}: {text}", model=name, text=text) for name, text in said if text]
