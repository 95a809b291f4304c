"""The sizes beyond which input is refused. docs/configuration.md lists them for users."""

FILE_BYTES = 20 * 2**30
WHOLE_CHARACTERS = 200_000_000  # of JSON, source code or a sheet, which are read whole
WORD_LETTERS = 63  # a reply's positions are the bits of one signed 64-bit integer
VOCABULARY_WORDS = 5_000_000
ALWAYS = 10_000_000  # the threshold `always`, which is more than any game has words
LETTER_GAME_ALPHABET = 512
WORDLE_LETTERS = 40  # 3**40 is the last power that fits 64 bits
ANSWERS = 65_000  # classes are counted in 16 bits
LONGEST_GAME = 2_000  # guesses; what stands for no cap in a search
MATRIX_BYTES = 4 * 2**30
BUILT_IN_REPLY_PAIRS = 2**30
REPLY_FUNCTION_PAIRS = 200_000_000
ORDINARY_WORK = 100_000_000  # pairs of a guess and a secret, over all the sets that one opener leads to
LOG_CHARACTERS = 200_000_000
LOG_LINES = 10_000_000  # and as many JSON objects and arrays
LOG_GAMES = 1_000_000
GAME_TURNS = 200  # a position is found from the one before it, by recursion
MENACE_GRID_POINTS = 1_000
MENACE_TRIAL_WINDOWS = 10_000_000
CERTIFICATE_ROWS = 10_000_000
CERTIFICATE_BYTES = 2**29  # once unpacked
YAML_DEPTH = 50
YAML_ALIAS_CHARACTERS = 1_000_000
