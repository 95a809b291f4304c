# guesslab run --profile slurm. Needs the `cluster` extra and a folder that all nodes share.
# Each rule declares its own threads, memory and runtime. Add your site's account and partition:
#   default-resources: {slurm_account: NAME, slurm_partition: NAME}
executor: slurm
jobs: 50
latency-wait: 60
