"""Asks for the first letter that some candidate holds."""


def choose(candidates, history, allowed):
    held = set("".join(candidates))
    return next(letter for letter in allowed if letter in held)
