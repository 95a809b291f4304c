# Functions of your own beside entropy and the optimum, in both word games.
studies: [letters, wordle]
letters:
  corpora: [lalka-summary]
  strategies: [entropy, optimal, {name: halves, file: config/examples/my_strategy.py, function: choose_letter}]
wordle:
  lists:
    - {name: answers-only, answers: wordle-answers}
  modes: [normal]
  max_guesses: 8
  strategies: [entropy, optimal, {name: common, file: config/examples/my_strategy.py, function: choose_guess}]
