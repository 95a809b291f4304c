"""The letter game's rules and strategies: words and arrays in, trees out."""
