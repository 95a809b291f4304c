def reply(guess, secret):
    """How many dials are set too low, and how many too high."""
    low = sum(dial < wanted for dial, wanted in zip(guess, secret, strict=True))
    high = sum(dial > wanted for dial, wanted in zip(guess, secret, strict=True))
    return low, high
