# Grade two agents on the same 100 answers, drawn at random. Both are stand-ins: guesslab's own strategies played these
# games, `entropy` after adieu, and `minimax` among the candidates only after crane.
studies: [wordle]
wordle:
  lists:
    - {name: classic, answers: wordle-answers, guesses: wordle-guesses}
  strategies: [entropy]
  modes: [normal]
  agents:
    - {name: entropy-adieu, games: config/examples/agent-entropy.jsonl}
    - {name: minimax-crane, games: config/examples/agent-minimax.txt}
