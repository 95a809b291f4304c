import math
from collections import defaultdict
from functools import cache

from guesslab._checker.wordle import obeys, score

SCORES = {
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "minimax": max,
    "most-parts": lambda sizes: -len(sizes),
}


def code(pattern):
    return sum("BYG".index(tile) * 3**position for position, tile in enumerate(pattern))


def split(candidates, guess):
    classes = defaultdict(list)
    for word in candidates:
        classes[score(guess, word)].append(word)
    return classes


def choose(candidates, guesses, history, strategy, mode, threshold=0):
    pool = candidates if len(candidates) < threshold else [word for word in guesses if obeys(word, history, mode)]

    def rank(guess):
        sizes = [len(part) for part in split(candidates, guess).values()]
        return SCORES[strategy](sizes), guess not in candidates, guess

    return min(pool, key=rank)


def play_all(answers, guesses, strategy, mode, threshold=0):
    def walk(candidates, history):
        guess = choose(candidates, guesses, history, strategy, mode, threshold)
        for pattern, part in split(candidates, guess).items():
            if part == [guess]:
                yield guess, ",".join([*(played for played, _ in history), guess])
            else:
                yield from walk(part, (*history, (guess, pattern)))

    return [path for _, path in sorted(walk(answers, ()))]


def optimum(answers, guesses, mode, cap):
    """Each opener's total by trying everything; infinite where the cap cannot be kept."""

    def after(candidates, legal, left, guess):
        total = len(candidates)
        for pattern, part in split(candidates, guess).items():
            if part != [guess]:
                total += cost(tuple(part), tuple(w for w in legal if obeys(w, [(guess, pattern)], mode)), left - 1)
        return total

    @cache
    def cost(candidates, legal, left):
        return min(after(candidates, legal, left, guess) for guess in legal) if left else math.inf

    return {guess: after(answers, guesses, cap, guess) for guess in guesses}
