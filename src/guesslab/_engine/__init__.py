"""Any game that is a matrix of replies: greedy play, the exact search, and the values of moves."""
