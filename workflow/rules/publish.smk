rule collect_tables:
    """Stack one study's tables, from whichever rules made them."""
    input:
        parts=made_by(),
    output:
        report(
            directory("results/store/collect_tables/{name}"),
            patterns=["tables/{table}_summary.csv"],
            caption="../report/table.rst",
            category="Tables",
            labels={"study": "{table}"},
        ),
    log:
        "results/logs/collect_tables/{name}.log",
    benchmark:
        "results/logs/collect_tables/{name}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule rank_entries:
    """Rank users' entries, each by the artefact that played it and by its study's tables."""
    input:
        entries_and_tables=made_by(),
    output:
        directory("results/store/rank_entries/{name}"),
    log:
        "results/logs/rank_entries/{name}.log",
    benchmark:
        "results/logs/rank_entries/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule draw_leaderboard:
    """Draw each contest of the leaderboard."""
    input:
        table=made_by("rank_entries"),
    output:
        figures(directory("results/store/draw_leaderboard/{name}"), "Leaderboard"),
    log:
        "results/logs/draw_leaderboard/{name}.log",
    benchmark:
        "results/logs/draw_leaderboard/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
        captions=captions_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule write_report:
    """Write the self-contained page."""
    input:
        tables_and_figures=made_by(),
    output:
        directory("results/store/write_report/{name}"),
    log:
        "results/logs/write_report/{name}.log",
    benchmark:
        "results/logs/write_report/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule publish_file:
    """Copy one figure, table or tree, or the report, from the store. The other published files stay."""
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
