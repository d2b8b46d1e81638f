"""Show code: the exported script, kept in step with the controls."""

from dataclasses import replace
from functools import partial

from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.ui.background import Background
from logitlab.ui.exporting.exporter import Exporter
from logitlab.ui.panels.code_view import CodeView
from logitlab.ui.panels.panel import Panel
from logitlab.ui.session import Session
from logitlab.ui.timers import timer
from logitlab.ui.widgets import Line, button, column, describe, row

_REST_MS = 120  # between two scripts, so that a drag or a playback keeps its frames


class CodePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._writer, self._rest = Background(self, "script"), timer(self, _REST_MS, self._catch_up)
        self._writer.ended.connect(self._rest.start)
        self._stale = False
        self._model: object = None  # the code scrolls to a change in this, and not to a moved point or view
        self.view = CodeView()
        self.view.setObjectName("code")
        describe(self.view, "Python script", "A script that gives the same numbers and the same plot.")
        exporter = Exporter(self, session)
        copy = button("Copy", "Copy the whole script, with its data.", exporter.copy_script)
        copy.setObjectName("code-copy")
        save = button("Save…", "Save the whole script, with its data.", partial(exporter.save_text, ".py"))
        save.setObjectName("code-save")
        self._note = Line("muted")
        footer = row(self._note, copy, save)
        footer.setStretch(0, 1)
        self.caption.hide()
        self.set_body(column(self.view, footer))

    def inputs(self) -> object:
        picture = self.session.live.picture
        return picture and (picture.run, picture.frame.step, picture.view)

    @property
    def settled(self) -> bool:
        return super().settled and not (self._stale or self._writer.busy)

    def refresh(self) -> None:
        self._stale = True
        if not (self._writer.busy or self._rest.isActive()):
            self._catch_up()

    def leave(self) -> None:
        super().leave()
        self._rest.stop()
        self._writer.cancel()

    def _catch_up(self) -> None:
        picture, stale, self._stale = self.session.live.picture, self._stale, False
        if not (stale and picture):
            return
        # In a drag the picture is an edit behind, and its own inputs need no second fit.
        run = picture.run
        experiment = replace(
            self.session.experiment,
            data=run.data,
            split=run.split,
            view=picture.view,
            models=(run.settings,),
            active=0,
        )
        model = (run.settings, picture.frame.step is None)
        snapshot = Snapshot(experiment, picture.frame.step, (run,))
        self._writer.run(partial(script_text, snapshot, brief=True), partial(self._show, model))

    def _show(self, model: object, code: str) -> None:
        self.view.show_code(code, follow=model != self._model)
        self._model = model
        shortened = any(line.lstrip().startswith("…") for line in code.splitlines())
        self._note.setText(
            "Copy and Save fill in the “…”." if shortened else "Needs scikit-learn and matplotlib."
        )
