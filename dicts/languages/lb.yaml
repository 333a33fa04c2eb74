# Luxembourgish.
capitalized_nouns: true
