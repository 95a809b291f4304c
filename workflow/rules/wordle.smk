rule check_openers:
    """Refuse bad lists and unknown openers early."""
    input:
        upstream("check_openers"),
    output:
        artefact("check_openers"),
    log:
        log_file("check_openers"),
    priority: 3
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    shell:
        BUILD


rule build_matrix:
    """Score every guess against every answer."""
    input:
        upstream("build_matrix"),
    output:
        artefact("build_matrix"),
    log:
        log_file("build_matrix"),
    priority: 2
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    shell:
        BUILD


rule rank_openers:
    """Measure every first guess."""
    input:
        upstream("rank_openers"),
    output:
        artefact("rank_openers"),
    log:
        log_file("rank_openers"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    shell:
        BUILD


rule play_wordle:
    """Play one strategy on every answer, in one mode."""
    input:
        upstream("play_wordle"),
    output:
        artefact("play_wordle"),
    log:
        log_file("play_wordle"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    shell:
        BUILD


rule search_openers:
    """Find the exact cost of the named or the leading openers."""
    input:
        upstream("search_openers"),
    output:
        artefact("search_openers"),
    log:
        log_file("search_openers"),
    priority: 1
    threads: 4
    resources:
        mem_mb=2000,
        runtime=240,
    shell:
        BUILD


rule search_shard:
    """Prove one share of a long shortlist against the leaders' best."""
    input:
        upstream("search_shard"),
    output:
        artefact("search_shard"),
    log:
        log_file("search_shard"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=240,
    shell:
        BUILD


rule choose_optimum:
    """Gather the searches, and replay their trees by the plain rules."""
    input:
        upstream("choose_optimum"),
    output:
        artefact("choose_optimum"),
    log:
        log_file("choose_optimum"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    shell:
        BUILD


rule draw_wordle:
    """Draw one list's figures."""
    input:
        upstream("draw_wordle"),
    output:
        figures("draw_wordle", "Wordle"),
    log:
        log_file("draw_wordle"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        captions=CAPTIONS,
    shell:
        BUILD
