"""The models that scikit-learn cannot fit to rows with counts, as a script writes them out."""

from logitlab.learn.models.counted_knn import EQUALLY_NEAR

_PREDICT = """

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]"""

_KNN = f"""\
class CountedKnn(BaseEstimator):  # scikit-learn's kNN takes no counts
    def __init__(self, n_neighbors):
        self.n_neighbors = n_neighbors

    def fit(self, X, y, sample_weight):
        self.X_, self.classes_ = X, np.unique(y)
        self.counts_ = (y[:, None] == self.classes_) * sample_weight[:, None]
        return self

    def vote(self, X):
        k, distances = self.n_neighbors, cdist(X, self.X_)
        so_far = self.counts_.sum(axis=1)[distances.argsort()].cumsum(axis=1)
        kth = np.sort(distances)[range(len(X)), (so_far < k).sum(axis=1)][:, None]
        nearer = (distances < kth * (1 - {EQUALLY_NEAR})) @ self.counts_
        tied = (distances <= kth * (1 + {EQUALLY_NEAR})) @ self.counts_ - nearer
        # Equally near cases share the votes that are left.
        part = (k - nearer.sum(axis=1)) / tied.sum(axis=1)
        return ((nearer + tied * part[:, None]) / k).round(12)

    def predict_proba(self, X):
        few = 1 + 10**6 // len(self.X_)  # at a time, to save memory
        return np.vstack([self.vote(X[at : at + few]) for at in range(0, len(X), few)])"""

_LDA = """\
class CountedLda(BaseEstimator):  # scikit-learn's LDA takes no counts
    def fit(self, X, y, sample_weight):
        self.classes_, share = np.unique(y), sample_weight / sample_weight.sum()
        own = y[:, None] == self.classes_
        priors, centre, firsts = share @ own, share @ X, X[own.argmax(axis=0)]
        means = firsts + (own.T * share) @ (X - own @ firsts) / priors[:, None]
        offsets = X - own @ means
        spread = np.sqrt(share @ offsets**2)
        spread[spread == 0] = 1
        correlation = (offsets.T * share) @ offsets / np.outer(spread, spread)
        self.coef_ = (means - centre) / spread @ np.linalg.pinv(correlation, 1e-8) / spread
        self.intercept_ = np.log(priors) - (self.coef_ * (means + centre)).sum(axis=1) / 2
        return self

    def predict_proba(self, X):
        return softmax(X @ self.coef_.T + self.intercept_, axis=1)"""

WRITTEN_OUT = {"CountedKnn": _KNN + _PREDICT, "CountedLda": _LDA + _PREDICT}  # by `ScikitCall.name`
