# Does the heuristic hold in other languages? Each corpus is the 1,000 commonest words of four or more letters
# in that language's film subtitles. The wheel also has lists for ar, eu, fa and lv.
studies: [letters]
corpora:
  english-top: &same # `<<: *same` repeats these keys
    wheel: pyspellchecker==0.9.1
    member: spellchecker/resources/en.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyz
    min_length: 4
    top: 1000
  german:
    <<: *same
    member: spellchecker/resources/de.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzäöüß
  spanish:
    <<: *same
    member: spellchecker/resources/es.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzáéíñóúü
  french:
    <<: *same
    member: spellchecker/resources/fr.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzàâæçéèêëîïôœùûüÿ
  italian:
    <<: *same
    member: spellchecker/resources/it.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzàèéìòù
  dutch:
    <<: *same
    member: spellchecker/resources/nl.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzéèëïö
  portuguese:
    <<: *same
    member: spellchecker/resources/pt.json.gz
    alphabet: abcdefghijklmnopqrstuvwxyzáâãàçéêíóôõú
  russian:
    <<: *same
    member: spellchecker/resources/ru.json.gz
    alphabet: абвгдеёжзийклмнопрстуфхцчшщъыьэюя
letters:
  corpora: [english-top, german, spanish, french, italian, dutch, portuguese, russian]
  strategies: [frequency-hits, frequency, entropy, optimal]
