"""Show code: the exported script, kept in step with the controls."""

from dataclasses import replace

from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr
from logitlab.ui.views.content import Code, Content, Now, Words
from logitlab.ui.views.controls import command


def content(now: Now) -> Content:
    # In a drag the picture is an edit behind, and its own inputs need no second fit.
    picture, run, step = now.picture, now.picture.run, now.picture.frame.step
    viewport = replace(picture.viewport, bounds=now.experiment.viewport.bounds)  # a canvas may show more
    shown = replace(now.experiment, data=run.data, split=run.split, viewport=viewport)
    snapshot = Snapshot(replace(shown, models=(run.settings,), active=0), step, (run,))
    text = now.remembered("script", (run, step, viewport), lambda: script_text(snapshot, brief=True))
    footer = [
        Words("code-note", tr("Copy and Save fill in any “…”. Needs scikit-learn and matplotlib."), "muted"),
        command("code-copy", tr("Copy"), tr("Copy the whole script, with its data."), "copy-script"),
        command("code-save", tr("Save…"), tr("Save the whole script, with its data."), "export-py"),
    ]
    return Content([Code("code", text, (run.settings, step is None)), footer])
