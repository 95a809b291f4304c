"""From a config to the recipes and hooks that the Snakefile uses."""
