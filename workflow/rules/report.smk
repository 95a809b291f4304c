rule collect_tables:
    """Stack one study's tables."""
    input:
        upstream("collect_tables"),
    output:
        report(
            artefact("collect_tables"),
            patterns=["tables/{table}_summary.csv"],
            caption="../report/table.rst",
            category="Tables",
            labels={"study": "{table}"},
        ),
    log:
        log_file("collect_tables"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    shell:
        BUILD


rule write_report:
    """Write the self-contained page."""
    input:
        upstream("write_report"),
    output:
        artefact("write_report"),
    log:
        log_file("write_report"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    shell:
        BUILD
