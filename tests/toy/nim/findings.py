from guesslab._study.chapter import Chapter


def headline(tables, config):
    return f"The first player loses from the heaps {tables['nim_summary'].filter(take=0)['heap'].to_list()}."


CHAPTER = Chapter("Nim", headline)
