//! Where accents fold, a service may know only one of the spellings that play alike.

use serde_json::json;

use crate::common::message;
use crate::common::proto::{CheckRoundRequest, CheckWordsRequest, WordStatus};
use crate::replica::{NO, Replica, Setup, UNKNOWN, YES};
use crate::stand_in::reply;

const REPEATED: &str = "REPEATED";

/// The service lacks `cafe` and `cote`, and fails on `cafë`.
async fn start() -> (Setup, Replica) {
    let setup = Setup::new("").await;
    setup.service.answer(|word| match word {
        "cafe" | "cote" => Some(reply(404)),
        "cafë" => Some(reply(500)),
        _ => None,
    });
    let file = format!("fold_accents: true\n{}", setup.file());
    let server = setup.start_with(&[("dicts/online.yaml", &file), ("dicts/online.txt", "été")], &[]).await;
    (setup, server)
}

#[tokio::test]
async fn spellings_are_asked_in_order_until_one_is_a_word() {
    let (setup, server) = start().await;
    let words = ["cafe", "côte", "CAFE", "café", "cote", "cafè", "Café", "ete", "été"];
    let expected = [NO, YES, REPEATED, YES, REPEATED, REPEATED, REPEATED, YES, REPEATED];
    assert_eq!(server.check(&words).await, expected);
    let asked = ["cafe", "café", "côte"].map(|word| (word.to_owned(), 1));
    assert_eq!(setup.service.counts(), asked.into());

    // A spelling that gets no answer does not hide the next.
    assert_eq!(server.check(&["cafë", "café"]).await, [UNKNOWN, YES]);
}

#[tokio::test]
async fn the_spelling_that_is_a_word_scores_once() {
    let (setup, server) = start().await;
    let words = ["cafe", "café", "cafè", "cote", "côte"];
    let round = json!({"dictionary": {"name": "online"}, "letters": "ca/fe", "words": words});
    let request = message::<CheckWordsRequest>(round);
    let reply = server.server.solver().check_words(request).await.unwrap().into_inner();
    let scores: Vec<_> = reply.results.iter().map(|word| (word.score, word.cells.len())).collect();
    assert_eq!((reply.score, scores), (1, vec![(0, 0), (1, 4), (0, 0), (0, 0), (0, 0)]));
    // No spelling of a word that is not on the board is asked.
    assert_eq!(setup.service.counts().len(), 2);
}

#[tokio::test]
async fn a_round_is_laid_out_once_the_service_has_answered() {
    use WordStatus::{NotAWord, Overlaps, Unknown, Valid};
    let (setup, server) = start().await;
    let lists: [&[&str]; 3] = [&["cafe", "café", "face"], &["cafë", "cafe", "face"], &["fac", "ace"]];
    let players =
        lists.map(|words| json!({"plays": Vec::from_iter(words.iter().map(|word| json!({"word": word})))}));
    let request = message::<CheckRoundRequest>(json!({
        "board": {"definition": {"grid": {"rows": 2, "columns": 2}, "goal": "GOAL_COVER"}},
        "dictionary": {"name": "online", "words": ["ace"], "exclude": ["fac"]},
        "letters": "ca/fe",
        "players": players,
    }));
    let players = server.server.solver().check_round(request).await.unwrap().into_inner().players;
    let statuses =
        Vec::from_iter(players.iter().flat_map(|player| &player.results).map(|word| word.status()));
    // If cafë is a word, then cafe is a repeat and face has no room.
    assert_eq!(statuses, [NotAWord, Valid, Overlaps, Unknown, Unknown, Unknown, NotAWord, Valid]);
    assert!(players.iter().map(|player| player.goal_met).eq([true, false, false]));
    // The request's own words and exclusions are never asked, and the players' other words only once.
    let counts = setup.service.counts();
    assert!(
        counts.len() == 4 && ["cafe", "café", "face"].iter().all(|&word| counts[word] == 1),
        "{counts:?}"
    );
}
