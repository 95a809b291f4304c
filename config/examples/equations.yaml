# A Nerdle-like game: every true sum, difference, product and quotient of six characters.
studies: [wordle]
corpora:
  equations: {path: config/examples/equations.txt, symbols: any}
wordle:
  lists:
    - {name: equations, answers: equations, openers: [auto, "4*7=28"]}
