"""Small tables with categories, counts and trials."""

from dataclasses import replace

import numpy as np

from logitlab.data.source import reselected
from logitlab.experiment import edits

FREQUENCIES = "dose,outcome,count\n1,0,36\n1,1,3\n2,0,25\n2,1,9\n3,0,12\n3,1,21\n4,0,4\n4,1,48\n"
DOSES = "dose,trials,deaths\n1,30,2\n2,25,5\n3,30,14\n4,20,14\n5,40,35\n6,12,12\n"


def admissions_text(rows=400, seed=0):
    random = np.random.default_rng(seed)
    gre, rank = (
        20 * random.integers(15, 41, rows),
        random.choice([1, 2, 3, 4], rows, p=[0.15, 0.4, 0.3, 0.15]),
    )
    gpa = (2.6 + gre / 800 + random.normal(0, 0.3, rows)).clip(2, 4).round(2)
    admit = random.logistic(size=rows) < -4 + 0.003 * gre + 0.8 * gpa - 0.55 * rank
    return "admit,gre,gpa,rank\n" + "".join(
        f"{a:d},{b},{c},{d}\n" for a, b, c, d in zip(admit * 1, gre, gpa, rank, strict=True)
    )


def choose(user, **changes):
    source = user.experiment.source
    user.session.apply(edits.load(reselected(source, replace(source.selection, **changes))))
    user.settle()
