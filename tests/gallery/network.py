"""The network with one hidden layer, on the canvas and taken apart."""

from logitlab.experiment import edits
from tests.gallery import basics, categories
from tests.gallery.inside_descent import all_features, crowd, held_out, long_names
from tests.gallery.projector import dark


def network(*arrangements, view=None, step=None, choices=None, **settings):
    def arrange(user):
        for arrangement in arrangements:
            user.load(arrangement) if isinstance(arrangement, str) else arrangement(user)
            user.settle()
        user.set("model", "network")
        user.session.apply(edits.change_settings(**settings))
        user.settle()
        if view:
            user.command(f"view-{view}")
        for name, choice in (choices or {}).items():
            user.session.apply(edits.choose(name, choice))
        if step is not None:
            user.session.player.seek(step)

    return arrange


def compared(user):
    user.command("compare-logistic-network")


_BOTH_THEMES = {
    "xor": network("xor"),
    "units": network("circle", view="classes", hidden=3),
    "units-xor": network("xor", view="classes", choices={"classes-kept": 1}),
    "training": network("moons", held_out, step=40),
    "compared": compared,
    "spirals": network("spirals", view="classes", hidden=32),
}
_LIGHT = {
    "three-classes": network("blobs", view="classes"),
    "ten-classes": network(basics.ten_classes, view="classes", hidden=12),
    "one-feature": network(basics.one_feature, view="classes", hidden=2),
    "many-features": network(all_features, view="classes"),
    "categories": network(categories.lanes, view="classes", hidden=4),
    "long-names": network(long_names, view="classes", hidden=1),
    "crowd": network(crowd, view="classes", steps=100),
    "zero-start": network("xor", start="zeros"),
    "newton": network("xor", optimizer="newton"),
    "batches": network("circle", optimizer="sgd", step=200),
    "complexity": network("circle", held_out, view="complexity"),
    "resample": network("moons", view="resample"),
    "explain": network("xor", view="explain"),
    "threshold": network("moons", view="threshold"),
    "space": network("circle", view="space"),
    "code": network("xor", view="code"),
}
SCENES = {f"network-{name}": arrange for name, arrange in (_BOTH_THEMES | _LIGHT).items()}
SCENES |= {f"network-dark-{name}": dark(arrange) for name, arrange in _BOTH_THEMES.items()}
