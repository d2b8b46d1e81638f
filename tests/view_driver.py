"""Reading what the open view shows."""

from logitlab.ui.plot.layers import Cached


def layers(user, name, kind):
    """Those of one kind on the plot of this name, in the order in which they are drawn."""
    drawn = user.find(name).chart.layers
    flat = [each for layer in drawn for each in (layer.layers if isinstance(layer, Cached) else [layer])]
    return [layer for layer in flat if isinstance(layer, kind)]


def texts(user, name):
    """A table's, row by row."""
    model = user.find(name).model()
    return [[model.index(y, x).data() for x in range(model.columnCount())] for y in range(model.rowCount())]


def pieces(user):
    """The open analysis's results so far. They are the same list for as long as they are kept."""
    return user.window.live_view._pieces
