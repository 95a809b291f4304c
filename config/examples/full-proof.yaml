# What the default run leaves open, with no limit on work: `make proof`. Each shard is a job of its own, so the
# search uses every core or a cluster, and an interrupted run resumes with the jobs that are left.
studies: [letters, wordle]
certify: true
letters:
  corpora: [english]
  strategies: [coverage, entropy, optimal, fewest-misses, fewest-losses]
  budget: unlimited
  hangman_budget: unlimited
  lives_budget: 1_500_000_000 # enough for the lives that always suffice, but not for the losses at each number below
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
