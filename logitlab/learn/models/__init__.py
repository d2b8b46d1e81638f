"""The kinds of model. A new one is one file here and one entry in `MODELS`."""

from logitlab.learn.models.estimator import Estimator
from logitlab.learn.models.knn import Knn
from logitlab.learn.models.lda import Lda
from logitlab.learn.models.least_squares import LeastSquares
from logitlab.learn.models.logistic import Logistic
from logitlab.learn.models.naive_bayes import NaiveBayes
from logitlab.learn.models.network import Network
from logitlab.learn.models.svm import Svm
from logitlab.learn.models.tree import Tree

MODELS: dict[str, type[Estimator]] = {
    "logistic": Logistic,
    "knn": Knn,
    "network": Network,
    "least-squares": LeastSquares,
    "lda": Lda,
    "naive-bayes": NaiveBayes,
    "svm": Svm,
    "tree": Tree,
}
