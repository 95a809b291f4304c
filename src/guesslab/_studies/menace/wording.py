"""A variant's settings in readers' words."""

from guesslab._base.wording import counted
from guesslab._framework.tables import Row
from guesslab._studies.menace.variants import CLASSROOM_RULES, MOST_SUBMISSIONS, by_experiment, varying

REWARD = "Mean reward\n(+3 win, +1 draw, −1 loss)"
_WORDS = {
    "learner": {
        "menace": "MENACE",
        "random": "random play",
        "q-learning": "Q-learning",
        "td-afterstate": "TD learning on positions",
    },
    "opponent": {
        "random": "against a random player",
        "perfect": "against a perfect player",
        "noisy": "against a perfect player who slips",
        "menace": "against another MENACE",
    },
    "seats": {"alternate": "taking turns to start", "first": "moving first", "second": "moving second"},
    "symmetry": {
        "none": "no symmetry",
        "boards": "symmetric boards share a box",
        "moves": "symmetric boards and moves merged",
    },
    "empty_box": {
        "keep-last": "a box keeps its last bead",
        "keep-each": "each colour keeps a bead",
        "refill": "empty boxes are refilled",
        "resign": "resigns at an empty box",
    },
}
_FORMS = {
    "learner": "{}",
    "opponent": "against {}",
    "games": "{:,} games",
    "window": "windows of {:,}",
}


def setting(row: Row, key: str) -> str:
    value = row[key]
    if key == "beads":
        return "1 bead a colour" if str(value) == "1" else f"{value} beads a colour"
    if key == "noise":
        return f"slips {100 * value:.6g}% of the time"
    if key == "trials":
        return counted(value, "trial")
    if key.startswith("reinforcement"):
        return f"{'−' if value < 0 else '+'}{counted(abs(value), 'bead')} for a {key.partition('_')[2]}"
    return _WORDS.get(key, {}).get(value) or _FORMS.get(key, key.replace("_", " ") + " {}").format(value)


def key_in_words(key: str) -> str:
    return f"beads for a {key.partition('_')[2]}" if key.startswith("reinforcement") else key.replace("_", " ")


def with_error(value: float, error: float | None, form: str = "z.3f") -> str:
    text = f"{value:{form}}" if error is None else f"{value:{form}} ± {error:{form}}"
    return text.replace("-", "−")


def difference(row: Row, keys: list[str]) -> str:
    return ", ".join(setting(row, key) for key in keys)


def full_name(row: Row, everyone: list[Row], but: str = "") -> str:
    """The experiment, and what sets the variant apart within it, `but` for one key."""
    keys = [key for key in varying(by_experiment(everyone)[row["experiment"]]) if key != but]
    return f"{row['experiment']}: {difference(row, keys or ['learner'])}"


def changed_rules(variants: list[Row]) -> list[str]:
    """The rules of the boxes that all these variants share, and that are not the classroom protocol's."""
    if not any(row["learner"] == "menace" for row in variants):
        return []
    shared = [key for key in CLASSROOM_RULES if key not in varying(variants)]
    return [key for key in shared if str(variants[0][key]) != str(CLASSROOM_RULES[key])]


def describe(variants: list[Row]) -> str:
    """The experiments' names, and the settings that the variants share."""
    row = variants[0]
    differing = varying(variants)
    play = " ".join(setting(row, key) for key in ("learner", "opponent") if key not in differing)
    rest = [setting(row, key) for key in ("seats", *changed_rules(variants), "trials") if key not in differing]
    if len(variants) > 1 and (entries := max(row.get("chosen_from", 0) for row in variants)):
        rest.append(f"the best {MOST_SUBMISSIONS} of {entries} submissions")
    return f"{', '.join(by_experiment(variants))}: {'; '.join(filter(None, [play, *rest]))}".rstrip(": ")


def caveat(variants: list[Row]) -> str:
    """Why these rewards cannot be set beside those of the classroom protocol."""
    changes = difference(variants[0], changed_rules(variants))
    return f"Its rules differ from the classroom's: {changes}." if changes else ""
