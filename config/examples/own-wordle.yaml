# Wordle in any alphabet and length: here, the four-letter words of the sample text.
# With two lists of your own, define both under `corpora` and add `guesses: NAME` to the list.
studies: [wordle]
corpora:
  sample: {path: config/examples/sample.txt}
wordle:
  lists:
    - {name: four-letters, answers: sample, length: 4}
