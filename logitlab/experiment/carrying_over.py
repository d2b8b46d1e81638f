"""What becomes of the models' settings when the data or the terms change under them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from logitlab.data.source import Source
from logitlab.experiment.document import Experiment, usual_settings
from logitlab.experiment.settings import Settings
from logitlab.learn.models import MODELS
from logitlab.learn.terms import term_count, terms_of
from logitlab.limits import MAX_TERMS
from logitlab.predictors import Predictors


def models_for(experiment: Experiment, source: Source, predictors: Predictors) -> tuple[Settings, ...]:
    """A penalty that the user has not chosen becomes the one that suits the new source."""
    models = tuple(
        _with_terms_for(each, experiment.data.predictors, predictors) for each in experiment.models
    )
    old, new = usual_settings(experiment.source), usual_settings(source)
    if experiment.penalty_is_chosen or any(
        (each.penalty, each.C) != (old.penalty, each.usual("C")) for each in models
    ):
        return models
    return tuple(replace(each, penalty=new.penalty) for each in models)


def are_alike(experiment: Experiment) -> bool:
    """Whether its models differ in nothing that has an effect on its data."""
    class_count = int(np.count_nonzero(experiment.data.counts))
    first, *others = (
        {name: getattr(each, name) for name in each.phrases(class_count)} for each in experiment.models
    )
    return all(each == first for each in others)


def _with_terms_for(settings: Settings, old: Predictors, new: Predictors) -> Settings:
    """Chosen terms stay while their predictors do, and a predictor that is added is switched on."""
    if settings.terms is None:
        return settings
    has_powers = {each.name: each.has_powers for each in new}
    kept = [
        term
        for term in settings.terms
        if all(name in has_powers and (has_powers[name] or term.count(name) == 1) for name in term)
    ]
    added = [(name,) for name in new.names if name not in old.names and (name,) not in kept]
    return with_names_of(replace(settings, terms=(*kept, *added)[:MAX_TERMS] if kept else None), new)


def with_names_of(settings: Settings, predictors: Predictors) -> Settings:
    """Its terms hold the predictors' very names, so that they are translated if those are."""
    if settings.terms is None:
        return settings
    return with_renamed_terms(settings, {name: name for name in predictors.names})


def with_renamed_terms(settings: Settings, names: Mapping[str, str]) -> Settings:
    terms = settings.terms and tuple(tuple(names.get(name, name) for name in term) for term in settings.terms)
    return replace(settings, terms=terms)


def as_kind(settings: Settings, model: str) -> Settings:
    """What stands at the old kind's default moves to the new kind's. What the user has changed stays."""
    new = replace(settings, model=model)
    names = {*MODELS[settings.model].usual, *MODELS[model].usual}
    left = [name for name in names if getattr(settings, name) == settings.usual(name)]
    return replace(new, **{name: new.usual(name) for name in left})


def with_start_carried_over(settings: Settings, before: Settings, predictors: Predictors) -> Settings:
    """Typed starting weights stay with their terms, and new terms start at zero."""
    shapes = [(predictors, each.degree, each.terms) for each in (before, settings)]
    named = {name for _, _, terms in shapes for term in terms or () for name in term}
    if not isinstance(settings.start, tuple) or shapes[0] == shapes[1] or not named <= {*predictors.names}:
        return settings
    counts = [term_count(*shape) for shape in shapes]
    if max(counts) > MAX_TERMS or len(settings.start) % (counts[0] + 1):
        return settings
    old, new = (terms_of(*shape) for shape in shapes)
    rows = new.carried_over(np.reshape(settings.start, (-1, len(old))), old)
    return replace(settings, start=tuple(rows.ravel().tolist()))
