"""The names that a release's manual shows, and that a program may rely on. Add to them at each release."""

_ARM = "list mode strategy opener auto threshold"
_TABLES = {
    "letters_summary": "corpus strategy threshold words total mean p80 max misses mean_misses lost lost_share lives "
    "aim lower_bound proven gap gap_at_most mean_attempts p80_attempts",
    "letters_by_length": "corpus strategy threshold length words total mean p80 max misses lost aim lower_bound proven "
    "lives_needed",
    "letters_lives": "corpus length lives words lost lower_bound proven",
    "wordle_ordinary": "list opener answer mean lost",
    "letters_first_letters": "corpus strategy threshold letter hits aim proven",
    **{
        f"letters_{name}": "corpus strategy threshold"
        for name in [
            "distribution",
            "misses",
            "paired",
            "hardest",
            "hardest_by_misses",
            "repetitions",
            "reductions",
            "sampling",
            "trees",
        ]
    },
    "wordle_openers": "list rank word entropy buckets min mean max",
    "wordle_summary": f"{_ARM} answers total weight mean max over_cap lower_bound proven status openers_searched "
    "openers_allowed openers_settled searched_lower_bound gap gap_at_most max_lower_bound",
    "wordle_optimal": "list mode opener total lower_bound status",
    **{f"wordle_{name}": _ARM for name in ("paths", "distribution", "hardest", "paired", "trees")},
    "wordle_lists": "list weight",
    "wordle_agents": "agent list mode games solved lost invalid win_rate mean_regret mean_regret_se mean_charged moves "
    "illegal_moves inexact_moves",
    "wordle_agent_games": "status reason guesses charged regret luck",
    "wordle_agent_moves": "turn guess pattern candidates expected best best_expected regret luck win_chance "
    "exact legal",
    "wordle_agent_turns": "best_share",
    "wordle_agent_pairs": "agent other answers low high",
    "menace_summary": "experiment variant trials final_reward final_reward_se ceiling died loss_to_perfect boxes "
    "origin contest illegal_moves",
    "menace_curves": "experiment variant first_game last_game mean se",
    **{f"menace_{name}": "experiment variant" for name in ("checkpoints", "exact", "best", "openings")},
    "leaderboard": "study contest entry kind rank score se best_rank worst_rank status message measure "
    "higher_is_better",
}
COLUMNS = {table: columns.split() for table, columns in _TABLES.items()}

_FIGURES = {
    "letters_{}-english": "attempts candidates threshold ladder solved length sampling tree lost misses first hardest "
    "hardest_by_misses",
    "wordle_{}-classic": "openers entropy ladder guesses threshold exact traps tree-normal tree-hard",
    "menace_{}-classroom": "learning seats outcomes boxes",
    "menace_{}": "beads-beads symmetry-symmetry learner-learners sweep-reinforcement safety survival",
}
# One of each pattern, as the default run names it.
FILES = [
    "report.html",
    "numbers.json",
    "numbers.tex",
    "trees/letters.english.entropy.txt",
    "trees/wordle.classic.hard.optimal.salet.txt",
    "trees/wordle.classic.normal.entropy.salet.t5.txt",
    *(
        f"figures/{name.format(kind)}.{suffix}"
        for name, kinds in _FIGURES.items()
        for kind in kinds.split()
        for suffix in ("png", "svg", "csv")
    ),
]

_LISTS = "--answers --guesses --weights --length --language --symbols --mode --max-guesses"
_OPTIONS = {
    "clean": "--language --format --encoding --symbols --fold-accents --normal-form --header --word-column "
    "--count-column --decimal --min-length --max-length --exclude",
    "trace": "--game --corpus --strategy --threshold --opener --configfile -d",
    "why": "-d",
    "show": "-d --table --guess",
    "runs": "-d",
    "diff": "-d --figure",
    "verify": "-d --recompute",
    "prune": "-d --keep --delete",
    "wordle optimal": f"{_LISTS} --opener --shortlist --threads --tree --budget",
    "wordle review": f"{_LISTS} --answer --figure --budget",
    "wordle next": f"{_LISTS} --top --strategy --opener --budget",
    "wordle grade": f"{_LISTS} --per --exact --answer-field --guesses-field --strategy --opener --budget",
    "wordle export": f"{_LISTS} --opener --budget",
    "menace box": "--trial",
}
OPTIONS = {command: options.split() for command, options in _OPTIONS.items()}

_CODE = {"timeout": 5, "data": ["d.txt"], "env": ["HOME"]}
_READING = {"language": "pl", "format": "counts", "encoding": "cp1250", "symbols": "any", "fold_accents": True}
_READING |= {"normal_form": "nfd", "header": True, "word_column": "word", "count_column": 2, "decimal": "."}
_READING |= {"min_length": 2, "max_length": 30, "exclude": ["lorem"], "sheet": "Words"}
_STRATEGIES = [
    "entropy",
    {"name": "mine", "file": "a.py", "function": "f", **_CODE},
    {"files": "*.py", "function": "f", "attempts": {"a": 2}, **_CODE},
]
_EXPERIMENT = {"name": "x", "noise": 0.2, "seats": "first", "beads": [4, 3, 2, 1], "symmetry": "moves", "trials": 2}
_EXPERIMENT |= {"reinforcement": {"win": 1, "draw": 0, "loss": -1}, "empty_box": "resign", "games": 10, "window": 5}
_EXPERIMENT |= {"step_size": "1/n", "exploration": 0.1, "initial_value": 1, "checkpoints": 2}
_EXPERIMENT |= {"learner": {"file": "a.py", "class": "P", "args": {"a": 1}, **_CODE}}
_EXPERIMENT |= {"opponent": {"file": "a.py", "function": "f", **_CODE}, "sweep": {"reinforcement.win": [1, 2]}}
# It uses every key.
CONFIG = {
    "name": "all-keys",
    "seed": 1,
    "targets": ["all"],
    "studies": ["letters", "wordle", "menace"],
    "figures": {"formats": ["pdf"], "width": 3.5, "font_size": 8, "titles": False},
    "corpora": {
        "files": {"path": ["a.txt", "b.txt"], **_READING},
        "address": {"url": "https://example.org/a.txt", "sha256": "0" * 64},
        "pegs": {"codes": "123", "length": 2, "repeats": False, "without": ["files"]},
        "packed": {"wheel": "a==1", "member": "a/b.txt", "sha256": "0" * 64},
    },
    "letters": {
        "corpora": ["files"],
        "strategies": _STRATEGIES,
        **{"thresholds": [0, 7], "featured_threshold": 7, "repetitions": 5, "lives": 3},
        **{"budget": "unlimited", "hangman_budget": 5, "lives_budget": 0},
    },
    "wordle": {
        "lists": [{"name": "a", "answers": "a", "guesses": "b", "length": 5, "weights": "c", "openers": [["a", "b"]]}],
        "strategies": _STRATEGIES,
        **{"modes": ["normal"], "thresholds": [0], "featured_threshold": 0, "max_guesses": 7, "shortlist": "all"},
        **{"shards": 3, "budget": 5, "named_budget": "unlimited", "ordinary": False},
        "agents": [
            {
                "name": "a",
                "games": "a",
                "list": "a",
                "mode": "hard",
                "answer_field": "a",
                "guesses_field": "b",
                "budget": 5,
            }
        ],
    },
    "guessing": {"games": [{"name": "a", "answers": "pegs", "guesses": "pegs", "reply": "pegs", "openers": ["12"]}]},
    "menace": {"experiments": [_EXPERIMENT]},
}
