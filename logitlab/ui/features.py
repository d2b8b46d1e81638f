"""What a window is made of. Each entry adds its commands, panels and toolbar doors, in this order."""

from logitlab.ui import about, actions, appearance, key_list
from logitlab.ui.canvas import batch
from logitlab.ui.compare import menu as compare
from logitlab.ui.exporting import menu as exporting
from logitlab.ui.files import menu as files
from logitlab.ui.lessons import menu as lessons
from logitlab.ui.panels.inside import menu as inside

FEATURES = (
    actions.install,
    files.install,
    exporting.install,
    inside.install,
    batch.install,
    compare.install,
    lessons.install,
    appearance.install,
    key_list.install,
    about.install,
)
