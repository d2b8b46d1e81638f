"""The menus that belong to no larger part."""
