rule train_menace:
    """Run every trial of one experiment."""
    input:
        upstream("train_menace"),
    output:
        artefact("train_menace"),
    log:
        log_file("train_menace"),
    threads: 4
    resources:
        mem_mb=2000,
        runtime=120,
    shell:
        BUILD


rule draw_menace:
    """Draw the experiments' figures."""
    input:
        upstream("draw_menace"),
    output:
        figures("draw_menace", "MENACE"),
    log:
        log_file("draw_menace"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        captions=CAPTIONS,
    shell:
        BUILD
