# Spanish.
fold_accents: true
keep_letters: [ñ]
offensive: es-offensive
