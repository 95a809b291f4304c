"""How to read each kind of figure. A figure's name is its kind, a hyphen, and what it is about."""

CAPTIONS = {
    "letters_solved": "Every word is played once, so the curves are exact. Where a curve crosses the 80% line is "
    "its p80. The original study also counts naming the word, which adds one.",
    "letters_candidates": "One line for each seeded draw, with the same secrets in both panels. A long flat tail is "
    "a straggler: few candidates are left, and the frequent letters do not tell them apart.",
    "letters_threshold": "Below the threshold, only letters that occur in a candidate are asked; 0 is off. The "
    "optimal tree minimises the mean, so another tree may have a lower p80.",
    "letters_ladder": "Mean questions above the optimal tree. Where the search ran out of work, the true gap lies "
    "between the bar's end and the end of its hatched band.",
    "letters_length": "Long words reveal more with each reply, and short ones have many near twins.",
    "letters_misses": "Classic hangman counts only the questions whose reply is empty. No strategy here is tuned "
    "for that, the optimal one included.",
    "letters_sampling": "A study that draws secrets at random lands inside the bar 95% of the time. The bars are "
    "computed from all words, not simulated.",
    "letters_tree": "The largest branches of the best tree for the commonest word length. Each box gives the reply, "
    "the next letter, the candidates left and their mean cost from the start.",
    "wordle_openers": "A first guess's expected information over all answers.",
    "wordle_entropy": "One dot for each allowed word. The largest class is the worst case after that first guess.",
    "wordle_guesses": "Every answer is played once. With the heuristic, only candidates are guessed once few are left.",
    "wordle_threshold": "Below the threshold, only candidates are guessed; 0 is off. A hollow marker is a strategy "
    "that breaks the cap, and so cannot be compared with the optimum.",
    "wordle_ladder": "Mean guesses above the best of the openers that were searched. A hatched band is the part of a "
    "gap that is unproven. A strategy that breaks the cap has no gap.",
    "wordle_exact": "Each searched opener's expected information, against its cost under perfect play from then on.",
    "wordle_tree": "The largest branches of the best tree. Each box gives the pattern, the next guess, the "
    "candidates left and their mean cost from the start.",
    "menace_learning": "Mean reward over independent trials, with a band of two standard errors either side. The "
    "horizontal lines are exact: random play, minimax play and the best response to this opponent.",
    "menace_beads": "Few beads commit early, and many learn slowly.",
    "menace_symmetry": "Boards that share a box share what is learnt.",
    "menace_learner": "The same opponent, games and seeds for each.",
    "menace_seats": "Each seat has its own exact baseline and ceiling.",
    "menace_outcomes": "The shares of wins, draws and losses in each window, over all trials.",
    "menace_boxes": "The boxes for the learner's first move in trial 0. Darker squares are played more often.",
    "menace_sweep": "The exact expected reward of each trial's final policy, averaged, with its standard error. The "
    "best cell is flattered by being chosen; menace_best.csv scores it on fresh seeds.",
    "menace_survival": "A machine that resigns at an empty box has died once an opening box is empty.",
    "menace_safety": "Each trial's policy is evaluated exactly against a perfect player, whoever it trained against.",
}
