//! A round is judged as a naive reference judges it, on random small games.

use std::collections::BTreeSet;

use tilewalk::WordStatus::{self, *};
use tilewalk::{
    Board, Budget, Dictionary, DictionaryBuilder, DictionaryRole, Game, Goal, Play, PlayerResult, Puzzle,
    Round, SharedWords,
};

use crate::goals::{GoalGame, Laid};
use crate::reference::Random;

/// A word's status, and the cells and the score of one that is valid.
type Verdict = (WordStatus, Option<(Vec<u32>, i32)>);

fn laid(plays: &[Play], verdicts: &[Verdict]) -> Laid {
    let valid = plays.iter().zip(verdicts).filter_map(|(play, verdict)| Some((play, verdict.1.as_ref()?)));
    valid.map(|(play, (cells, _))| (play.word.clone(), cells.clone())).collect()
}

/// The verdicts for every way that the typed words can lie.
fn every_judgement(game: &GoalGame, plays: &[Play]) -> Vec<Vec<Verdict>> {
    let mut all = vec![Vec::<Verdict>::new()];
    for Play { word, cells, .. } in plays {
        for verdicts in std::mem::take(&mut all) {
            let laid = laid(plays, &verdicts);
            let paths = game.paths_after(&laid, word);
            let mut allowed = paths.clone();
            allowed.retain(|path, _| game.allows(&laid, path) && (cells.is_empty() || path == cells));
            let is_final = |status| match status {
                WrongPath | BreaksChain | Overlaps => false,
                NotOnBoard => game.goal != Goal::Clear,
                status => status != Repeated,
            };
            let status = match game.goal {
                _ if plays.iter().zip(&verdicts).any(|(play, it)| play.word == *word && is_final(it.0)) => {
                    Repeated
                }
                _ if word.chars().count() < game.rules.min_length => TooShort,
                _ if paths.is_empty() => NotOnBoard,
                _ if !game.words.contains(word) => NotAWord,
                _ if !allowed.is_empty() => Valid,
                _ if !cells.is_empty() && !paths.contains_key(cells) => WrongPath,
                Goal::Chain => BreaksChain,
                _ => Overlaps,
            };
            let ways = if status == Valid { allowed.into_iter().map(Some).collect() } else { vec![None] };
            all.extend(ways.into_iter().map(|path| [&verdicts[..], &[(status, path)]].concat()));
        }
    }
    all
}

/// Mostly plays that can stand where they are.
fn random_plays(game: &GoalGame, is_traced: bool, random: &mut Random) -> Vec<Play> {
    let mut laid = Laid::new();
    let plays = (0..random.below(8)).map(|_| {
        let listed = game.words.get(random.below(game.words.len() + 1));
        let word = listed.cloned().unwrap_or_else(|| random.text(&['a', 'b'], 1..=3));
        let paths = Vec::from_iter(game.paths_after(&laid, &word).into_keys());
        let mut cells = paths.get(random.below(paths.len().max(1))).cloned().unwrap_or_else(|| vec![0]);
        laid.extend((!paths.is_empty()).then(|| (word.clone(), cells.clone())));
        let stray = random.below(game.rules.tiles.len() + 1) as u32;
        match random.below(16) {
            0 => cells.push(stray),
            1 => *cells.last_mut().unwrap() = stray,
            2 => cells.reverse(),
            8.. if !is_traced => cells.clear(),
            _ => {}
        }
        Play::traced(word, cells)
    });
    plays.collect()
}

fn statuses(result: &PlayerResult) -> Vec<WordStatus> {
    result.words.iter().map(|word| word.status).collect()
}

#[test]
fn words_lie_where_the_most_stand_and_then_where_the_goal_can_be_met() {
    let (mut random, mut seen, mut goals_met, mut choices) = (Random(5), BTreeSet::new(), 0, 0);
    for goal in [Goal::Chain, Goal::Cover, Goal::Clear].repeat(400) {
        let naive = GoalGame::random(&mut random, goal);
        if naive.path_count() > 24 {
            continue;
        }
        let ((game, puzzle), plays) = (naive.real(), random_plays(&naive, false, &mut random));
        let result = game.check_round(&puzzle, &[&plays], SharedWords::Score).unwrap().remove(0);
        let found = Vec::from_iter(result.words.iter().map(|word| {
            (
                word.status,
                word.path.clone().filter(|_| word.status == Valid).map(|path| (path.cells, path.score)),
            )
        }));

        let merit = |verdicts: &Vec<Verdict>| {
            let laid = laid(&plays, verdicts);
            let may_be_met = naive.solutions_after(laid.clone(), usize::MAX).next().is_some();
            (laid.len(), naive.is_met(&laid), may_be_met)
        };
        let all = every_judgement(&naive, &plays);
        assert!(all.contains(&found), "{found:?} {plays:?} {naive:?}");
        let merits = BTreeSet::from_iter(all.iter().map(merit));
        assert_eq!(merits.last(), Some(&merit(&found)), "{found:?} {plays:?} {naive:?}");
        assert_eq!(result.goal_met, merit(&found).1, "{plays:?} {naive:?}");
        assert_eq!(result.score, found.iter().flat_map(|verdict| &verdict.1).map(|path| path.1).sum::<i32>());
        if goal == Goal::Clear {
            let places = naive.settled(&laid(&plays, &found));
            let position = |tile| places.iter().position(|&it| it == Some(tile)).map(|place| place as u32);
            assert_eq!(result.positions, Vec::from_iter((0..places.len() as u32).map(position)));
        }
        seen.extend(found.iter().map(|verdict| format!("{:?}", verdict.0)));
        goals_met += usize::from(result.goal_met);
        choices += usize::from(merits.len() > 1);
    }
    assert!(seen.len() == 8 && goals_met > 30 && choices > 30, "{seen:?}, {goals_met}, {choices}");
}

/// Judges a round while a remote dictionary gives no answers.
fn with_no_answers(game: &Game, round: &Round) -> Vec<PlayerResult> {
    let mut lookups = game.look_up(round).unwrap();
    lookups.unlisted(DictionaryRole::Main).iter().for_each(|word| lookups.answer(word, None));
    game.judge(round, &lookups).unwrap()
}

#[test]
fn a_verdict_is_unknown_exactly_when_an_unanswered_word_could_change_it() {
    let (mut random, mut dependent) = (Random(6), 0);
    for goal in [Goal::Chain, Goal::Cover, Goal::Clear].repeat(100) {
        let mut naive = GoalGame::random(&mut random, goal);
        let mut plays = random_plays(&naive, true, &mut random);
        plays.retain(|play| naive.words.contains(&play.word));
        let unlisted = BTreeSet::from_iter(plays.iter().step_by(3).map(|play| play.word.clone()));
        naive.words.retain(|word| !unlisted.contains(word));
        let ((game, puzzle), listed) = (naive.real(), naive.words.clone());
        let possible = Vec::from_iter((0..1 << unlisted.len()).map(|combination| {
            let known = unlisted.iter().zip(0..).filter(|(_, bit)| combination >> bit & 1 == 1);
            naive.words = listed.iter().chain(known.map(|(word, _)| word)).cloned().collect();
            every_judgement(&naive, &plays).remove(0)
        }));
        let expected = Vec::from_iter(possible[0].iter().enumerate().map(|(index, verdict)| {
            if possible.iter().all(|other| other[index].0 == verdict.0) { verdict.0 } else { Unknown }
        }));
        let found = statuses(&with_no_answers(&game, &Round::new(puzzle, vec![plays.clone()]))[0]);
        assert_eq!(found, expected, "{plays:?} {unlisted:?} {naive:?}");
        dependent += plays
            .iter()
            .zip(found)
            .filter(|(play, it)| *it == Unknown && listed.contains(&play.word))
            .count();
    }
    assert!(dependent > 30, "{dependent}");
}

fn game(yaml: &str, words: &str, letters: &str) -> (Game, Puzzle) {
    let board = Board::built_in(yaml).or_else(|_| Board::from_yaml(yaml)).unwrap();
    let game = Game::new(&board, &Dictionary::from_words(words.split(' ')).unwrap());
    let puzzle = game.puzzle(letters).unwrap();
    (game, puzzle)
}

fn typed(words: &str) -> Vec<Play> {
    words.split(' ').map(Play::typed).collect()
}

fn play((game, puzzle): &(Game, Puzzle), plays: Vec<Play>) -> PlayerResult {
    game.check_round(puzzle, &[plays], SharedWords::Score).unwrap().remove(0)
}

fn judge(game: &Game, round: Round) -> Vec<PlayerResult> {
    game.judge(&round, &game.look_up(&round).unwrap()).unwrap()
}

const SMALL_COVER: &str = "grid: {rows: 2, columns: 3}\ngoal: cover";

#[test]
fn a_cover_is_won_in_any_order_and_a_lone_word_leaves_room() {
    let cover = game(SMALL_COVER, "cat bat", "cat/bat");
    assert!(play(&cover, typed("cat bat")).goal_met && play(&cover, typed("bat cat")).goal_met);
    assert_eq!(play(&cover, typed("bat")).words[0].path.as_ref().unwrap().cells, [3, 4, 5]);
}

#[test]
fn a_later_word_does_not_push_out_an_earlier_one() {
    let row = game("grid: {rows: 1, columns: 7}\ngoal: cover\nmin_length: 2", "ab xa ay", "zxabayz");
    assert_eq!(statuses(&play(&row, typed("ab xa ay"))), [Valid, Valid, Overlaps]);
    assert_eq!(statuses(&play(&row, typed("ab ay xa"))), [Valid, Valid, Overlaps]);
}

/// Each block of two words can be laid in several ways, which are far too many together.
#[test]
fn a_large_cover_is_won_with_every_word_left_open_until_late() {
    let blocks = Vec::from_iter(Vec::from_iter(('一'..).take(4 * 24)).chunks(4).map(<[char]>::to_vec));
    let rows =
        [0, 1].map(|row| String::from_iter(blocks.iter().flat_map(|block| [block[row], block[2], block[3]])));
    let words =
        [1, 0].map(|row| Vec::from_iter(blocks.iter().map(|it| String::from_iter([it[row], it[2], it[3]]))));
    let words = words.concat().join(" ");
    let cover = game("grid: {rows: 2, columns: 72}\ngoal: cover", &words, &rows.join("/"));
    assert!(play(&cover, typed(&words)).goal_met);
}

#[test]
fn words_on_a_board_of_wildcards_are_laid_in_bounded_work() {
    let words = "sundae sunset sunrise sunshine";
    let (game, puzzle) = game("strands", words, &"?".repeat(48));
    let game = game.with_budget(&Budget::unlimited().with_steps(100_000_000));
    assert_eq!(statuses(&play(&(game, puzzle), typed(words))), [Valid; 4]);
}

#[test]
fn a_word_past_the_limit_is_just_not_a_word() {
    let (bee, long) = (game("bee", "clip", "lciompe"), "l".repeat(200));
    assert_eq!(statuses(&play(&bee, typed(&format!("{long} clip")))), [NotAWord, Valid]);
    assert_eq!(statuses(&play(&bee, vec![Play::traced("", [0; 200])])), [NotAWord]);
    assert_eq!(bee.0.check_words(None, &[&long]).unwrap()[0].status, NotAWord);
    let lookups = bee.0.look_up(&Round::of_words(None, [long])).unwrap();
    assert!(lookups.unlisted(DictionaryRole::Main).is_empty());
}

#[test]
fn a_chain_waits_behind_an_unknown_word_and_so_does_sharing() {
    let (game, puzzle) = game("box", "hold glow", "gwhoeirlnbyd");
    let round = Round::new(puzzle, vec![typed("hold dig glow"), typed("glow")]);
    assert_eq!(statuses(&with_no_answers(&game, &round)[0]), [Valid, Unknown, Unknown]);
    let results = with_no_answers(&game, &round.with_shared_words(SharedWords::Cancel));
    assert_eq!(statuses(&results[1]), [Unknown]);
}

#[test]
fn a_shared_word_scores_nothing_and_counts_towards_the_goal() {
    let (game, puzzle) = game(SMALL_COVER, "cat bat", "cat/bat");
    let results = game.check_round(&puzzle, &[typed("cat bat"), typed("cat")], SharedWords::Cancel).unwrap();
    assert_eq!(
        (statuses(&results[0]), results[0].score, results[0].goal_met),
        (vec![Shared, Valid], 1, true)
    );
}

#[test]
fn a_bonus_word_adds_to_no_sum_and_no_goal() {
    let bonus = Dictionary::from_words(["tab", "cat", "lime"]).unwrap();
    let (cover, puzzle) = game(SMALL_COVER, "cat bat", "cat/bat");
    let result = judge(&cover, Round::new(puzzle, vec![typed("cat tab bat")]).with_bonus(&bonus)).remove(0);
    assert!(
        result
            .words
            .iter()
            .map(|word| (word.status, word.is_bonus))
            .eq([false, true, false].map(|it| (Valid, it)))
    );
    assert_eq!((result.score, result.goal_met), (2, true));

    let (falling, puzzle) =
        game("grid: {rows: 3, columns: 4}\ngoal: clear", "milk elephant", "elep/milk/tnah");
    let result =
        judge(&falling, Round::new(puzzle, vec![typed("lime milk elephant")]).with_bonus(&bonus)).remove(0);
    assert_eq!((statuses(&result), result.goal_met), (vec![Valid; 3], true));
}

#[test]
fn a_word_that_misses_the_centre_is_told_so() {
    let result = play(&game("bee", "clip come zoom", "lciompe"), typed("clip come zoom"));
    assert_eq!(statuses(&result), [Valid, NotOnBoard, NotOnBoard]);
    assert!(result.words.iter().map(|word| word.lacks_required_cell).eq([false, true, false]));
}

#[test]
fn cells_alone_play_a_word_that_fits_and_is_new() {
    let wild = game("grid: {rows: 2, columns: 3}", "cat cot sod", "c?t/sod");
    let paths: [&[u32]; 5] = [&[0, 1, 2], &[0, 1, 2], &[0, 1, 2], &[3, 4, 5], &[5, 1, 0]];
    let result = play(&wild, paths.map(|cells| Play::traced("", cells)).into());
    assert!(result.words.iter().map(|word| &word.key).eq(["cat", "cot", "cat", "sod", "d?c"]));
    assert_eq!(statuses(&result), [Valid, Valid, Repeated, Valid, NotAWord]);
    // It stays on the wildcard, though the board has the letter.
    assert_eq!(result.words[1].path.as_ref().unwrap().cells, [0, 1, 2]);
    assert_eq!(statuses(&play(&wild, vec![Play::traced("", [3, 4, 99])])), [NotOnBoard]);
}

#[test]
fn a_word_has_its_dictionarys_spellings() {
    let mut words = DictionaryBuilder::folding_accents("");
    words.insert("été").unwrap();
    let game = Game::any_rectangle(&words.build().unwrap());
    let puzzle = game.puzzle("et/se").unwrap();
    assert_eq!(play(&(game, puzzle), vec![Play::traced("", [0, 1, 3])]).words[0].spellings, ["été"]);
}

#[test]
fn a_word_search_is_won_with_every_word_that_it_has() {
    let search =
        game("grid: {rows: 2, columns: 3, straight: true}\ngoal: all_words", "cat dog emu", "cat/dog");
    assert_eq!(
        ["dog cat", "cat", "cat cat emu"].map(|words| play(&search, typed(words)).goal_met),
        [true, false, false]
    );
}
