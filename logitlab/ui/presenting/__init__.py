"""Present: the window as a slide. Nothing here is imported before it is first used."""
