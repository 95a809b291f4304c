# An opponent of your own, a second learning MENACE, and a grid over two keys.
studies: [menace]
menace:
  experiments:
    - name: blocker
      opponent: {file: config/examples/my_opponent.py, function: win_or_block}
      symmetry: moves
      games: 10000
    - {name: self-play, opponent: menace, symmetry: moves, games: 10000}
    - name: noise
      opponent: noisy
      games: 5000
      sweep: {noise: [0.1, 0.3, 0.5], symmetry: [none, moves]}
