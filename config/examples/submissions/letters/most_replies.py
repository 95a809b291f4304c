"""Asks for the letter that can get the most different replies."""


def choose(candidates, history, allowed):
    def replies(letter):
        return len({tuple(found == letter for found in word) for word in candidates})

    return max(allowed, key=replies)
