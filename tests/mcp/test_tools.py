"""Every tool, over every route. The client itself checks each result against the tool's schema."""

import json

import pytest

pytestmark = pytest.mark.anyio

LETTERS = "lnto epro stie nesi"


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    # A client that knows no structured results reads the text.
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def test_every_tool_and_argument_is_described(client):
    tools = (await client.list_tools()).tools
    assert sorted(tool.name for tool in tools) == [
        "check_round",
        "check_words",
        "find_best_moves",
        "find_paths",
        "find_solutions",
        "generate_board",
        "is_boggleable",
        "list_boards",
        "score_boards",
        "solve_boards",
        "solve_boggle",
    ]
    for tool in tools:
        assert tool.description and tool.output_schema and tool.annotations.read_only_hint, tool.name
        for name, argument in tool.input_schema.get("properties", {}).items():
            assert argument.get("description"), f"{tool.name}: {name}"


async def test_solving_lists_the_best_hundred_and_counts_all(client):
    best = await call(client, "solve_boggle", letters=LETTERS)
    every = await call(client, "solve_boggle", letters=LETTERS, limit=1000)
    assert (best["word_count"], best["truncated"]) == (293, True)
    assert (len(every["words"]), every["truncated"]) == (293, False)
    assert best["words"] == sorted(every["words"], key=lambda found: (-found["score"], found["word"]))[:100]
    assert best["score"] == sum(found["score"] for found in every["words"])
    triplets = next(found for found in best["words"] if found["word"] == "triplets")
    assert (triplets["score"], triplets["cells"]) == (11, [2, 6, 10, 5, 0, 4, 9, 8])


@pytest.mark.parametrize(("arguments", "rows"), [({}, 4), ({"size": 5}, 5), ({"board": "super-big"}, 6)])
async def test_solving_no_letters_rolls_a_board_that_can_be_had_again(client, arguments, rows):
    rolled = await call(client, "solve_boggle", **arguments)
    assert len(rolled["letters"].replace("/", " ").split()) == rows
    assert await call(client, "solve_boggle", **arguments, seed=rolled["seed"]) == rolled
    typed = await call(client, "solve_boggle", **arguments, letters=rolled["letters"])
    assert typed["words"] == rolled["words"]


async def test_a_boggleable_word_comes_with_its_dice(client):
    verdict = await call(client, "is_boggleable", word="quartz")
    assert verdict["boggleable"] is True
    assert [placed["face"] for placed in verdict["placements"]] == ["qu", "a", "r", "t", "z"]
    assert len({placed["die"] for placed in verdict["placements"]}) == 5


async def test_another_word_comes_with_the_reason(client):
    verdict = await call(client, "is_boggleable", word="fork")
    assert (verdict["boggleable"], verdict["reason"]) == (False, "f and k are both only on die 3")


async def test_boggleable_depends_on_the_board(client):
    assert (await call(client, "is_boggleable", word="quartz", board="2x2"))["boggleable"] is False


async def test_paths_come_in_cell_order_up_to_the_limit(client):
    every = await call(client, "find_paths", word="noon", letters="no on")
    first = await call(client, "find_paths", word="noon", letters="no on", limit=1)
    cells = [[0, 1, 2, 3], [0, 2, 1, 3], [3, 1, 2, 0], [3, 2, 1, 0]]
    paths = [{"cells": path, "score": 1} for path in cells]
    assert every == {"paths": paths, "path_count": 4, "truncated": False}
    assert first == {"paths": paths[:1], "path_count": 1, "truncated": True}


async def test_each_checked_word_gets_its_ruling(client):
    words = ["triplets", "TRIPLETS", "to", "zebra", "lnto"]
    checked = await call(client, "check_words", letters=LETTERS, words=words)
    statuses = [result["status"] for result in checked["results"]]
    assert statuses == ["valid", "repeated", "too_short", "not_on_board", "not_a_word"]
    assert checked["score"] == 11


async def test_a_dictionary_can_be_the_callers_own_or_an_amended_one(client):
    whole = await call(client, "solve_boggle", letters=LETTERS)
    own = {"words": ["lnto", "tip", "zebra"]}
    solved = await call(client, "solve_boggle", letters=LETTERS, dictionary=own, min_length=4)
    assert [found["word"] for found in solved["words"]] == ["lnto"]
    less = await call(client, "solve_boggle", letters=LETTERS, dictionary={"exclude": ["triplets"]})
    assert less["word_count"] == whole["word_count"] - 1
    assert len({reply["dictionary_version"] for reply in (whole, solved, less)}) == 3
    bonus = await call(
        client, "solve_boggle", letters=LETTERS, dictionary=own, bonus_dictionary={"words": ["tries"]}
    )
    assert [found["word"] for found in bonus["words"] if found.get("bonus")] == ["tries"]


async def test_a_chain_that_is_found_meets_the_goal_when_it_is_played(client):
    game = {"board": "box", "letters": "gwh oei rln byd"}
    found = await call(client, "find_solutions", **game, include_words=["growly"], limit=1)
    (chain,) = [[word["word"] for word in solution["words"]] for solution in found["solutions"]]
    players = [{"plays": [{"word": word} for word in words]} for words in (chain, chain[::-1])]
    judged = (await call(client, "check_round", **game, players=players))["players"]
    assert [player["goal_met"] for player in judged] == [True, False]
    assert [result["status"] for result in judged[1]["results"]] == ["valid", "breaks_chain"]


async def test_a_generated_board_meets_its_order(client):
    made = await call(client, "generate_board", seed=7, include_words=["walk"], min_word_count=100)
    solved = await call(client, "solve_boggle", letters=made["letters"], limit=1000)
    assert (solved["word_count"], solved["score"]) == (made["word_count"], made["score"])
    assert made["word_count"] >= 100
    assert "walk" in [found["word"] for found in solved["words"]]


async def test_a_generated_chain_is_clean_and_comes_with_its_key(client):
    game = {"board": "box", "dictionary": "english-common"}
    order = {"seed": 1, "exclude_letters": "s", "avoid": {"words": ["tea"]}}
    made = await call(client, "generate_board", **game, **order)
    game["letters"] = made["letters"]
    assert "s" not in made["letters"] and not (await call(client, "find_paths", **game, word="tea"))["paths"]
    plays = [{"word": found["word"], "cells": found["cells"]} for found in made["solution"]]
    assert (await call(client, "check_round", **game, players=[{"plays": plays}]))["players"][0]["goal_met"]


async def test_a_board_file_is_listed_and_can_be_played(client):
    listing = await call(client, "list_boards")
    strip = next(board for board in listing["boards"] if board["name"] == "strip")
    assert (strip["description"], strip["cell_count"]) == ("One row.", 5)
    assert "english" in listing["dictionaries"]
    solved = await call(client, "solve_boggle", board="strip", letters="zebra")
    assert solved["words"][0].items() >= {"word": "zebra", "score": 2, "cells": [0, 1, 2, 3, 4]}.items()


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("solve_boggle", {"letters": "abcde"}, "Give the rows"),
        ("solve_boggle", {"board": "clasic"}, "classic"),
        ("solve_boggle", {"dictionary": "klingon"}, "list_boards"),
        ("solve_boggle", {"limit": 0}, "1 to 1000"),
        ("solve_boggle", {"size": 0}, "size"),
        ("solve_boggle", {"leters": LETTERS}, "letters"),
        ("solve_boggle", {"dictionary": {"wrods": ["cat"]}}, "words"),
        ("find_solutions", {"board": "classic", "letters": LETTERS}, "goal"),
        ("is_boggleable", {}, "word"),
        ("find_paths", {"word": "", "letters": LETTERS}, "word"),
        ("generate_board", {"min_word_count": 9, "max_word_count": 3}, "max_word_count"),
    ],
)
async def test_bad_input_is_a_tool_error_that_says_what_to_mend(client, tool, arguments, advice):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    assert advice in result.content[0].text
