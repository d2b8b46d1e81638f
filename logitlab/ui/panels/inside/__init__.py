"""The Look inside views, which show why the boundary moves."""
