# Copy this file to config/rules/, then: guesslab run results/best_strategy.txt
rule best_strategy:
    """The row of the letter game's summary with the lowest total."""
    input:
        summary="results/tables/letters_summary.csv",
    output:
        "results/best_strategy.txt",
    log:
        "results/logs/best_strategy.log",
    shell:
        "tail -n +2 {input.summary:q} | sort -t , -k 5,5n | sed -n 1p > {output:q} 2> {log:q}"
