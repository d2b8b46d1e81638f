"""Giving, following and writing lessons."""
