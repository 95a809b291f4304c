import math
from collections import defaultdict
from functools import cache

from guesslab._studies.wordle.rules import obeys, score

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


def choose(candidates, guesses, history, strategy, mode, threshold=0, weights=None):
    pool = candidates if len(candidates) < threshold else [word for word in guesses if obeys(word, history, mode)]

    def scored(guess):
        parts = split(candidates, guess).values()
        if not weights or strategy in ("minimax", "most-parts"):
            return SCORES[strategy]([len(part) for part in parts])
        sums = [sum(weights[word] for word in part) for part in parts]
        if strategy == "entropy":
            return sum(weight / sum(sums) * math.log2(weight / sum(sums)) for weight in sums)
        return SCORES[strategy](sums)

    scores = {guess: scored(guess) for guess in pool}
    best, tolerance = min(scores.values()), 1e-9 if weights and strategy == "entropy" else 0
    tied = [guess for guess in pool if scores[guess] - best <= tolerance]
    return min(tied, key=lambda guess: (-(weights or {}).get(guess, 1) * (guess in candidates), guess))


def play_all(answers, guesses, strategy, mode, threshold=0, weights=None, opening=()):
    def walk(candidates, history):
        if len(history) < len(opening):
            guess = opening[len(history)]
        else:
            guess = choose(candidates, guesses, history, strategy, mode, threshold, weights)
        for pattern, part in split(candidates, guess).items():
            if part == [guess]:
                yield guess, ",".join([*(played for played, _ in history), guess])
            else:
                yield from walk(part, (*history, (guess, pattern)))

    return [path for _, path in sorted(walk(answers, ()))]


def optimum(answers, guesses, mode, cap, weights=None, openings=None, shortcuts=False):
    """Each opening's total by trying everything; infinite where the cap cannot be kept.

    With `shortcuts`, a guess is skipped if it would lose even with every class solved as quickly as can be.
    """
    weight = (weights or dict.fromkeys(answers, 1)).get

    @cache
    def legal_after(guess, pattern):
        return frozenset(word for word in guesses if obeys(word, [(guess, pattern)], mode))

    def after(candidates, legal, left, opening):
        guess, total = opening[0], sum(map(weight, candidates))
        for pattern, part in split(candidates, guess).items():
            if part != [guess]:
                rest = tuple(part), legal if mode == "normal" else legal & legal_after(guess, pattern), left - 1
                total += after(*rest, opening[1:]) if opening[1:] and left > 1 else cost(*rest)
        return total

    def at_best(candidates, guess):
        parts = [[weight(word) for word in part] for part in split(candidates, guess).values() if part != [guess]]
        return sum(map(weight, candidates)) + sum(2 * sum(part) - max(part) for part in parts)

    @cache
    def cost(candidates, legal, left):
        if left and shortcuts and len(candidates) == 1:
            return weight(candidates[0])
        best = math.inf
        hopes = [(at_best(candidates, guess) if shortcuts else 0, guess) for guess in legal if left]
        for hope, guess in sorted(hopes):
            if hope < best:
                best = min(best, after(candidates, legal, left, [guess]))
        return best

    return {opening: after(answers, frozenset(guesses), cap, opening.split(",")) for opening in openings or guesses}
