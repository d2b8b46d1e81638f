"""The update rule with this step's numbers, and the formulas that it comes from."""

from logitlab.explain.update import Updates
from logitlab.explain.update_sheet import term_pages, update_sheet
from logitlab.messages import tr
from logitlab.ui.views.choosers import short_classifier_choice, weight_choice
from logitlab.ui.views.content import Content, Now, Tabulated
from logitlab.ui.views.controls import drop_down, segments
from logitlab.ui.views.formulas import combining, formula_board
from logitlab.ui.views.worked_sheet import worked_sheet


def content(now: Now) -> Content:
    (row, chooser), run, frame = short_classifier_choice(now, "step"), now.picture.run, now.picture.frame
    assert run.problem is not None
    options = {
        "numbers": (tr("Numbers"), tr("Work this step out, a few weights at a time.")),
        "formulas": (tr("Formulas"), tr("Show the model, the cost, its gradient and the update.")),
    }
    mode, descent, part = segments(now, "step-mode", options), run.descent, row % len(run.problem.objectives)
    updates = now.remembered("updates", (descent, part), lambda: Updates(descent, part) if descent else None)
    obstacle = run.descent_obstacle.text if run.descent_obstacle else ""
    if run.settings.standardize:
        units = tr("These are the standardized weights, which training moves.")
    else:
        units = tr("These are the weights in the data’s own units.")
    if mode.value == "formulas":
        weight = weight_choice(now, "step-weight", row, show_title=chooser is None)
        units = tr("The terms x are standardized.") if run.settings.standardize else units
        board, overlay = formula_board(now, row, weight.value, updates, units)
        return Content([[mode, chooser, weight], board], obstacle or combining(now), overlay)
    pages, terms = now.remembered("pages", (run, row), lambda: term_pages(run, row)), now.term_names
    names = {at: tr(", ").join(terms[term] for term in page) for at, page in enumerate(pages)}
    page, tip = now.view.one_of("step-terms", names), tr("Choose which weights are worked out.")
    pager = drop_down("step-terms", tr("Weights"), tip, names, page, show_title=False)
    hint = tr("Press → to take the steps one by one.") if frame.step is None and run.can_descend else ""
    table = worked_sheet(update_sheet(run, frame, row, pages[page], updates))
    tip = tr("Each column is one weight: read it from the top down.")
    sheet = Tabulated("sheet", tr("This step, worked out"), tip, table)
    controls = [mode, chooser, pager if len(pages) > 1 else None]
    return Content([controls, sheet], obstacle or units, hint=hint)
