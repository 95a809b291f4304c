# A larger work budget, for proving the optimum of a whole novel. Save yours as novel.txt.
studies: [letters]
corpora:
  novel: {path: novel.txt}
letters:
  corpora: [novel]
  budget: 5_000_000_000
