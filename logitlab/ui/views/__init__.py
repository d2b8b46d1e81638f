"""The views beside the canvas. Each is one function from the present state to what is shown."""
