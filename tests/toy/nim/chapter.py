from guesslab._studies.nim.results import NimResults

from guesslab._framework.chapter import Chapter

CHAPTER = Chapter("Nim", NimResults, lambda results: f"The first player loses from the heaps {results.lost_heaps}.")
