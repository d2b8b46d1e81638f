import pytest

from logitlab.lessons.marking import in_words


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (r"Is $\lambda = \frac{1}{C}$ **large** at {train}?", "Is λ = 1/C large at {train}?"),
        (r"$\sigma(z) = \frac{1}{1 + e^{-z}}$", "σ(z) = 1/(1 + e^(-z))"),
        (r"$\log\frac{p}{1-p}$", "log(p/(1-p))"),
        (r"$\frac{\lambda}{2n} \sum w_{j}^2$", "(λ/(2n)) ∑ wⱼ²"),
        (r"$x_1 x_2 + x_1^2 + w_{12} 10^{-3}$", "x₁ x₂ + x₁² + w₁₂ 10⁻³"),
        (r"$\frac{x_1}{x_2^2} + x_12 + w_{\text{age}}$", "x₁/x₂² + x₁2 + w_(age)"),
        (r"$\hat{y} \ge \sqrt{x+1}$", "y\u0302 ≥ √(x+1)"),
        (r"$P(\text{ill})$ costs \$5", "P(ill) costs $5"),
    ],
)
def test_marks_give_a_questions_formula_in_ordinary_signs(text, read):
    assert in_words(text) == read


@pytest.mark.parametrize("text", [r"$\binom{n}{k}$", r"$\frac{1}$", r"$\sqrt[3]{x}$", r"$\nope \alpha$"])
def test_a_formula_without_such_a_form_stays_as_written(text):
    assert in_words(text) == text
