rule solve_letters:
    """Search for the optimal tree of each word length."""
    input:
        upstream("solve_letters"),
    output:
        artefact("solve_letters"),
    log:
        log_file("solve_letters"),
    priority: 1
    threads: 4
    resources:
        mem_mb=2000,
        runtime=240,
    shell:
        BUILD


rule play_letters:
    """Play one strategy on every word, at some thresholds."""
    input:
        upstream("play_letters"),
    output:
        artefact("play_letters"),
    log:
        log_file("play_letters"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    shell:
        BUILD


rule draw_letters:
    """Draw one corpus's figures."""
    input:
        upstream("draw_letters"),
    output:
        figures("draw_letters", "Letter game"),
    log:
        log_file("draw_letters"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        captions=CAPTIONS,
    shell:
        BUILD
