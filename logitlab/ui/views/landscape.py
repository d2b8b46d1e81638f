"""The contours of the objective, with the descent's trail over them."""

from dataclasses import replace

from logitlab.experiment import edits
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.landscape import Landscape, horizon, survey
from logitlab.explain.readings import cost_formula
from logitlab.explain.shortlists import heaviest_terms
from logitlab.learn.multiclass import Softmax
from logitlab.learn.optimizers import gradient_descent
from logitlab.messages import tr, tr_count
from logitlab.training.run import Run
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached
from logitlab.ui.session import Session
from logitlab.ui.views.content import GAP, Content, Control, Now, Parts, Plotted
from logitlab.ui.views.controls import classifier_choice, drop_down, segments, tick
from logitlab.ui.views.landscape_layers import Contours, trail_layers
from logitlab.ui.views.penalty_shape import shape_content
from logitlab.wording import joined, percent

_AXES = ("landscape-across", "landscape-up")


def content(now: Now) -> Content:
    formula, run, step = now.formula, now.picture.run, now.picture.frame.step
    assert run.problem is not None and run.optimum is not None
    modes = {
        "cost": (tr("Cost"), tr("Show the contours of what is minimized, with the descent’s trail.")),
        "penalty": (
            tr("Penalty’s shape"),
            tr("Show L1’s diamond or L2’s circle touching the loss’s contours."),
        ),
    }
    mode, names = segments(now, "landscape-mode", modes), now.term_names
    if mode.value == "penalty":
        row, chooser = classifier_choice(now, "landscape")
        has_choice = len(names) - (not run.settings.penalize_intercept) > 2
        terms = _terms(now, row) if has_choice else (len(names) - 2, len(names) - 1)
        lists: list[Parts] = [_term_lists(names, terms) if has_choice else None, chooser]
        return shape_content(
            now, row, terms, [_weight_title(run, names, term) for term in terms], mode, lists
        )
    # Raw weights lean on each other, so the valley of a slice through two of them is not the path's.
    leans = not run.settings.standardize and run.problem.objectives[0].size > 2
    of_path = now.view.is_on("landscape-path", leans)
    has_rows = not (of_path and isinstance(formula.scheme, Softmax))
    row, chooser = classifier_choice(now, "landscape", enabled=has_rows)
    terms = _terms(now, row)
    land = _landscape(now, row, None if of_path else terms, horizon(run, step))

    def start_there(session: Session, pick: Pick) -> None:
        is_click = pick.phase == "press" and pick.is_held and pick.is_inside
        if is_click and _same_but_start(run, session.live.run):
            now.memory["clicked"] = start = land.start_at(pick.position)
            session.apply(edits.change_settings(start=start))
            session.player.restart()
            session.player.play()

    titles = [_weight_title(run, names, term) for term in terms]
    if of_path:
        titles = [tr("the path’s main direction"), tr("its second direction")]
    subject = cost_formula(run, of_one_classifier=True)
    if chooser and has_rows:
        whose = row_titles(formula, run.data.classes)[row]
        subject = tr("{cost}, weights of {name}", cost=subject, name=whose)
    trail = land.trail(run.descent, step)
    here = None if step is None else land.plane.positions(run.problem.parts(formula.weights)[land.plane.part])
    whole = trail[:1]
    if run.descent and run.descent.status and step != 0:  # labels then hold still while it plays
        whole = now.remembered("whole-trail", (land, run.descent), lambda: land.trail(run.descent, None))
    contours = Cached(
        "contours", (land, subject, whole[:1].tolist(), len(whole)), [Contours(land, subject, whole)]
    )
    across, up = Axis(*land.bounds[:2], titles[0]), Axis(*land.bounds[2:], titles[1])
    layers = [contours, *trail_layers(trail, here, land.bounds)]
    chart = Chart(across, up, layers, is_boxed=True, is_square=True)
    tip = tr("The path’s shadow over the contours of the cost; click to start the descent there.")
    plot = Plotted("landscape-plot", tr("Loss landscape"), tip, chart, start_there)
    tip = tr("Show the plane that best holds the path, not two of the weights.")
    switch = tick("landscape-path", tr("Path’s plane"), tip, of_path)
    parts: list[Parts] = [[mode, GAP, switch], None if of_path else _term_lists(names, terms), chooser, plot]
    return Content(parts, _caption(land, of_path), hint=tr("Click to set the start."))


def _term_lists(names: list[str], terms: tuple[int, int]) -> list[Control]:
    def term_list(axis: int, arrow: str, title: str, tip: str) -> Control:
        def choose(session: Session, term: int) -> None:
            """If the other axis has it, the two swap."""
            other = terms[axis] if term == terms[1 - axis] else terms[1 - axis]
            session.apply(edits.choose(_AXES[axis], term).then(edits.choose(_AXES[1 - axis], other)))

        options = {at: f"{arrow} {name}" for at, name in enumerate(names)}
        control = drop_down(_AXES[axis], title, tip, options, terms[axis], show_title=False)
        return replace(control, act=choose)

    across = term_list(0, "→", tr("Across"), tr("Choose the weight that runs across."))
    up = term_list(1, "↑", tr("Up"), tr("Choose the weight that runs up."))
    return [across, up]


def _terms(now: Now, row: int) -> tuple[int, int]:
    """The two on the axes. At first they are those that the best fit weighs most."""
    names, best = now.term_names, now.picture.run.optimum
    assert best is not None
    across, up = (now.view.one_of(axis, range(len(names)), -1) for axis in _AXES)
    if min(across, up) < 0 or across == up:
        heaviest = now.remembered("terms", names, lambda: heaviest_terms(best.weights[row]).tolist())
        across, up = sorted([*heaviest, 0][:2])
    return across, up


def _landscape(now: Now, row: int, terms: tuple[int, int] | None, close_up: int | None) -> Landscape:
    """After a click the map stays as it is, or it would show the start somewhere else."""
    run, kept = now.picture.run, None
    if run.settings.start == now.memory.get("clicked") and "map" in now.memory:
        ((_, *plane, _),), last = now.memory["map"]
        outgrown = last.close_up is not None and (close_up is None or close_up > last.close_up)
        kept = last if plane == [row, terms] and not outgrown and _same_but_start(last.run, run) else None
    return now.remembered("map", (run, row, terms, close_up), lambda: survey(run, row, terms, close_up, kept))


def _same_but_start(one: Run, other: Run | None) -> bool:
    if other is None or (one.data, one.split) != (other.data, other.split):
        return False
    return replace(one.settings, start=other.settings.start) == other.settings


def _weight_title(run: Run, names: list[str], term: int) -> str:
    if term and run.settings.standardize:
        return tr("standardized weight of {term}", term=names[term])
    return tr("weight of {term}", term=names[term]) if term else names[0]


def _caption(land: Landscape, of_path: bool) -> str:
    others, settings = len(land.plane.anchor) - 2, land.run.settings
    if not others:
        what = tr("The landscape of both weights.")
    elif of_path:
        what = tr("A slice that holds {share} of the path.", share=percent(land.path_share))
    elif land.run.found_optimum and not land.close_up:
        what = tr_count(
            "A slice, with {count} other weight at best fit.",
            "A slice, with {count} other weights at best fit.",
            others,
        )
    else:
        what = tr_count(
            "A slice, with {count} other weight fixed.", "A slice, with {count} other weights fixed.", others
        )
    sentences = [what, *[tr("The path is projected onto it.")] * bool(others and not of_path)]
    is_careful = settings.descent_rule.steps is gradient_descent and settings.rate is None
    if not land.run.has_optimum:
        sentences.append(tr("The loss has no lowest point."))
    elif is_careful and not settings.standardize:
        sentences.append(tr("A higher learning rate zigzags across the valley."))
    if land.sample:
        sentences.append(tr("The contours are estimated from {count:,} points.", count=land.sample))
    return joined(sentences)
