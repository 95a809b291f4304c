from guesslab._framework.fields import Section, Whole
from guesslab._framework.planner import Study


class Nim(Section):
    stones: Whole = 12


def plan(planner, section):
    solved = planner.add("solve_nim", "heaps", {"stones": section.stones})
    return [planner.tables("nim", [solved]), planner.figures("nim", [solved], effort=2)]


STUDY = Study("nim", Nim, plan, place=4)
