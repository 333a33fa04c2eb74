# French. The ligatures œ and æ fold to two letters.
fold_accents: true
offensive: fr-offensive
