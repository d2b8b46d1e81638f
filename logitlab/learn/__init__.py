"""The mathematics: terms, objectives, optimizers, models and their maps. Arrays in, arrays out."""
