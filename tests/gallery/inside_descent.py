"""The Look inside views of the score, one point, one step and the landscape."""

from logitlab.experiment import edits
from tests.gallery import basics


def view(name, *arrangements, step=None, then=None, **settings):
    def arrange(user):
        for arrangement in arrangements:
            user.load(arrangement) if isinstance(arrangement, str) else arrangement(user)
            user.settle()
        user.session.apply(edits.change_settings(**settings))
        user.settle()
        user.command(f"view-{name}")
        user.settle()
        if step is not None:
            user.session.player.seek(step)
            user.settle()
        if then:
            then(user)

    return arrange


def held_out(user):
    user.adjust(test_share=25)


def two_irises(user):
    user.load("iris")
    user.adjust(**{"classes:virginica": False})


def all_features(user):
    user.load("iris")
    user.adjust(**{"features:petal length": True, "features:petal width": True})


def crowd(user):
    user.load("moons")
    user.adjust(data_size=100_000)


def long_names(user):
    user.load("breast-cancer")
    user.session.apply(edits.rename_class(1, "<b>a malignant tumour</b> with a very long name 恶性"))


def losses(user):
    user.set("sigmoid-curve", "loss")


def path_plane(user):
    user.set("landscape-path", True)


def pick_test_point(user):
    user.set("explain-point", int(user.experiment.split.test[0]) + 1)


DIVERGING = {"C": 0.001, "rate": 1.0, "step": 10_000}
ZIGZAG = {"standardize": False, "rate": 0.25, "start": "zeros", "step": 36}

SCENES = {
    "inside-sigmoid": view("sigmoid", held_out, step=30),
    "inside-sigmoid-loss": view("sigmoid", held_out, step=10, then=losses),
    "inside-sigmoid-softmax": view("sigmoid", "iris"),
    "inside-sigmoid-ten-classes": view("sigmoid", basics.ten_classes, then=losses),
    "inside-sigmoid-crowd": view("sigmoid", crowd, degree=3, threshold=0.8),
    "inside-sigmoid-knn": view("sigmoid", model="knn"),
    "inside-explain": view("explain", step=12),
    "inside-explain-degree-20": view("explain", "parabola", degree=20),
    "inside-explain-softmax": view("explain", all_features, step=20),
    "inside-explain-test-point": view("explain", long_names, held_out, degree=2, then=pick_test_point),
    "inside-explain-knn": view("explain", "blobs", model="knn", k=9, then=lambda user: user.click(0, 0.2)),
    "inside-explain-crowd": view("explain", crowd, degree=3),
    "inside-step": view("step", step=3),
    "inside-step-best-fit": view("step", "parabola", degree=20, penalty="l1", C=0.1),
    "inside-step-sgd": view("step", "parabola", degree=2, optimizer="sgd", penalty="elasticnet", step=8),
    "inside-step-adam": view("step", all_features, optimizer="adam", step=25),
    "inside-step-newton": view("step", optimizer="newton", step=1),
    "inside-step-diverged": view("step", **DIVERGING),
    "inside-landscape": view("landscape", step=40),
    "inside-landscape-zigzag": view("landscape", two_irises, **ZIGZAG),
    "inside-landscape-raw": view("landscape", two_irises, standardize=False, rate=0.3, step=40),
    "inside-landscape-raw-random": view("landscape", "breast-cancer", standardize=False, rate=0.03, step=40),
    "inside-landscape-momentum": view(
        "landscape", basics.one_feature, optimizer="momentum", rate=1.0, step=60
    ),
    "inside-landscape-path": view("landscape", "iris", degree=3, step=100, then=path_plane),
    "inside-landscape-separable": view("landscape", "halfplane", penalty="none", step=2_000),
    "inside-landscape-diverged": view("landscape", **DIVERGING),
}
