# The best opener when common words are likelier answers: each answer weighs its count in film subtitles.
studies: [wordle]
wordle:
  lists:
    - {name: common, answers: wordle-answers, guesses: wordle-guesses, weights: english-frequency, openers: [auto, salet]}
  strategies: [entropy, optimal]
  modes: [normal]
