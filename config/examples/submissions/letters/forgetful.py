"""Fails on purpose: it asks for a letter twice."""


def choose(candidates, history):
    return candidates[0][0]
