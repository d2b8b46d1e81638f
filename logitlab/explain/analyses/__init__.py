"""Slower questions about a model, each answered by many fits. Their answers come piece by piece."""
