use rule build_artefact as train_menace with:
    """Run every trial of one experiment's built-in learners, or of one learner of a user's."""
    input:
        code=made_by("fetch_source"),
    pathvars:
        step="train_menace",
    threads: threads_of
    resources:
        **pipeline.rules.with_code(mem_mb=2000, runtime=120),


use rule build_artefact as draw_menace with:
    """Draw the experiments' figures."""
    input:
        experiments=made_by("train_menace"),
    output:
        figures("MENACE"),
    pathvars:
        step="draw_menace",
    resources:
        mem_mb=1000,
        runtime=30,
