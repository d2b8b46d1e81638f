"""The 3-D view, in each of its modes."""

from logitlab.experiment import edits
from logitlab.experiment.store import Store
from logitlab.training.playhead import Playhead
from tests.gallery import basics
from tests.gallery.inside_descent import DIVERGING, all_features, crowd, held_out, long_names, view
from tests.gallery.projector import dark
from tests.space_driver import with_categories


def space(*arrangements, choices=None, **settings):
    def choose(user):
        for name, choice in (choices or {}).items():
            user.session.apply(edits.choose(f"space-{name}", choice))

    return view("space", *arrangements, then=choose, **settings)


def best_fit(user):
    user.session.player.show_best()


def admissions(user):
    user.session.use_store(Store(with_categories()), Playhead())


def race(user):
    user.command("compare-optimizers")


SCORE, LOSS, LIFT = ({"mode": mode} for mode in ("score", "loss", "lift"))

_BOTH_THEMES = {
    "probability": space(),
    "three-classes": space("blobs"),
    "score": space(choices=SCORE),
    "loss": space(choices=LOSS, step=12),
    "loss-race": space(race, choices=LOSS, step=15),
    "lift": space("circle", choices=LIFT, degree=2),
}
_LIGHT = {
    "early-step": space(held_out, step=3),
    "circle": space("circle", degree=2),
    "separable": space("halfplane", penalty="none"),
    "one-feature": space(basics.one_feature, best_fit),
    "many-features": space(all_features),
    "categories": space(admissions),
    "lift-categories": space(admissions, choices=LIFT, degree=2),
    "long-names": space(long_names),
    "ten-classes": space(basics.ten_classes),
    "one-class-of-three": space("blobs", choices={"class": 1}),
    "one-vs-one": space("blobs", multiclass="ovo"),
    "knn": space("moons", model="knn"),
    "network": space("xor", model="network"),
    "tree": space("blobs", model="tree"),
    "least-squares": space(model="least-squares"),
    "svm": space("moons", model="svm"),
    "crowd": space(crowd, degree=3),
    "diverged": space(**DIVERGING),
    "from-above": space("moons", choices={"camera": (0.0, 90.0)}, degree=3),
    "from-the-side": space(choices={"camera": (37.0, 0.0)}),
    "from-behind": space("blobs", choices={"camera": (170.0, 15.0)}),
    "score-half-squeezed": space(choices=SCORE | {"squeeze": 60}),
    "score-softmax": space("blobs", choices=SCORE),
    "score-curved": space("moons", choices=SCORE, degree=5),
    "loss-two-weights": space(basics.one_feature, choices=LOSS, optimizer="momentum", rate=1.0, step=60),
    "loss-separable": space("halfplane", choices=LOSS, penalty="none", step=2_000),
    "loss-diverged": space(choices=LOSS, **DIVERGING),
    "lift-halfway": space("circle", choices=LIFT | {"lift": 40}, degree=2),
    "lift-xor": space("xor", choices=LIFT, degree=2),
    "lift-one-feature": space(basics.one_feature, best_fit, choices=LIFT, degree=2),
    "lift-many-features": space(all_features, choices=LIFT | {"contest": 2}, degree=2),
    "lift-not-yet": space("circle", choices=LIFT | {"lift": 0}, degree=2),
    "presented": space("circle", lambda user: user.present(), choices=LIFT, degree=2),
    "lift-straight": space(choices=LIFT),
}
SCENES = {f"space-{name}": arrange for name, arrange in (_BOTH_THEMES | _LIGHT).items()}
SCENES |= {f"space-dark-{name}": dark(arrange) for name, arrange in _BOTH_THEMES.items()}
