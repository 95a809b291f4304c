# A game of your own: open a lock of three dials, from the reply in my_game.py.
studies: [guessing]
corpora:
  dials: {codes: "012345", length: 3}
guessing:
  games:
    - {name: lock, answers: dials, reply: {file: config/examples/my_game.py, function: reply}}
  strategies: [entropy, minimax, optimal, smallest-cap]
