"""Apart from the searches, so that the commands and the config can name it without loading them."""

# The work that one call may do by default: a few seconds' worth.
BUDGET = 1_000_000_000
