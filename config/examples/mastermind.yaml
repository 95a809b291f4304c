# Classic Mastermind: four pegs of six colours. `minimax` is Knuth's strategy.
studies: [guessing]
corpora:
  pegs: {codes: "123456", length: 4}
guessing:
  games:
    - {name: mastermind, answers: pegs, reply: pegs}
