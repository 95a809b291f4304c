# Two folders of submissions and a learner of your own, ranked in results/tables/leaderboard.csv.
studies: [letters, menace]
letters:
  corpora: [lalka-summary]
  strategies:
    - entropy
    - optimal
    - {files: config/examples/submissions/letters/*.py, function: choose, timeout: 5}
menace:
  experiments:
    - name: homework
      trials: 10
      games: 5000
      window: 500
      sweep:
        learner:
          - menace
          - {file: config/examples/my_learner.py, class: Player, args: {hope: 3}}
          - {files: config/examples/submissions/learners/*.py, class: Player, timeout: 5}
          - {files: config/examples/submissions/learners/*.ipynb, class: Player, prelude: config/examples/starter.py}
