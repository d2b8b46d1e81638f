"""The built-in data sets. A new one is one function and one entry in `CATALOGUE`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.data import generators, simulated
from logitlab.data.selection import Selection
from logitlab.data.table import Table
from logitlab.limits import MAX_ROWS, MAX_SEED, check_range
from logitlab.messages import tr, tr_later
from logitlab.resources import resource

MIN_SIZE, MAX_NOISE = 10, 2.0
PLANE_FEATURES = ("x₁", "x₂")
LETTERS = "ABCDEFGHIJ"


@dataclass(frozen=True)
class Recipe:
    size: int
    noise: float
    seed: int

    def __post_init__(self) -> None:
        check_range(tr("Size"), self.size, (MIN_SIZE, MAX_ROWS))
        check_range(tr("Noise"), self.noise, (0, MAX_NOISE))
        check_range(tr("Seed"), self.seed, (0, MAX_SEED))


@dataclass(frozen=True)
class Generated:
    title: str
    about: str
    generate: Callable[[int, float, np.random.RandomState], generators.Sample]
    recipe: Recipe
    class_names: str = LETTERS
    selection: Selection = field(default=Selection("class", PLANE_FEATURES))
    has_one_unit = True

    def sample(self, recipe: Recipe) -> generators.Sample:
        return self.generate(recipe.size, recipe.noise, np.random.RandomState(recipe.seed))

    def table(self, points: Floats, labels: Ints | Bools) -> Table:
        names = np.array(list(self.class_names))[labels.astype(int)]
        columns = dict(zip(PLANE_FEATURES, points.T, strict=True))
        return Table.from_columns({**columns, "class": names}).as_built_in()


@dataclass(frozen=True)
class Measured:
    """A fixed table, which has no recipe to change."""

    title: str
    about: str
    table: Callable[[], Table]
    selection: Selection
    credit: str
    has_one_unit: bool = False


@cache
def measurements(name: str) -> tuple[list[str], Floats, list[str]]:
    """The header, numbers and classes of one of scikit-learn's tables, which takes a second to import."""
    header, *rows = (
        line.split(",") for line in resource("data", f"{name}.csv").read_text("utf-8").splitlines()
    )
    return header, np.array([row[:-1] for row in rows], float), [row[-1] for row in rows]


@cache
def _measured(name: str) -> Table:
    header, points, classes = measurements(name)
    return Table.from_columns(dict(zip(header, (*points.T, np.array(classes)), strict=True))).as_built_in()


@cache
def _penguins() -> Table:
    from logitlab.data.reading import read_table

    return read_table(resource("data", "penguins.csv")).as_built_in()


CATALOGUE: dict[str, Generated | Measured] = {
    "clouds": Generated(
        tr_later("Two clouds"), tr_later("Two overlapping clouds."), generators.clouds, Recipe(100, 0.8, 4)
    ),
    "halfplane": Generated(
        tr_later("Halfplane"),
        tr_later("A line separates the classes perfectly."),
        generators.halfplane,
        Recipe(50, 0, 1),
        "01",
    ),
    "circle": Generated(
        tr_later("Circle"),
        tr_later("One class inside the other, where a line fails."),
        generators.circle,
        Recipe(200, 0, 666),
        "01",
    ),
    "parabola": Generated(
        tr_later("Parabola"),
        tr_later("A curve, with some wrong labels."),
        generators.parabola,
        Recipe(200, 0.1, 666),
        "01",
    ),
    "noisy-curve": Generated(
        tr_later("Noisy curve"),
        tr_later("Few, noisy points: easy to overfit."),
        generators.noisy_curve,
        Recipe(80, 0.5, 13),
        "01",
    ),
    "blobs": Generated(
        tr_later("Blobs"), tr_later("Three round classes."), generators.blobs, Recipe(150, 0.8, 0)
    ),
    "moons": Generated(
        tr_later("Moons"), tr_later("Two interlocking arcs."), generators.moons, Recipe(200, 0.2, 0)
    ),
    "xor": Generated(
        tr_later("XOR"),
        tr_later("Opposite corners: it needs the term x₁x₂."),
        generators.xor,
        Recipe(200, 0.2, 0),
    ),
    "spirals": Generated(
        tr_later("Spirals"),
        tr_later("Two arms: it needs a high degree."),
        generators.spirals,
        Recipe(300, 0.12, 0),
    ),
    "imbalanced": Generated(
        tr_later("Imbalanced"),
        tr_later("One point in ten is of the rare class."),
        generators.imbalanced,
        Recipe(300, 0.8, 0),
    ),
    "iris": Measured(
        tr_later("Iris"),
        tr_later("150 flowers of three species, measured in centimetres."),
        lambda: _measured("iris"),
        Selection("species", ("sepal length", "sepal width")),  # untranslated
        tr_later("Edgar Anderson and R. A. Fisher (1936), as shipped with scikit-learn."),
        has_one_unit=True,
    ),
    "penguins": Measured(
        tr_later("Penguins"),
        tr_later("344 penguins of three species."),
        _penguins,
        Selection("species", ("bill_length_mm", "bill_depth_mm")),
        tr_later("Horst, Hill and Gorman; Palmer Station LTER (CC0)."),
    ),
    "wine": Measured(
        tr_later("Wine"),
        tr_later("178 wines of three cultivars."),
        lambda: _measured("wine"),
        Selection("cultivar", ("alcohol", "malic_acid")),
        tr_later("Forina and others, UCI Machine Learning Repository, as shipped with scikit-learn."),
    ),
    "breast-cancer": Measured(
        tr_later("Breast cancer"),
        tr_later("569 tumours, benign or malignant."),
        lambda: _measured("breast-cancer"),
        Selection("diagnosis", ("mean radius", "mean texture")),  # untranslated
        tr_later("Wolberg, Street and Mangasarian, University of Wisconsin, as shipped with scikit-learn."),
    ),
    "screening": Measured(
        tr_later("Screening"),
        tr_later("500 simulated people, of whom one in ten is ill."),
        simulated.screening,
        Selection("diagnosis", ("age", "marker")),
        tr_later("Simulated. No row is a real person."),
    ),
    "treatment": Measured(
        tr_later("Treatment"),
        tr_later("600 simulated patients. Surgery helps, but goes to the severe cases."),
        simulated.treatment,
        Selection("outcome", ("age", "severity")),
        tr_later("Simulated. No row is a real person."),
    ),
}
