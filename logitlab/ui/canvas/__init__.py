"""The picture of the points and the model, and editing by pointer."""
