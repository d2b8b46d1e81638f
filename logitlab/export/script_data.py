"""The part of a script that makes X and y, and splits them."""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import chunks
from logitlab.data.catalogue import CATALOGUE, Generated, measurements
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment.document import Experiment
from logitlab.export.literals import MOST_BRIEF_LINES, enclosed, indented, lines, text, texts
from logitlab.predictors import Predictors

_RANDOM = "random = np.random.RandomState({seed})\n"
_BLUR = "\nX = X + random.normal(0, {noise}, X.shape)"
# The same draws as `data.generators`, in the same order. A data set without an entry is written out.
RECIPES = {
    "clouds": "y = np.arange({size}) % 2\nX = np.array([[-1, -0.55], [1, 0.55]])[y]" + _BLUR,
    "imbalanced": "y = (np.arange({size}) % 10 == 1).astype(int)\nX = np.array([[0, 0], [1.5, 1]])[y]"
    + _BLUR,
    "circle": "X = random.normal(0, 1, ({size}, 2))\ny = ((X**2).sum(axis=1) < 1.5).astype(int)" + _BLUR,
    "parabola": "X = random.normal(0, 1, ({size}, 2))\ny = (X[:, 0] ** 2 + X[:, 1] < 1.5).astype(int)\n"
    "y[random.randint({size}, size=round({noise} * {size}))] = 1",
    "halfplane": "X = random.rand({size}, 2)\ny = (0.75 * X[:, 0] + X[:, 1] - 0.8 <= 0).astype(int)\n"
    "X = X + random.normal(0, {noise} / 4, X.shape)",
    "noisy-curve": "X = random.uniform(-2, 2, ({size}, 2))\nluck = {noise} * logit(random.rand({size}))\n"
    "y = (luck < 1 - X[:, 0] ** 2 - X[:, 1]).astype(int)",
    "xor": "X = random.uniform(-2, 2, ({size}, 2))\ny = (X[:, 0] * X[:, 1] < 0).astype(int)" + _BLUR,
    "spirals": "y = np.arange({size}) % 2\nradius = 3 * np.sqrt(random.uniform(0.01, 1, {size}))\n"
    "angle = np.pi * (radius + y)\nX = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])"
    + _BLUR,
    "blobs": "centres = [[-1.6, -0.9], [1.6, -0.9], [0, 1.5]]\n"
    "X, y = make_blobs({size}, centers=centres, cluster_std={noise}, random_state=random)",
    "moons": "X, y = make_moons({size}, noise={noise}, random_state=random)",
}
LOADERS = {"iris": "load_iris", "wine": "load_wine", "breast-cancer": "load_breast_cancer"}
_CHUNK_ROWS = 2_000
_EDITED = "# These points were edited in LogitLab: they are not the original data."


class DataPart(NamedTuple):
    code: str
    rows: str | None  # the assignment of ROWS, if the code reads that


class _Origin(NamedTuple):
    code: str
    points: Floats
    labels: Ints
    classes: list[str]


def data_part(experiment: Experiment, brief: bool) -> DataPart:
    data, split = experiment.data, experiment.split
    is_drawn = split == Split.draw(len(data), split.share, split.seed)
    is_plain = data.cases is None and not data.predictors.has_levels
    making, rows = _made_again(experiment) if is_drawn and is_plain else None, None
    if making is None:
        # After an edit no seed gives the split, so the order of the rows holds it.
        order = np.arange(len(data)) if is_drawn else np.concatenate([split.train, split.test])
        rows, making = _rows(data, order, brief), _reading(data)
    code = lines(
        "# The data",
        experiment.source.is_altered and _EDITED,
        texts("features", data.predictors.names),
        texts("classes", data.classes),
        data.predictors.has_levels and _encoding(data.predictors),
        making,
        _splitting(split, is_drawn, ["X", "y"] if data.cases is None else ["X", "y", "cases"]),
    )
    return DataPart(code, rows)


def _encoding(predictors: Predictors) -> str:
    levels = [
        enclosed(f"{at}: [", map(text, each.levels), "],")
        for at, each in enumerate(predictors)
        if each.levels
    ]
    columns = [
        f"values[:, [{at}]] == {each.compared},  # against level {each.reference}"
        if each.levels
        else f"values[:, {at}],"
        for at, each in enumerate(predictors)
    ]
    return lines(
        "levels = {  # of the categorical features, all numbered from 0",
        indented(lines(*levels)),
        "}\n\n",
        "def encode(values):  # one 0/1 column for each level but the reference",
        indented(lines("return 1.0 * np.column_stack([", *map(indented, columns), "])")),
        "\n",
    )


def _reading(data: Dataset) -> str:
    end = -1 if data.cases is None else -2
    points = ("encode({})" if data.predictors.has_levels else "{}").format(f"table[:, :{end}]")
    return lines(
        'table = np.loadtxt(ROWS.splitlines(), delimiter=",")',
        f"X, y = {points}, table[:, {end}].astype(int)",
        data.cases is not None and "cases = table[:, -1].astype(np.int64)",
    )


def _splitting(split: Split, is_drawn: bool, arrays: list[str]) -> str:
    def assigned(part: str, rows: str) -> str:
        return " = ".join(", ".join(name + suffix for name in arrays) for suffix in (part, rows))

    if not len(split.test):
        return assigned("_train", "")
    if not is_drawn:
        return lines(
            assigned("_train", f"[:{len(split.train)}]"), assigned("_test", f"[{len(split.train)}:]")
        )
    return lines(
        ", ".join(f"{name}_train, {name}_test" for name in arrays) + " = train_test_split(",
        f"    {', '.join(arrays)}, test_size={split.share}, random_state={split.seed}",
        ")",
    )


def _rows(data: Dataset, order: Ints, brief: bool) -> str:
    """One string, since Python takes long to compile a large list."""
    shown = order[:MOST_BRIEF_LINES] if brief and len(order) > 2 * MOST_BRIEF_LINES else order
    about = "# A point a row: its features, then the number of its class"
    written = [about + ", then its cases" * (data.cases is not None), 'ROWS = """\\']
    arrays = [
        own.astype(int) if each.levels else own
        for each, own in zip(data.predictors, data.values.T, strict=True)
    ]
    arrays += [data.labels] if data.cases is None else [data.labels, data.cases]
    for some in chunks(len(shown), _CHUNK_ROWS, with_progress=True):
        columns = [array[shown[some]].tolist() for array in arrays]
        written.append("\n".join(", ".join(map(repr, row)) for row in zip(*columns, strict=True)))
    return lines(*written, len(shown) < len(order) and f"… {len(order):,} rows in all", '"""')


def _made_again(experiment: Experiment) -> str | None:
    """The recipe or the loader, if it is seen to give just these points."""
    data, selection = experiment.data, experiment.source.selection
    if not (origin := _origin(experiment)) or not (selection and selection.classes):
        return None
    if not set(selection.classes) <= set(origin.classes):
        return None
    kept = [origin.classes.index(name) for name in selection.classes]
    rows = np.isin(origin.labels, kept)
    if rows.sum() != len(data) or not np.array_equal(np.take(kept, data.labels), origin.labels[rows]):
        return None
    column_of = {values.tobytes(): index for index, values in enumerate(origin.points[rows].T)}
    columns = [column_of.get(values.tobytes()) for values in data.points.T]
    if None in columns:
        return None
    return lines(
        origin.code,
        columns != list(range(origin.points.shape[1])) and f"X = X[:, {columns}]",
        not rows.all() and f"kept = np.isin(y, {kept})\nX, y = X[kept], y[kept]",
        kept != list(range(len(kept))) and f"y = np.array([{kept}.index(label) for label in y])",
    )


def _origin(experiment: Experiment) -> _Origin | None:
    source, name = experiment.source, experiment.source.built_in or ""
    entry = CATALOGUE.get(name)
    if source.edited:
        return None
    if isinstance(entry, Generated) and source.recipe and name in RECIPES:
        recipe, template = source.recipe, _RANDOM + RECIPES[name]
        template = template if recipe.noise else template.removesuffix(_BLUR)
        code = template.format(size=recipe.size, noise=recipe.noise, seed=recipe.seed)
        points, labels = entry.sample(recipe)
        return _Origin(code, points, labels.astype(int), list(entry.class_names))
    return _loaded(name) if name in LOADERS else None


def _loaded(name: str) -> _Origin:
    _, points, classes = measurements(name)
    order = list(dict.fromkeys(classes))  # scikit-learn numbers them as they first come
    labels = np.array([order.index(each) for each in classes])
    return _Origin(f"X, y = {LOADERS[name]}(return_X_y=True)", points, labels, order)
