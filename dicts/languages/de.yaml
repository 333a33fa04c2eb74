# German. The accents of loan words fold.
fold_accents: true
keep_letters: [ä, ö, ü]
play_as: {ß: ss}
offensive: de-offensive
capitalized_nouns: true
