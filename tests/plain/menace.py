import math
from fractions import Fraction
from functools import cache

from guesslab._base.splitmix import Stream
from guesslab._studies.menace.game.board import EMPTY, canonical, children, mover, outcome, play

REWARDS = {"win": 3, "draw": 1, "loss": -1}
RESULTS = list(REWARDS)


def draw(stream, weights):
    bead = stream.below(sum(weights.values()))
    for choice, weight in weights.items():
        bead -= weight
        if bead < 0:
            return choice


def colours(board, symmetry):
    """The box's lid, and the square of this board that each of its colours plays."""
    lid, view = (board, range(9)) if symmetry == "none" else canonical(board)
    kinds = {}
    for square, child in children(lid).items():
        kinds.setdefault(canonical(child)[0] if symmetry == "moves" else child, square)
    return lid, {square: view[square] for square in kinds.values()}


class Fixed:
    def __init__(self, policy):
        self.policy = policy

    def move(self, board, stream):
        scale = math.lcm(*(chance.denominator for chance in self.policy[board].values()))
        return draw(stream, {square: int(chance * scale) for square, chance in sorted(self.policy[board].items())})

    def chances(self, board):
        return self.policy[board]

    def learn(self, result):
        pass


class MenaceConfig:
    def __init__(self, settings):
        self.settings, self.boxes, self.played = settings, {}, []

    def fresh(self, lid):
        beads = self.settings.beads
        each = beads if isinstance(beads, int) else beads[(9 - lid.count(".")) // 2]
        return dict.fromkeys(colours(lid, self.settings.symmetry)[1], each)

    def box(self, lid):
        return self.boxes.setdefault(lid, self.fresh(lid))

    def move(self, board, stream):
        lid, squares = colours(board, self.settings.symmetry)
        if not any(self.box(lid).values()):
            return None
        self.played.append((lid, draw(stream, self.box(lid))))
        return squares[self.played[-1][1]]

    def chances(self, board):
        lid, squares = colours(board, self.settings.symmetry)
        box = self.box(lid)
        return {squares[colour]: Fraction(beads, sum(box.values())) for colour, beads in box.items() if beads}

    def learn(self, result):
        gain, rule = self.settings.reinforcement[result], self.settings.empty_box
        for lid, colour in self.played:
            box = self.boxes[lid]
            box[colour] += max(gain, 0)
            for _ in range(-gain):
                kept = {"keep-last": sum(box.values()) == 1, "keep-each": box[colour] == 1}.get(rule)
                if box[colour] and not kept:
                    box[colour] -= 1
            if rule == "refill" and not any(box.values()):
                self.boxes[lid] = self.fresh(lid)
        self.played = []


class ValueLearner:
    def __init__(self, settings):
        self.settings, self.values, self.visits, self.previous = settings, {}, {}, None

    def options(self, board):
        """For each square, the key of its value."""
        lid, squares = colours(board, self.settings.symmetry)
        if self.settings.learner == "q-learning":
            return {square: (lid, colour) for colour, square in squares.items()}
        merge = (lambda child: child) if self.settings.symmetry == "none" else lambda child: canonical(child)[0]
        return {square: merge(play(board, square)) for square in squares.values()}

    def value(self, key):
        return self.values.get(key, self.settings.initial_value)

    def best(self, options):
        top = max(map(self.value, options.values()))
        return [square for square, key in options.items() if self.value(key) == top]

    def update(self, target):
        if (key := self.previous) is not None:
            visits = self.visits[key] = self.visits.get(key, 0) + 1
            step = {"1/sqrt(n)": 1 / math.sqrt(visits), "1/n": 1 / visits}.get(self.settings.step_size)
            self.values[key] = self.value(key) + (step or self.settings.step_size) * (target - self.value(key))

    def move(self, board, stream):
        options = self.options(board)
        best = self.best(options)
        pool = list(options) if stream.below(2**30) < self.settings.exploration * 2**30 else best
        square = pool[stream.below(len(pool))]
        self.update(self.value(options[best[0] if self.settings.learner == "q-learning" else square]))
        self.previous = options[square]
        return square

    def chances(self, board):
        options, explore = self.options(board), Fraction(self.settings.exploration)
        best = self.best(options)
        return {square: explore / len(options) + (square in best) * (1 - explore) / len(best) for square in options}

    def learn(self, result):
        self.update(REWARDS[result])
        self.previous = None


def run_trial(settings, learner, rival, seed, number):
    stream, results = Stream(seed, number), []
    for game in range(settings.games):
        seat = {"first": 0, "second": 1, "alternate": game % 2}[settings.seats]
        board, for_x = EMPTY, None
        while for_x is None:
            free = list(children(board))
            square = free[0] if len(free) == 1 else (learner if mover(board) == seat else rival).move(board, stream)
            if square is None:
                for_x = 0 if mover(board) else 2
            else:
                board = play(board, square)
                for_x = outcome(board)
        own = 2 - for_x if seat else for_x
        learner.learn(RESULTS[own])
        rival.learn(RESULTS[2 - own])
        results.append((seat, own))
    return results


def expectation(learner, rival, seat, payoff):
    """The exact mean of payoff[result]. A player with no move resigns."""

    @cache
    def value(board):
        if outcome(board) is not None:
            return payoff[2 - outcome(board) if seat else outcome(board)]
        if len(children(board)) == 1:
            return value(*children(board).values())
        chances = (learner if mover(board) == seat else rival).chances(board)
        if not chances:
            return payoff[2 if mover(board) == seat else 0]
        return sum(float(chance) * value(play(board, square)) for square, chance in chances.items())

    return value(EMPTY)
