"""A change of variables that makes a badly scaled objective easy, without moving its optimum."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective, triangle_of
from logitlab.learn.terms import Scaling, Terms

_WORST_EASY_CONDITION = 1e10
_DEPENDENT = 1e-9  # of a term's length; if less than this is new, the earlier terms already span it


def is_ill_conditioned(objective: Objective) -> bool:
    """Whether the penalty is too weak, beside the terms' size, to keep the Hessian invertible."""
    weakest = (objective.l1 + objective.l2)[-1]
    entries = objective.X.ravel("K")
    return bool(entries.dot(entries) / len(objective.X) > _WORST_EASY_CONDITION * weakest)


def recondition(objective: Objective, smallest: float) -> tuple[Objective, Floats]:
    """The same objective in variables v, and the basis that gives the weights: w = basis·v.

    Directions in which the terms vary less than `smallest`, relative to the widest, are left out as noise.
    """
    count = objective.term_count
    l1, l2 = objective.l1[:count], objective.l2[:count]
    if l1[0]:
        return objective, np.eye(count)  # mixing weights that L1 acts on would change the objective
    X = objective.X.copy(order="F")
    scaling = Scaling.standardize(X)
    basis = scaling.to_data_units(np.eye(count)).T
    if objective.has_l1:
        return objective.on_terms(X, l1 / scaling.scale, l2 / scaling.scale / scaling.scale), basis

    # Whiten the terms and the penalty together, then turn them so that the penalty is diagonal again.
    penalty = np.sqrt(l2)[:, None] * basis
    triangle = triangle_of(np.vstack([penalty, triangle_of(X) / len(X) ** 0.5]))
    lengths = np.abs(triangle).max(axis=0)
    used = lengths > 0
    _, sizes, directions = np.linalg.svd(triangle[:, used] / lengths[used], full_matrices=False)
    real = sizes > smallest * sizes[0]
    whitening = np.zeros((count, real.sum()))
    whitening[used] = directions[real].T / sizes[real] / lengths[used, None]
    strengths = np.zeros(real.sum())
    if objective.has_l2:
        _, strengths, turn = np.linalg.svd(penalty @ whitening, full_matrices=False)
        whitening = whitening @ turn.T
        strengths[strengths < 1e-15 * strengths[0]] = 0
    whitened = (whitening.T @ X.T).T
    return objective.on_terms(whitened, np.zeros_like(strengths), strengths**2), basis @ whitening


def terms_for_separation(terms: Terms, X: Floats) -> Floats:
    """(rows, independent terms): well-scaled terms that separate the points just when the real ones do.

    High powers are nearly alike, so rounding them blurs how they differ. Arnoldi's method never forms
    them: each new column is a feature times an earlier column, less its part along all the earlier ones.
    A far point's row is shrunk, which changes no margin's sign, or it would drown the others.
    """
    features = X[:, : None if terms.listed else terms.feature_count + 1].copy()
    Scaling.standardize(features)
    if terms.listed:  # a product needs all its lower terms for that, so each counts as a feature
        terms = Terms(len(terms) - 1, 1)
    columns, places = np.zeros((len(terms), len(X))), {each: at for at, each in enumerate(terms.monomials)}
    columns[0] = np.linalg.norm(features, axis=1) ** -terms.degree
    columns[0] /= np.linalg.norm(columns[0])
    for term, monomial in enumerate(terms.monomials[1:], start=1):
        checkpoint()
        column = features[:, monomial[0] + 1] * columns[places[monomial[1:]]]
        whole = np.linalg.norm(column)
        for _ in range(2):  # the second pass removes what rounding left in the first
            column -= columns[:term] @ column @ columns[:term]
        if (new := np.linalg.norm(column)) > _DEPENDENT * whole:
            columns[term] = column / new
    independent: Floats = (columns[columns.any(axis=1)] / np.linalg.norm(columns, axis=0)).T
    return independent
