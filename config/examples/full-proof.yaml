# The best of all 12,972 openers, proven: `make proof`. Each shard is a job of its own, so the search
# uses every core or a cluster, and an interrupted run resumes with the shards that are left.
studies: [wordle]
wordle:
  lists:
    - {name: classic, answers: wordle-answers, guesses: wordle-guesses}
  strategies: [entropy, optimal]
  modes: [normal]
  shortlist: all
  shards: 16
  budget: unlimited
