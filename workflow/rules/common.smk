# A rule is named after its step, and each of its jobs builds results/store/STEP/LABEL-HASH.
BUILD = "{pipeline.worker} {rule}/{wildcards.name} {threads}"


wildcard_constraints:
    name=r"[a-z0-9._-]+",


def upstream(step):
    # An artefact's name covers its inputs, so their dates say nothing.
    return lambda wildcards: [ancient(folder) for folder in pipeline.inputs(step, wildcards.name)]


def artefact(step):
    return directory(f"results/store/{step}/{{name}}")


def figures(step, category):
    return report(
        artefact(step),
        patterns=["figures/{figure}.png"],
        caption="../report/figure.rst",
        category=category,
        labels={"figure": "{figure}"},
    )


def log_file(step):
    return f"results/logs/{step}/{{name}}.log"
