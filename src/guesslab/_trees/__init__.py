"""What both word games share: the strategy tree, split scores and the search's memo."""
