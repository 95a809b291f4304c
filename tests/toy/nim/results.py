from guesslab._framework.results import Arm, Results


class Heap(Arm):
    KEY = ("heap",)


class NimResults(Results):
    SUMMARY = "nim_summary"
    ARM = Heap
    COMPARED = ("take",)

    @property
    def lost_heaps(self):
        return [arm.row["heap"] for arm in self.arms if not arm.row["take"]]


RESULTS = NimResults
