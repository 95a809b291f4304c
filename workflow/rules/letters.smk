use rule build_artefact as solve_letters with:
    """Search for the optimal tree of each word length."""
    input:
        corpus=made_by("clean_corpus"),
    pathvars:
        step="solve_letters",
    threads: threads_of
    resources:
        mem_mb=4000,
        runtime=240,


use rule build_artefact as play_letters with:
    """Play one strategy on every word, at some thresholds."""
    input:
        corpus=made_by("clean_corpus"),
        optimum=made_by("solve_letters"),
        played=made_by("play_letters"),
        code=made_by("fetch_source"),
    pathvars:
        step="play_letters",
    resources:
        **pipeline.rules.with_code(mem_mb=2000, runtime=60),


use rule build_artefact as prove_letters with:
    """Write a certificate for the fewest questions."""
    input:
        corpus=made_by("clean_corpus"),
        optimum=made_by("play_letters"),
    pathvars:
        step="prove_letters",
    threads: threads_of
    resources:
        mem_mb=4000,
        runtime=240,


use rule build_artefact as draw_letters with:
    """Draw one corpus's figures."""
    input:
        arms=made_by("play_letters"),
        certificates=made_by("prove_letters"),
    output:
        figures("Letter game"),
    pathvars:
        step="draw_letters",
