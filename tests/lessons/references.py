"""The course's models, worked out without LogitLab: by scikit-learn, or by the textbook's formulas."""

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def line(x, y):
    """The intercept and slope of least squares."""
    return np.polyfit(np.ravel(x), y, 1)[::-1]


def best_fit(X, y):
    fit = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-12).fit(X, y)
    return np.r_[fit.intercept_, fit.coef_[0]]


def heights(w, X, y):
    """Each point's probability of its own class."""
    return expit((2 * y - 1) * (with_ones(X) @ w))


def loss(w, X, y):
    return -np.log(heights(w, X, y)).mean()


def gradient(w, X, y):
    return with_ones(X).T @ (expit(with_ones(X) @ w) - y) / len(y)


def hessian(w, X):
    terms = with_ones(X)
    p = expit(terms @ w)
    return terms.T * (p * (1 - p)) @ terms / len(X)


def descent(start, rate, steps, X, y):
    """The weights at each step, from the start."""
    path = [np.array(start, float)]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1], X, y))
    return np.array(path)


def vote(k, X, y, place):
    return KNeighborsClassifier(k).fit(X, y).predict_proba([place])[0]
