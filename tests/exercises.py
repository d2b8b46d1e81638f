"""Tables of the same shape as three exercises of a statistics course, as text to paste."""

import numpy as np
from scipy.special import expit


def _text(**columns):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    return "\n".join([",".join(columns), *rows, ""])


def defaults(rows=10_000):
    """Students owe more, and so default more, though at any one balance they default less."""
    random = np.random.default_rng(2)
    student = random.random(rows) < 0.3
    balance = random.normal(750 + 250 * student, 480).clip(0).round(2)
    income = random.normal(40_000 - 22_000 * student, 10_000 - 5_500 * student).clip(700).round()
    default = random.random(rows) < expit(-10.8 + 0.0057 * balance - 0.7 * student)
    words = np.array(["No", "Yes"])
    return _text(default=words[1 * default], student=words[1 * student], balance=balance, income=income)


def admissions(rows=400):
    random = np.random.default_rng(3)
    gre = (20 * np.rint(random.normal(29.4, 5.8, rows))).clip(220, 800).astype(int)
    gpa = (2.65 + gre / 800 + random.normal(0, 0.36, rows)).clip(2.2, 4).round(2)
    rank = random.choice([1, 2, 3, 4], rows, p=[0.15, 0.38, 0.3, 0.17])
    score = -4 + 0.0023 * gre + 0.8 * gpa - np.array([0, 0.7, 1.3, 1.6])[rank - 1]
    return _text(admit=1 * (random.random(rows) < expit(score)), gre=gre, gpa=gpa, rank=rank)


def launches():
    """None was as cold as 31 degrees."""
    damaged = [52, 56, 59, 64, 69, 71, 74]
    whole = [65, 66, 66, 68, 68, 69, 70, 70, 71, 73, 74, 76, 77, 78, 80, 82]
    return _text(temperature=damaged + whole, damage=[1] * len(damaged) + [0] * len(whole))
