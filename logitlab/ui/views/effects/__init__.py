"""The probability against one feature, with a curve for each level of another, and a new case's answer."""

from itertools import groupby

import numpy as np

from logitlab.data.choosing import with_kind
from logitlab.experiment import edits
from logitlab.explain import inference
from logitlab.explain.effects import MOST_GROUPS, estimate, group_values, observed, stops, used_predictors
from logitlab.explain.equation import class_phrase
from logitlab.messages import tr
from logitlab.training.obstacles import Remedy
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.plot.legend import Entry, legend_places
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, LIGHT, Colour, shortened
from logitlab.ui.views.content import (
    GAP,
    Content,
    Control,
    Key,
    NotApplicable,
    Now,
    Parts,
    Plotted,
    Words,
    use_logistic,
)
from logitlab.ui.views.controls import drop_down, link, remedy_button, tick
from logitlab.ui.views.effects.case import (
    Case,
    CaseMark,
    case_overlay,
    case_parts,
    likeliest_first,
    value_phrase,
)
from logitlab.ui.views.effects.figure import Figure, Series, share_mark
from logitlab.wording import isolated, joined

# Not the first two of the classes' colours, or a group would pass for a class.
_GROUP_COLOURS: tuple[Colour, ...] = (6, 2, 4, 5, 8, 7, 3, 9)
_MOST_LISTED, _MOST_RATES, _MOST_HELD_WITH_SHARES = 3, 4, 2
_ONE_ROW = 400  # pixels that the controls need, side by side
_MOST_AT_FIRST, _MOST_SEARCHED = 6, 30  # levels of the groups that are offered, and columns looked at


def content(now: Now) -> Content:
    run, case = now.picture.run, Case.of(now)
    labels = np.flatnonzero(run.data.counts_among(run.split.train)).tolist()
    _require_probabilities(now, len(labels))
    across, by, controls = _features(now, len(labels))
    shown, chooser = labels if len(labels) > 2 else labels[-1:], None
    if len(labels) > 2 and by is not None:
        names = {each: run.data.classes[each] for each in labels}
        shown, tip = [now.view.one_of("effects-class", names)], tr("Choose whose probability is shown.")
        chooser = drop_down("effects-class", tr("Class"), tip, names, shown[0])
    label = likeliest_first(now, case, shown)[0][0]
    figure, varied = _figure(now, case, across, by, shown, label), [across] if by is None else [across, by]
    # With many features held, the raw shares are not what the curve is meant to follow.
    is_comparable = len({*used_predictors(run)} - {*varied}) <= _MOST_HELD_WITH_SHARES
    can_rate = len(figure.seen) <= _MOST_RATES
    is_pair = len(figure.series) == 2 and not figure.across.levels
    shows_shares = now.view.is_on("effects-shares", is_comparable)
    shows_rates = can_rate and now.view.is_on("effects-rates", is_pair)
    title = tr("probability of {name}", name=class_phrase(run.data, label))
    chart = figure.chart(title if len(shown) == 1 else tr("probability"), shows_shares, shows_rates)
    shares_tip = tr("Show the share that was observed among training cases with about that value.")
    rates_tip = tr("Show each group’s share among all its training cases, as a dashed level line.")
    switches = [
        tick("effects-shares", tr("Observed"), shares_tip, shows_shares),
        tick("effects-rates", tr("Overall"), rates_tip, shows_rates) if can_rate else None,
    ]
    tip = tr("The model’s probability along one feature, while the others stand still.")
    parts: list[Parts] = [
        *([[*controls, *switches]] if controls and now.room[0] > _ONE_ROW else [controls, [*switches, GAP]]),
        chooser,
        *_key(figure, now.room[0], shows_shares),
        Plotted("effects-plot", tr("Effects"), tip, chart, stretch=3),
        [_held(now, case, varied) or GAP, _group_adder(now) if len(labels) == 2 else None],
        _why_no_bands(now),
        *case_parts(now, case, varied, shown),
    ]
    caption = _caption(now, figure, by, shows_shares, shows_rates)
    hint = "" if case.typed else tr("Type a new case above.")
    return Content(parts, caption, case_overlay(now, case, label), hint=hint)


def _require_probabilities(now: Now, class_count: int) -> None:
    estimator = now.picture.run.settings.estimator
    if (kind := estimator.curve_kind(class_count)) == "duels":
        remedy = Remedy(tr("Use softmax"), edits.change_settings(multiclass="softmax"))
        raise NotApplicable(tr("This view shows probabilities, and one-vs-one has only votes."), remedy)
    if kind != "probability":
        reason = tr("This view shows probabilities, and “{name}” gives none.", name=tr(estimator.title))
        raise NotApplicable(reason, use_logistic())


def _features(now: Now, class_count: int) -> tuple[int, int | None, list[Control]]:
    """The one across and the one with a curve a level. At first: the first number, and the first groups."""
    run = now.picture.run
    predictors, used = run.data.predictors, used_predictors(run)
    names = predictors.names
    first = min(used, key=lambda at: not predictors[at].has_powers)
    across = names.index(now.view.one_of("effects-across", names, names[first]))
    if len(names) == 1:
        return across, None, []
    grouping = [at for at in used if not predictors[at].has_powers and at != across and class_count == 2]
    usual = next((names[at] for at in grouping if len(predictors[at].levels) <= _MOST_AT_FIRST), "")
    others = {"": tr("one curve") if class_count == 2 else tr("by class")}
    others |= {name: tr("by {name}", name=name) for name in names if name != names[across]}
    by = now.view.one_of("effects-by", others, usual)
    arrows = {name: f"→ {name}" for name in names}
    across_tip, by_tip = (
        tr("Choose the feature that runs across."),
        tr("Draw a curve for each of its levels."),
    )
    controls = [
        drop_down("effects-across", tr("Across"), across_tip, arrows, names[across], show_title=False),
        drop_down("effects-by", tr("Curves"), by_tip, others, by, show_title=False),
    ]
    return across, names.index(by) if by else None, controls


def _figure(now: Now, case: Case, across: int, by: int | None, labels: list[int], asked: int) -> Figure:
    """`asked` is the class whose probability the new case is given."""
    run, frame = now.picture.run, now.picture.frame
    data, question = run.data, (run.data, run.split, across, by)
    groups = now.remembered("groups", question, lambda: np.zeros(0) if by is None else group_values(run, by))
    seen = now.remembered("observed", question, lambda: observed(run, across, by, groups))
    xs = stops(run, across, case.values[across] if case.typed else None)
    values = np.tile(case.values, (len(xs), 1))
    values[:, across] = xs
    series = []
    if by is None:
        for label in labels:
            name, colour = (class_phrase(data, label), label) if len(labels) > 1 else ("", "text")
            series.append(
                Series(name, colour, label, estimate(run, frame, values, label), seen[0], label == asked)
            )
    else:
        curves = [*zip(groups.tolist(), _GROUP_COLOURS, seen, strict=False)]
        own = [(case.values[by], "text", None)] * (bool(case.typed) and case.values[by] not in groups)
        for value, colour, cases in (*curves, *own):  # so that the new case always lies on a curve
            values[:, by] = value
            name, fitted = value_phrase(data.predictors[by], value), estimate(run, frame, values, asked)
            series.append(Series(name, colour, asked, fitted, cases, value == case.values[by]))
    low, high = (float(ends[across]) for ends in inference.training_ranges(run))
    marked = (case.values[across], estimate(run, frame, case.values[None], asked)) if case.typed else None
    return Figure(data.predictors[across], xs, (low, high), series, marked)


def _key(figure: Figure, width: int, shows_shares: bool) -> list[Parts]:
    """In as many lines as it needs."""
    has_bands, has_levels = figure.series[0].fitted.interval is not None, bool(figure.across.levels)
    entries: list[Entry] = [
        (Dot(each.colour, 5) if has_levels else Pen(each.colour, 2.2), each.name or tr("model"))
        for each in figure.series
    ]
    if has_bands:
        whisker = (Pen("muted", 2), tr("95% interval"))
        entries.append(whisker if has_levels else (Pen("text", 10, opacity=0.15), tr("95% band")))
    if shows_shares:
        entries.append((share_mark("muted", 5), tr("observed")))
    if figure.case:
        entries.append((CaseMark(), tr("new case")))
    places = legend_places(entries, width - 16, LIGHT)
    lines = groupby(zip(entries, places, strict=True), lambda each: each[1].top())
    return [Key(f"effects-key-{at}", [entry for entry, _ in line]) for at, (_, line) in enumerate(lines)]


def _held(now: Now, case: Case, shown: list[int]) -> Words | None:
    run = now.picture.run
    predictors, used = run.data.predictors, used_predictors(run)
    held, sentences = [at for at in used if at not in shown], []
    typed = [at for at in held if at in case.typed]
    if len(held) > _MOST_LISTED and not typed:
        sentences.append(tr("The other {count:,} features are held at typical values.", count=len(held)))
    elif len(held) > max(_MOST_LISTED, len(typed)):
        values = case.phrases(predictors, typed)
        sentences.append(tr("Held at {values}, and otherwise at typical values.", values=values))
    elif held:
        values = case.phrases(predictors, held)
        sentences.append(tr("Held at {values}.", values=values))
    for at in shown:
        if at not in used:
            sentences.append(tr("The model has no term with {name}.", name=isolated(predictors[at].name)))
    return Words("effects-held", joined(sentences)) if sentences else None


def _group_adder(now: Now) -> Control | None:
    """Where no feature makes groups, it offers the first unused column of the user's table that would."""
    source, selection = now.experiment.source, now.experiment.source.selection
    if not (source.is_own_table and source.table and selection) or source.edited:
        return None
    if not all(each.has_powers for each in now.experiment.data.predictors):
        return None
    taken = {selection.label, selection.counts, selection.trials, *(selection.features or ())}
    unused = (each for each in source.table.columns[:_MOST_SEARCHED] if each.name not in taken)
    fitting = (each for each in unused if each.can_be_label and len(each.values) <= _MOST_AT_FIRST)
    if (column := next(fitting, None)) is None:
        return None

    def add(session: Session) -> None:
        ColumnChooser.of(session).alter(lambda chosen: with_kind(chosen, column, is_categories=True))
        session.apply(edits.choose("effects-by", column.name))

    tip = tr("Make this column a feature, with a curve for each of its levels.")
    return link("effects-add", tr("Add {name}", name=shortened(column.name, 120, BODY)), tip, add)


def _why_no_bands(now: Now) -> Parts:
    run, frame = now.picture.run, now.picture.frame
    if not (notice := inference.obstacle(run, frame)):
        return None
    text, remedy = tr("No 95% bands. {reason}", reason=notice.text), notice.remedy
    tip, mend = tr("Change this, to get the bands."), None
    # The commonest reasons are put shortly, which leaves the room to the chart.
    if run.problem is None:
        text, remedy = tr("This model has no 95% bands."), use_logistic()
    elif run.problem.scheme.class_count > 2:
        text = tr("No 95% bands: they are given for two classes only.")
    elif run.settings.penalty != "none":
        text = tr("No 95% bands: a penalty biases them.")
    elif not inference.obstacle(run):
        text = tr("No 95% bands: they belong to the best fit.")
        mend = link("effects-mend", tr("Show it"), tip, lambda session: session.player.show_best())
    if remedy:
        mend = remedy_button("effects-mend", remedy, tip, "link")
    return [Words("effects-no-bands", text, "muted"), mend]


def _caption(now: Now, figure: Figure, by: int | None, shows_shares: bool, shows_rates: bool) -> str:
    run, sentences = now.picture.run, []
    if shows_rates and by is not None and len(figure.seen) == 2:
        lower, higher = sorted(figure.seen, key=lambda each: each[1].overall_share(each[0].label))
        differ = lower[1].overall_share(lower[0].label) < higher[1].overall_share(higher[0].label)
        if differ and (higher[0].fitted.p < lower[0].fitted.p).all():
            text = tr(
                "{group} is higher overall, yet lower at any one {name}.",
                group=higher[0].name,
                name=isolated(figure.across.name),
            )
            sentences.append(text)
    if by is not None and len(run.data.predictors[by].levels) > MOST_GROUPS:
        sentences.append(tr("Only the commonest levels have curves."))
    if shows_shares:
        sentences.append(tr("Rings are raw shares, sized by their cases."))
    return joined(sentences)
