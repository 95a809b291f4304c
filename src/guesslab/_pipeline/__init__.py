"""From a config to the plan, the rules' inputs and the hooks that the Snakefile uses."""

# How `guesslab run` hands over --configfile, as a JSON list. Snakemake would read the files first, as YAML 1.1.
CONFIG_FILES_VARIABLE = "GUESSLAB_CONFIGFILES"
