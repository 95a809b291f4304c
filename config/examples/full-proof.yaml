# What the default run leaves open, with no limit on work: `make proof`. Each shard is a job of its own, so the
# search uses every core or a cluster, and an interrupted run resumes with the jobs that are left.
studies: [letters, wordle]
certify: true
letters:
  corpora: [english]
  # Not fewest-losses, which is out of reach for the short words.
  strategies: [coverage, entropy, optimal, fewest-misses]
  budget: unlimited
  hangman_budget: unlimited
wordle:
  lists:
    - {name: classic, answers: wordle-answers, guesses: wordle-guesses}
    - {name: nyt, answers: nyt-answers, guesses: nyt-guesses}
    - {name: common, answers: wordle-answers, guesses: wordle-guesses, weights: english-frequency}
  strategies: [entropy, optimal, smallest-cap]
  modes: [normal, hard]
  shortlist: all
  ranked: 100
  budget: unlimited
