"""What a window is made of. Each entry adds its commands, panels and toolbar doors, in this order."""

from logitlab.ui import about, actions

FEATURES = (actions.install, about.install)
