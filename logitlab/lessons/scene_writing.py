"""From complete scenes to a file's changes, and from those to text that a person can read and compare."""

from dataclasses import replace
from typing import Any

import msgspec

from logitlab.cancel import checkpoint
from logitlab.data.source import Source
from logitlab.experiment.carrying_over import as_kind
from logitlab.experiment.document import Experiment
from logitlab.experiment.saving import plain, saved_open_view, saved_viewport, to_saved
from logitlab.experiment.schema import SavedExperiment
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.lessons.lesson import MAX_MARKED, Scene
from logitlab.lessons.scene_building import with_viewport
from logitlab.lessons.schema import Change

_VIEW_KEYS = {
    "axes": "axes",
    "bounds": "bounds",
    "rings": "ring_mistakes",
    "truth": "show_truth",
    "disagreement": "show_disagreement",
    "weights": "show_weights",
    "contours": "show_contours",
    "band": "show_band",
    "target": "show_target",
}


class SceneWriter:
    """Scenes with the same data share one of its `experiments`."""

    def __init__(self) -> None:
        self.experiments: list[SavedExperiment] = []
        self._bare: list[Experiment] = []

    def change(self, base: Scene, scene: Scene, *, with_data: bool = False) -> Change:
        """Only what differs."""
        checkpoint()
        old, new, keys = base.experiment, scene.experiment, dict[str, Any]()
        marked = old.open_view.marked
        if with_data or (old.source, old.data, old.split) != (new.source, new.data, new.split):
            keys["data"], marked = self._place_of(new), ()
        keys |= _model_keys(old, new)
        keys |= _view_keys(self._bare[keys["data"]] if "data" in keys else old, new)
        view = saved_open_view(new)
        pairs = {
            "show": (base.show, scene.show),
            "panel": (old.open_view.name or "", view.name or ""),
            "choices": (old.open_view.choices, view.choices),
            "controls": (base.controls, scene.controls),
            "quiet": (base.quiet, scene.quiet),
            "marked": (marked, view.marked[:MAX_MARKED]),
        }
        return Change(**keys, **{key: now for key, (before, now) in pairs.items() if now != before})  # type: ignore[arg-type]

    def _place_of(self, experiment: Experiment) -> int:
        source, data = without_table(experiment.source), experiment.data
        bare = Experiment(source, data, experiment.split, Viewport.of(data, source.has_one_unit))
        if bare not in self._bare:
            self._bare.append(bare)
            self.experiments.append(to_saved(bare))
        return self._bare.index(bare)


def without_table(source: Source) -> Source:
    """Students get the points that were shown, and no cell or name of the table's other columns."""
    if source.built_in:
        return source
    if chosen := source.selection:
        used = tuple(each for each in chosen.categorical if each[0] in (chosen.features or ()))
        chosen = replace(chosen, categorical=used)
    return replace(source, table=None, selection=chosen, notes=())


def changed_settings(old: Settings, new: Settings) -> dict[str, Any]:
    """Against the new kind's defaults, which a reader applies first."""
    before, now = (msgspec.to_builtins(plain(each)) for each in (as_kind(old, new.model), new))
    before["model"] = old.model
    return {name: value for name, value in now.items() if value != before[name]}


def _model_keys(old: Experiment, new: Experiment) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if old.models != new.models:
        keys["model"] = changed_settings(old.models[0], new.models[0]) or None
        if len(old.models) > 1 or len(new.models) > 1:
            keys["compare"] = tuple(changed_settings(new.models[0], each) for each in new.models)
    if new.active != (0 if "compare" in keys else old.active):
        keys["active"] = int(new.active)
    return keys


def _view_keys(old: Experiment, new: Experiment) -> dict[str, Any]:
    """The short keys, if they give exactly this view."""
    before, now = saved_viewport(old), saved_viewport(new)
    changed = {key: name for key, name in _VIEW_KEYS.items() if getattr(before, name) != getattr(now, name)}
    keys = {key: getattr(now, name) for key, name in changed.items()}
    return keys if saved_viewport(with_viewport(old, Change(**keys))) == now else {"view": now}


def readable(whole: msgspec.Struct) -> bytes:
    """JSON with one setting a line. A list of numbers stays on one line, as does each part of the data."""
    return _lines(whole, b"") + b"\n"


def _lines(value: Any, indent: bytes) -> bytes:
    checkpoint()
    inner, encode = indent + b"  ", msgspec.json.encode
    if isinstance(value, SavedExperiment):
        parts = [
            b'"%b": %b' % (key.encode(), encode(each)) for key, each in msgspec.structs.asdict(value).items()
        ]
    elif isinstance(value, msgspec.Struct):
        fields = (
            (each.name, getattr(value, each.name), each.default) for each in msgspec.structs.fields(value)
        )
        return _lines({key: each for key, each, default in fields if each != default}, indent)
    elif isinstance(value, dict) and value:
        parts = [encode(key) + b": " + _lines(each, inner) for key, each in value.items()]
    elif isinstance(value, tuple) and value and not isinstance(value[0], int | float):
        return b"[\n%b\n%b]" % (b",\n".join(inner + _lines(each, inner) for each in value), indent)
    else:
        return msgspec.json.format(encode(value), indent=0)
    return b"{\n%b\n%b}" % (b",\n".join(inner + part for part in parts), indent)
