"""What a step says before and after its answer, wherever it is shown."""

from string import ascii_uppercase

from logitlab.lessons.lesson import Step
from logitlab.messages import tr, tr_later
from logitlab.wording import number


def lettered(step: Step) -> list[str]:
    """A choice's options, each after its letter."""
    options = step.options if step.reply == "choice" else ()
    return [
        f"**({letter})**\N{NO-BREAK SPACE}{each}"
        for letter, each in zip(ascii_uppercase, options, strict=False)
    ]


def asking(step: Step) -> str:
    """The prompt, after a word for its kind."""
    kind = tr_later("Question: {prompt}") if step.reply else tr_later("Predict: {prompt}")
    return step.prompt and tr(tr_later("Your turn: {prompt}") if step.is_task else kind, prompt=step.prompt)


def telling(step: Step) -> str:
    """The right option or number, and then the answer's words."""
    right = ""
    if step.reply == "choice" and step.right and step.right <= len(step.options):
        right = lettered(step)[int(step.right) - 1]
    elif step.reply == "number" and step.right is not None:
        right = " ± ".join(
            number(each, 10) for each in (step.right, step.tolerance)[: 1 + bool(step.tolerance)]
        )
    return "\n".join(filter(None, (right and tr("Answer: {right}", right=right), step.answer))) or step.text
