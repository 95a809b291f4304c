# A whole project: copy this folder, and use `guesslab run` in the copy. It needs pdflatex.
targets: [all, paper]
studies: [letters]

letters:
  corpora: [lalka-summary]
  strategies: [frequency-hits, frequency, entropy, optimal]
  thresholds: [0]
  featured_threshold: 5 # change this, and the paper's text, table and figures follow

figures: {formats: [pdf], width: 4.7, font_size: 9, titles: false}
