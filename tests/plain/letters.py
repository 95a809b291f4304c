import math
from collections import Counter, defaultdict
from functools import cache


def positions(letter, word):
    return frozenset(index for index, found in enumerate(word) if found == letter)


def split(words, letter):
    classes = defaultdict(list)
    for word in words:
        classes[positions(letter, word)].append(word)
    return list(classes.values())


def play(counts, secret, strategy, threshold=0):
    """The letters asked, and the number of candidates before and after each."""
    occurrences = Counter()
    for word, count in counts.items():
        for letter in word:
            occurrences[letter] += count
    order = sorted(occurrences, key=lambda letter: (-occurrences[letter], letter))
    candidates = [word for word in counts if len(word) == len(secret)]
    asked, sizes = "", [len(candidates)]
    while len(candidates) > 1:
        splitting = [letter for letter in sorted(order) if len(split(candidates, letter)) > 1]
        if strategy == "coverage":
            letter = max(splitting, key=lambda letter: sum(letter in word for word in candidates))
        elif strategy == "entropy":
            letter = min(splitting, key=lambda c: math.prod(len(part) ** len(part) for part in split(candidates, c)))
        else:
            few = len(candidates) < threshold
            letter = next(c for c in order if c not in asked and (not few or any(c in word for word in candidates)))
        reply = positions(letter, secret)
        if strategy == "frequency-hits":
            candidates = [word for word in candidates if reply <= positions(letter, word)]
        else:
            candidates = [word for word in candidates if reply == positions(letter, word)]
        asked += letter
        sizes.append(len(candidates))
    return asked, sizes


def optimum(words, aim="total", lives=0):
    """The fewest questions, misses or lost words, by trying every tree."""

    @cache
    def cost(group, left):
        if aim == "lost" and left == 0:
            return len(group)
        if len(group) == 1:
            return 0
        splits = ((letter, split(group, letter)) for letter in set("".join(group)))
        return min(sum(after(letter, tuple(p), left) for p in parts) for letter, parts in splits if len(parts) > 1)

    def after(letter, part, left):
        missed = letter not in part[0]
        if aim == "lost":
            return cost(part, left - missed)
        return cost(part, left) + len(part) * (missed or aim == "total")

    return sum(cost(tuple(w for w in words if len(w) == length), lives) for length in set(map(len, words)))
