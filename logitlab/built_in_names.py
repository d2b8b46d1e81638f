"""The names that the app gives to data: English wherever they are kept, and translated only to be read."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from logitlab.messages import tr, tr_later

FAILURE = "not "  # before the name of a column of successes
_WORDS = re.compile(r"[A-Za-z][\w/ ]*\w")  # there are two in "treatment[surgery]", and one in "(age − 60)"


class BuiltInName(str):
    """In a message's blank or an f-string it is translated. Where a file or code needs English, use `!s`."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(shown(self), spec)


def marked(name: str) -> str:
    """For a name of built-in data. One such as A or x₁ is the same in every language, and stays plain."""
    return name if NAMES.isdisjoint(_WORDS.findall(name)) else BuiltInName(name)


def shown(name: str) -> str:
    """In the user's language, if it is the app's own. Any other text stays as it is."""
    if not isinstance(name, BuiltInName):
        return name
    if name.startswith(FAILURE):
        return tr("not {name}", name=name.removeprefix(FAILURE))
    return _WORDS.sub(lambda words: tr(words[0]) if words[0] in NAMES else words[0], str(name))


def meant(typed: str, names: Iterable[str]) -> str:
    """The built-in name that reads so in the user's language, or else what was typed."""
    own = (name for name in names if isinstance(name, BuiltInName))
    key = normalize("NFKC", typed.strip())  # brackets may be typed in either width
    return next((name for name in own if normalize("NFKC", shown(name)) == key), typed)


NAMES = {
    tr_later("class"),
    # Iris: lengths in cm, and three species
    tr_later("sepal length"),
    tr_later("sepal width"),
    tr_later("petal length"),
    tr_later("petal width"),
    tr_later("species"),
    tr_later("setosa"),
    tr_later("versicolor"),
    tr_later("virginica"),
    # Penguins: three species, on three islands
    tr_later("island"),
    tr_later("bill_length_mm"),
    tr_later("bill_depth_mm"),
    tr_later("flipper_length_mm"),
    tr_later("body_mass_g"),
    tr_later("sex"),
    tr_later("year"),
    tr_later("Adelie"),
    tr_later("Gentoo"),
    tr_later("Chinstrap"),
    tr_later("Torgersen"),
    tr_later("Biscoe"),
    tr_later("Dream"),
    tr_later("male"),
    tr_later("female"),
    # Wine: what was measured in it, and three cultivars
    tr_later("alcohol"),
    tr_later("malic_acid"),
    tr_later("ash"),
    tr_later("alcalinity_of_ash"),
    tr_later("magnesium"),
    tr_later("total_phenols"),
    tr_later("flavanoids"),
    tr_later("nonflavanoid_phenols"),
    tr_later("proanthocyanins"),
    tr_later("color_intensity"),
    tr_later("hue"),
    tr_later("od280/od315_of_diluted_wines"),
    tr_later("proline"),
    tr_later("cultivar"),
    tr_later("class_0"),
    tr_later("class_1"),
    tr_later("class_2"),
    # Breast cancer: of cell nuclei. An error is a standard error, and the worst is the mean of the 3 largest
    tr_later("mean radius"),
    tr_later("mean texture"),
    tr_later("mean perimeter"),
    tr_later("mean area"),
    tr_later("mean smoothness"),
    tr_later("mean compactness"),
    tr_later("mean concavity"),
    tr_later("mean concave points"),
    tr_later("mean symmetry"),
    tr_later("mean fractal dimension"),
    tr_later("radius error"),
    tr_later("texture error"),
    tr_later("perimeter error"),
    tr_later("area error"),
    tr_later("smoothness error"),
    tr_later("compactness error"),
    tr_later("concavity error"),
    tr_later("concave points error"),
    tr_later("symmetry error"),
    tr_later("fractal dimension error"),
    tr_later("worst radius"),
    tr_later("worst texture"),
    tr_later("worst perimeter"),
    tr_later("worst area"),
    tr_later("worst smoothness"),
    tr_later("worst compactness"),
    tr_later("worst concavity"),
    tr_later("worst concave points"),
    tr_later("worst symmetry"),
    tr_later("worst fractal dimension"),
    tr_later("diagnosis"),
    tr_later("malignant"),
    tr_later("benign"),
    # Screening: the marker is a blood test's result
    tr_later("age"),
    tr_later("marker"),
    tr_later("healthy"),
    tr_later("ill"),
    # Treatment: medicine is treatment by drugs
    tr_later("treatment"),
    tr_later("severity"),
    tr_later("hospital"),
    tr_later("outcome"),
    tr_later("surgery"),
    tr_later("medicine"),
    tr_later("cure"),
    tr_later("relapse"),
}
