"""The one plot, on pyqtgraph: its axes, the layers that are drawn on it, its legend, and picking."""
