# The letter game on a text of your own. Point `path` at your file.
studies: [letters]
corpora:
  sample: {path: config/examples/sample.txt, language: en}
letters:
  corpora: [sample]
