"""A tree as the tables of an artefact."""

import polars as pl

from guesslab._framework.tables import Tables, read_table
from guesslab._store.artefact import Artefact
from guesslab._studies.letters.game.game import LetterGame, PlainPlay
from guesslab._trees.tree import Tree

_COLUMNS = ("parent", "move", "depth", "candidates")


def read_game(corpus: Artefact) -> LetterGame:
    words = read_table(corpus, "words")
    return LetterGame(words["word"].to_list(), words["count"].to_numpy())


def tree_tables(game: LetterGame, play: PlainPlay) -> Tables:
    nodes = {name: getattr(play.tree, name) for name in _COLUMNS} | {"idle": play.idle}
    return {"nodes": pl.DataFrame(nodes), "leaves": pl.DataFrame({"word": game.words, "leaf": play.tree.leaf})}


def read_tree(artefact: Artefact) -> PlainPlay:
    nodes = read_table(artefact, "nodes")
    columns = {name: nodes[name].to_numpy() for name in _COLUMNS}
    tree = Tree(**columns, leaf=read_table(artefact, "leaves")["leaf"].to_numpy())
    return PlainPlay(tree, nodes["idle"].to_numpy())
