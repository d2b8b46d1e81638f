"""The toolbar, the settings, the numbers and the timeline."""
