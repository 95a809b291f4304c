use rule build_artefact as check_certificate with:
    """Check every row of a certificate, with code that no search shares."""
    input:
        words=made_by("clean_corpus", "build_matrix"),
        proof=made_by("prove_letters", "prove_wordle"),
    pathvars:
        step="check_certificate",
    threads: threads_of
    resources:
        mem_mb=4000,
        runtime=240,


use rule build_artefact as collect_tables with:
    """Stack one study's tables, from whichever rules made them."""
    input:
        parts=made_by(),
    output:
        report(
            directory(ARTEFACT),
            patterns=["tables/{table}_summary.csv"],
            caption="../report/table.rst",
            category="Tables",
            labels={"study": "{table}"},
        ),
    pathvars:
        step="collect_tables",
    resources:
        mem_mb=2000,
        runtime=10,


use rule build_artefact as rank_entries with:
    """Rank users' entries, each by the artefact that played it and by its study's tables."""
    input:
        entries_and_tables=made_by(),
    pathvars:
        step="rank_entries",


use rule build_artefact as draw_leaderboard with:
    """Draw each contest of the leaderboard."""
    input:
        table=made_by("rank_entries"),
    output:
        figures("Leaderboard"),
    pathvars:
        step="draw_leaderboard",


use rule build_artefact as write_report with:
    """Write the self-contained page."""
    input:
        tables_and_figures=made_by(),
    pathvars:
        step="write_report",


use rule build_artefact as write_numbers with:
    """Give every cell of the studies' summaries a key, for a paper to cite."""
    input:
        summaries=made_by("collect_tables"),
    pathvars:
        step="write_numbers",


rule publish_file:
    """Copy one figure, table or tree, the report or the numbers, from the store. The other published files stay."""
    input:
        artefact=maker_of_file,
    output:
        # Snakemake would otherwise delete a file that the user has edited.
        update("results/{path}"),
    log:
        "results/logs/publish/{path}.log",
    benchmark:
        "results/logs/publish/{path}.tsv"
    wildcard_constraints:
        path=pipeline.published_paths,
    localrule: True
    params:
        publish=publish_command,
    shell:
        "{params.publish} {output:q} > {log:q}"
