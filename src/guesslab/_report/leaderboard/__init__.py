"""Users' entries ranked against each other, in whichever studies have some."""
