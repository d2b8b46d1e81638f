"""Lessons: their files, the live numbers in their text, and the goals of their tasks."""
