"""The penalty's shape on the loss landscape."""

from tests.gallery import basics
from tests.gallery.effects import ADMISSIONS, DEFAULTS
from tests.gallery.inside_descent import all_features, view
from tests.gallery.projector import dark


def shape(*arrangements, **settings):
    def choose(user):
        user.set("landscape-mode", "penalty")
        user.session.choose(message=None, closed=frozenset(each.code for each in user.session.notices()))

    return view("landscape", *arrangements, then=choose, **settings)


_BOTH_THEMES = {
    "l1": shape(ADMISSIONS, penalty="l1", C=0.04),
    "l2": shape(ADMISSIONS, penalty="l2", C=0.01),
    "elastic-net": shape(penalty="elasticnet", C=0.05),
}
_LIGHT = {
    "opened": shape(),
    "none": shape(penalty="none"),
    "descent": shape(penalty="l1", C=0.1, step=8),
    "one-feature": shape(basics.one_feature, C=0.05),
    "softmax": shape(all_features, penalty="l1", C=0.1),
    "separable": shape("halfplane", penalty="l1"),
    "many-rows": shape(DEFAULTS, penalty="l1", C=0.01),
    "all-zero": shape(penalty="l1", C=0.001),
}
SCENES = {f"theory-penalty-{name}": arrange for name, arrange in (_BOTH_THEMES | _LIGHT).items()}
SCENES |= {f"theory-penalty-{name}-dark": dark(arrange) for name, arrange in _BOTH_THEMES.items()}
