"""Finds the words that the dice give most often, in process and in a data frame."""

from tilewalk import Local, v1

with Local() as client:
    rolls = [next(client.solver.GenerateBoard(v1.GenerateBoardRequest(seed=seed))) for seed in range(200)]
    request = v1.SolveBoardsRequest(letters=["".join(roll.tiles) for roll in rolls], min_length=4)
    words = client.word_table(request).to_pandas()

print(words.groupby("board").score.sum().describe())
print(words.word.value_counts().head())
