//! Whether the dice can spell a word.

use tilewalk::{Board, Dictionary, ErrorKind, Verdict};

use crate::reference::{Game, Random, Tile};
use crate::wordless;

fn verdict(yaml: &str, word: &str) -> Verdict {
    wordless(&Board::from_yaml(yaml).unwrap()).dice_checker().unwrap().check(word).unwrap()
}

/// Tries every die on every cell.
fn can_spell(game: &Game, dice: &[&Vec<Tile>], rest: &str, path: &[u32], used: &[usize]) -> bool {
    if rest.is_empty() {
        return game.required.iter().all(|cell| path.contains(cell));
    }
    let next = path
        .last()
        .map_or_else(|| (0..game.edges.len() as u32).collect(), |&cell| game.edges[cell as usize].clone());
    (0..dice.len()).filter(|die| !used.contains(die)).any(|die| {
        let mut texts = dice[die].iter().flat_map(|face| face.spells(rest, path.is_empty()));
        texts.any(|text| {
            next.iter().any(|cell| {
                !path.contains(cell)
                    && can_spell(
                        game,
                        dice,
                        &rest[text.len()..],
                        &[path, &[*cell]].concat(),
                        &[used, &[die]].concat(),
                    )
            })
        })
    })
}

#[test]
fn matching_agrees_with_trying_everything() {
    let (mut random, letters) = (Random(1), ['a', 'b', 'c', 'd']);
    let (mut yes, mut no) = (0, 0);
    for _ in 0..400 {
        let cells = random.within(1..=5);
        let required = if random.one_in(4) { vec![random.below(cells) as u32] } else { Vec::new() };
        let game = Game {
            edges: Game::random_edges(&mut random, cells, 6),
            min_length: 3,
            required,
            ..Game::default()
        };
        let set: Vec<Vec<Tile>> = (0..random.within(1..=5))
            .map(|_| (0..random.within(1..=3)).map(|_| Tile::random(&mut random, &letters, false)).collect())
            .collect();
        let written: Vec<String> =
            set.iter().map(|die| die.iter().map(Tile::written).collect::<Vec<_>>().join(" ")).collect();
        let board = Board::from_yaml(&format!("{}dice: {written:?}", game.yaml())).unwrap();
        let dice: Vec<&Vec<Tile>> = set.iter().cycle().take(cells.next_multiple_of(set.len())).collect();
        let mut checker = wordless(&board).dice_checker().unwrap();
        for word in (0..15).map(|_| random.text(&letters, 1..=5)) {
            let verdict = checker.check(&word).unwrap();
            assert_eq!(
                matches!(verdict, Verdict::Yes(_)),
                can_spell(&game, &dice, &word, &[], &[]),
                "{word}: {written:?} on {game:?}"
            );
            let Verdict::Yes(placements) = verdict else {
                assert!(matches!(&verdict, Verdict::No(reason) if !reason.is_empty()));
                no += 1;
                continue;
            };
            yes += 1;
            let mut laid = Game { tiles: vec![Tile::default(); cells], ..game.clone() };
            for (at, placed) in placements.iter().enumerate() {
                assert!(placements[..at].iter().all(|earlier| earlier.die != placed.die));
                let shown = |face: &&Tile| {
                    face.written() == placed.face || face.texts == [placed.face.clone(), placed.face.clone()]
                };
                laid.tiles[placed.cell as usize] = dice[placed.die].iter().find(shown).unwrap().clone();
            }
            assert!(
                laid.paths(&word)
                    .contains_key(&placements.iter().map(|placed| placed.cell).collect::<Vec<_>>())
            );
        }
    }
    assert!(yes > 500 && no > 500, "{yes} and {no}");
}

#[test]
fn a_no_says_why() {
    let classic = "grid: {rows: 4, columns: 4}";
    let star = "undirected: true\ncells: [{id: a, to: [b, c, d]}, {id: b}, {id: c}, {id: d}]";
    let cases = [
        (classic, "Fork", "f and k are both only on die 3"),
        (classic, "jazz", "z is needed 2 times, and is only on die 15"),
        (classic, "zzz", "z is needed 3 times, and is only on die 15"),
        (classic, "qat", "no die has a face for q by itself"),
        (classic, "don't", "\"'\" is not a letter"),
        (star, "cats", "the board has no path of 4 cells"),
    ];
    for (board, word, reason) in cases {
        assert_eq!(verdict(board, word), Verdict::No(reason.to_owned()));
    }
}

#[test]
fn many_ways_to_cut_a_word_are_not_all_tried() {
    let board = format!("grid: {{rows: 4, columns: 4}}\ndice: [{}\"b c\"]", "\"a aa\", ".repeat(15));
    assert_eq!(
        verdict(&board, &("a".repeat(22) + "bc")),
        Verdict::No("b and c are both only on die 15".to_owned())
    );
}

#[test]
fn a_word_can_fill_a_large_board() {
    assert!(
        matches!(verdict("grid: {rows: 11, columns: 11}\ndice: [a]", &"a".repeat(121)), Verdict::Yes(placements) if placements[120].die == 120)
    );
}

#[test]
fn a_graph_that_is_too_hard_gives_unknown() {
    let mask: Vec<&str> = [".xxxxxxx"].into_iter().chain(["xxxxxxxx"; 6]).chain(["xxxxxxx."]).collect();
    assert_eq!(
        verdict(
            &format!("grid: {{rows: 8, columns: 8, neighbors: rook, mask: {mask:?}}}\ndice: [a]"),
            &"a".repeat(62)
        ),
        Verdict::Unknown
    );
}

#[test]
fn most_of_yawl_can_be_rolled() {
    let mut checker = wordless(&Board::built_in("classic").unwrap()).dice_checker().unwrap();
    assert_eq!(
        Dictionary::built_in("yawl")
            .unwrap()
            .words()
            .filter(|word| matches!(checker.check(word), Ok(Verdict::Yes(_))))
            .count(),
        244_904
    );
}

#[test]
fn the_question_has_no_answer_where_tiles_are_reused() {
    assert_eq!(
        wordless(&Board::built_in("bee").unwrap()).dice_checker().unwrap_err().kind(),
        ErrorKind::FailedPrecondition
    );
}
