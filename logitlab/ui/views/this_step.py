"""The update rule, with this step's numbers."""

from logitlab.explain.update import Updates
from logitlab.explain.update_sheet import term_pages, update_sheet
from logitlab.messages import tr
from logitlab.ui.views.content import Content, Now, Tabulated
from logitlab.ui.views.controls import classifier_choice, drop_down
from logitlab.ui.views.worked_sheet import worked_sheet


def content(now: Now) -> Content:
    (row, chooser), run, frame = classifier_choice(now, "step"), now.picture.run, now.picture.frame
    assert run.problem is not None
    pages, terms = now.remembered("pages", (run, row), lambda: term_pages(run, row)), now.term_names
    names = {at: ", ".join(terms[term] for term in page) for at, page in enumerate(pages)}
    page, tip = now.view.one_of("step-terms", names), tr("Choose which weights are worked out.")
    pager = drop_down("step-terms", tr("Weights"), tip, names, page, show_title=chooser is None)
    descent, part = run.descent, row % len(run.problem.objectives)
    updates = now.remembered("updates", (descent, part), lambda: Updates(descent, part) if descent else None)
    hint = tr("Press → to take the steps one by one.") if frame.step is None and run.can_descend else ""
    if frame.step is None:
        caption = run.descent_obstacle.text if run.descent_obstacle else ""
    elif run.settings.standardize:
        caption = tr("These are the standardized weights, which training moves.")
    else:
        caption = tr("These are the weights in the data’s own units.")
    table = worked_sheet(update_sheet(run, frame, row, pages[page], updates))
    tip = tr("Each column is one weight: read it from the top down.")
    sheet = Tabulated("sheet", tr("This step, worked out"), tip, table)
    return Content([[chooser, pager if len(pages) > 1 else None], sheet], caption, hint=hint)
