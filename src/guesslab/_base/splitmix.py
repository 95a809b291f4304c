"""SplitMix64 (Steele, Lea and Flood, 2014): the one source of randomness, the same on every machine."""

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
_MASK = 2**64 - 1


def mix(state: int) -> int:
    state = (state ^ state >> 30) * FIRST_MULTIPLIER & _MASK
    state = (state ^ state >> 27) * SECOND_MULTIPLIER & _MASK
    return state ^ state >> 31


class Stream:
    """The random stream that a seed and a number (of a trial, say) decide."""

    def __init__(self, seed: int, number: int) -> None:
        self.state = mix(mix(seed + GAMMA & _MASK) + number * GAMMA & _MASK)

    def below(self, bound: int) -> int:
        self.state = self.state + GAMMA & _MASK
        return mix(self.state) * bound >> 64
