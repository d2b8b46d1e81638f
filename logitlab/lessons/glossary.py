"""The course's terms, each with a short meaning."""

from logitlab.messages import tr_later

GLOSSARY = {
    tr_later("accuracy"): tr_later("The share of points whose class is predicted rightly."),
    tr_later("AIC"): tr_later(
        "The deviance plus twice the number of weights. Of two models, the lower is better."
    ),
    tr_later("best fit"): tr_later(
        "The weights with the least cost. A descent approaches them step by step."
    ),
    tr_later("calibration"): tr_later(
        "Whether the cases that are given 70% really turn out so 70% of the time."
    ),
    tr_later("categorical feature"): tr_later(
        "A feature whose values are names, called levels. Each level but the reference gets a weight."
    ),
    tr_later("class"): tr_later(
        "One of the outcomes that the model tells apart. A point’s class is its label."
    ),
    tr_later("confidence interval"): tr_later(
        "A range that is made so that, over many samples, 95% of such ranges hold the true value."
    ),
    tr_later("confounding"): tr_later(
        "When a feature seems to have an effect that belongs to another, with which it goes together."
    ),
    tr_later("confusion matrix"): tr_later("The counts of each true class against each predicted class."),
    tr_later("cost"): tr_later("What training minimizes: the loss plus any penalty."),
    tr_later("cross-validation"): tr_later(
        "Scoring each part of the training points by a model that was fitted to the other parts."
    ),
    tr_later("decision boundary"): tr_later("Where the prediction changes from one class to another."),
    tr_later("deviance"): tr_later("Minus twice the logarithm of the likelihood. Lower means a closer fit."),
    tr_later("extrapolation"): tr_later(
        "Predicting outside the range of the data, where nothing checks the model."
    ),
    tr_later("feature"): tr_later(
        "A measurement that the prediction is made from. Statisticians say predictor."
    ),
    tr_later("gradient"): tr_later("The slope of the cost along each weight. It points uphill."),
    tr_later("gradient descent"): tr_later("Training by repeated small steps against the gradient."),
    tr_later("hidden layer"): tr_later(
        "Logistic regressions whose outputs are the features of another. Each is a hidden unit."
    ),
    tr_later("interaction"): tr_later(
        "A product of two features, which lets the effect of one depend on the other."
    ),
    tr_later("intercept"): tr_later("The score when every term is 0. It shifts the boundary."),
    tr_later("k nearest neighbours"): tr_later(
        "A model without weights: the k nearest training points vote."
    ),
    tr_later("learning rate"): tr_later(
        "The factor on the gradient in each step. Too low crawls, and too high overshoots."
    ),
    tr_later("likelihood"): tr_later(
        "The product of the probabilities that the model gives to the true classes."
    ),
    tr_later("likelihood-ratio test"): tr_later(
        "A test of whether some terms lower the deviance by more than chance would."
    ),
    tr_later("log loss"): tr_later(
        "The mean of −log p, where p is the probability given to a point’s true class."
    ),
    tr_later("log odds"): tr_later(
        "The logarithm of the odds, or logit. In logistic regression it is the score."
    ),
    tr_later("logistic regression"): tr_later(
        "A model that turns a weighted sum of features into a probability, through the sigmoid."
    ),
    tr_later("odds"): tr_later("p / (1 − p). A probability of 75% is odds of 3."),
    tr_later("odds ratio"): tr_later("The factor on the odds when a term grows by one unit: exp(weight)."),
    tr_later("one-vs-one"): tr_later("A two-class model for each pair of classes, and a vote among them."),
    tr_later("one-vs-rest"): tr_later("A two-class model for each class against all the others."),
    tr_later("overfitting"): tr_later(
        "Following the noise of the training points, and so doing worse on new ones."
    ),
    tr_later("p value"): tr_later(
        "If the true weight were 0, the chance of an estimate at least this far from 0."
    ),
    tr_later("penalty"): tr_later(
        "Regularization: a price on large weights. L2 shrinks them all, and L1 sets some to 0. "
        "Its strength is λ = 1/C."
    ),
    tr_later("precision"): tr_later("Of the points that are called positive, the share that really are."),
    tr_later("reference level"): tr_later(
        "The level that a categorical feature’s other levels are compared with."
    ),
    tr_later("ROC curve"): tr_later("Sensitivity against 1 − specificity, as the threshold moves."),
    tr_later("score"): tr_later("z, the intercept plus each term times its weight."),
    tr_later("sensitivity"): tr_later(
        "Of the positive points, the share that are found. Also called recall."
    ),
    tr_later("separation"): tr_later(
        "When a boundary parts the classes without a mistake. "
        "Without a penalty, the weights then grow for ever."
    ),
    tr_later("sigmoid"): tr_later(
        "σ(z) = 1 / (1 + exp(−z)), the S-curve that turns a score into a probability."
    ),
    tr_later("softmax"): tr_later(
        "The sigmoid’s form for several classes: each exp(score), divided by their sum."
    ),
    tr_later("specificity"): tr_later("Of the negative points, the share that are called negative."),
    tr_later("standard error"): tr_later("How much an estimate would vary from one sample to the next."),
    tr_later("standardization"): tr_later("Giving each term mean 0 and standard deviation 1."),
    tr_later("term"): tr_later(
        "What a weight multiplies: a feature, a power of one, or a product of several."
    ),
    tr_later("test set"): tr_later(
        "Points that are kept out of training, to show how the model does on new ones."
    ),
    tr_later("threshold"): tr_later("The probability from which the positive class is predicted."),
    tr_later("weight"): tr_later(
        "How much one unit of a term adds to the score. Statisticians say coefficient."
    ),
}
