"""Terms that are a mix of other terms, so that many weights fit equally well."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.built_in_names import shown
from logitlab.data.cells import listed
from logitlab.experiment import edits
from logitlab.explain.inference import COLLINEAR, PLAINLY_CURVED, covariance, once_a_run
from logitlab.explain.model_terms import named, terms_where
from logitlab.learn.objective import triangle_of
from logitlab.learn.terms import Scaling, term_text
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Run

_INVOLVED = 1e-6  # a term's share in the directions that change no score


class Collinearity(NamedTuple):
    terms: list[int]  # those that are involved, without the intercept
    spare: int  # how many would have to go, at least


@once_a_run
def collinearity(run: Run) -> Collinearity:
    """There is none under a penalty, which chooses among the equally good weights."""
    if run.problem is None or run.settings.penalty != "none" or covariance(run):
        return Collinearity([], 0)
    # Each one-vs-one classifier sees other rows. All others see the same.
    designs = {id(objective.X): objective.X for objective in run.problem.objectives}
    flat = [_flat_directions(X) for X in designs.values()]
    involved = np.flatnonzero(np.linalg.norm(np.vstack(flat)[:, 1:], axis=0) > _INVOLVED) + 1
    return Collinearity(involved.tolist(), max(map(len, flat)))


def collinear_notices(run: Run) -> Iterator[Notice]:
    involved, spare = collinearity(run)
    if not (involved and run.problem):
        return
    names = listed([run.problem.terms.name(term, run.data.features, shown) for term in involved], most=5)
    if len(involved) == 1:
        text = tr("The term {name} is collinear with the intercept, so its weight is not unique.", name=names)
    else:
        text = tr(
            "The terms {names} are collinear (constant, or a mix of the others), "
            "so their weights are not unique.",
            names=names,
        )
    remedy = _leaving_one_out(run, involved) if spare == 1 else None
    yield Notice(
        "collinear", text, remedy or Remedy(tr("Add a penalty"), edits.change_settings(penalty="l2"))
    )


def _flat_directions(X: Floats) -> Floats:
    """(directions, terms): changes of the standardized weights that change no row's score."""
    X = X.copy(order="F")
    Scaling.standardize(X)
    curvatures = np.linalg.eigvalsh(X.T @ X)
    if curvatures[0] > PLAINLY_CURVED**2 * curvatures[-1]:
        return X[:0].copy()
    _, sizes, directions = np.linalg.svd(triangle_of(X))
    return directions[np.count_nonzero(sizes >= COLLINEAR * sizes[0]) :]


def _leaving_one_out(run: Run, involved: list[int]) -> Remedy | None:
    """The last that can be switched off by itself, which one level among several cannot."""
    assert run.problem is not None
    terms = [named(monomial, run.data.predictors) for monomial in run.problem.terms.monomials]
    last = next((terms[at] for at in reversed(involved) if terms.count(terms[at]) == 1), None)
    if last is None or len(terms) == 2:
        return None
    without = edits.change_settings(terms=terms_where(run, lambda term: term != last))
    return Remedy(tr("Leave out {term}", term=listed([term_text(last)])), without)
