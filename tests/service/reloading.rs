//! Files that change under a running server.

use std::fs;
use std::io::Write;

use serde_json::json;
use tonic::Code;

use crate::common::{Home, Server, all, eventually, proto};
use crate::{assert_refused, words_of};

async fn serves(server: &Server, words: &[&str]) {
    eventually(async || words_of(server, "mine").await.is_ok_and(|found| found == words)).await;
}

async fn errors(server: &Server) -> Vec<proto::FileError> {
    let boards = server.catalog().list_boards(proto::ListBoardsRequest {}).await.unwrap().into_inner();
    let dictionaries =
        server.catalog().list_dictionaries(proto::ListDictionariesRequest {}).await.unwrap().into_inner();
    [boards.errors, dictionaries.errors].concat()
}

async fn score_on(server: &Server, board: &str) -> Option<i32> {
    let solved = server
        .solve(json!({"board": {"name": board}, "letters": "cat", "dictionary": {"words": ["cat"]}}))
        .await;
    solved.ok().map(|solution| solution.words[0].score)
}

#[tokio::test]
async fn a_list_is_added_changed_broken_and_removed() {
    let home = Home::new();
    let server = home.serve(&[]).await;
    home.write("dicts/mine.txt", "cat");
    serves(&server, &["cat"]).await;
    fs::write(home.path("dicts/mine.txt"), "cod").unwrap();
    serves(&server, &["cod"]).await;

    home.write("dicts/mine.txt", "1\n2\n3");
    eventually(async || !errors(&server).await.is_empty()).await;
    assert_eq!(words_of(&server, "mine").await.unwrap(), ["cod"]);
    assert_eq!(
        (server.metric("tilewalk_file_errors").await, server.metric("tilewalk_reload_failures_total").await),
        (1.0, 1.0)
    );

    fs::remove_file(home.path("dicts/mine.txt")).unwrap();
    eventually(async || words_of(&server, "mine").await == Err(Code::NotFound)).await;
    assert_eq!(errors(&server).await, []);
}

#[tokio::test]
async fn the_newer_of_two_lists_is_served_and_a_built_in_comes_back() {
    let home = Home::with(&[("dicts/mine.txt", "cat"), ("dicts/english.txt", "sod")]);
    let server = home.serve(&[]).await;
    assert_eq!(words_of(&server, "english").await.unwrap(), ["sod"]);
    home.write("dicts/mine.json", r#"["cod"]"#);
    serves(&server, &["cod"]).await;
    assert!(server.log().contains("mine.json is served, being newer than mine.txt"));
    fs::remove_file(home.path("dicts/english.txt")).unwrap();
    eventually(async || words_of(&server, "english").await.unwrap().len() > 30).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn half_of_a_slow_writers_list_is_never_served() {
    let home = Home::with(&[("dicts/mine.txt", "tod")]);
    let server = home.serve(&[]).await;
    home.write("dicts/watching.txt", "cat");
    eventually(async || words_of(&server, "watching").await.is_ok()).await;
    let mut file = fs::File::create(home.path("dicts/mine.txt")).unwrap();
    file.write_all(b"cat\n").unwrap();
    // Once a file that was written later is served, this one has stood still for long enough too.
    fs::write(home.path("dicts/later.txt"), "cat").unwrap();
    eventually(async || words_of(&server, "later").await.is_ok()).await;
    assert_eq!(words_of(&server, "mine").await.unwrap(), ["tod"]);
    file.write_all(b"cod\n").unwrap();
    drop(file);
    serves(&server, &["cat", "cod"]).await;
    assert_eq!(server.events("dictionary loaded").iter().filter(|event| event["name"] == "mine").count(), 2);
}

#[cfg(unix)]
#[tokio::test]
async fn a_kubernetes_volume_is_swapped() {
    use std::os::unix::fs::symlink;
    let home = Home::new();
    symlink("..data/mine.txt", home.path("dicts/mine.txt")).unwrap();
    let server = home.serve(&[]).await;
    for word in ["cat", "cod"] {
        home.write(&format!("dicts/..{word}/mine.txt"), word);
        symlink(format!("..{word}"), home.path("dicts/..data_tmp")).unwrap();
        fs::rename(home.path("dicts/..data_tmp"), home.path("dicts/..data")).unwrap();
        serves(&server, &[word]).await;
    }
}

/// A change behind a link is made in a directory that is not watched, as on a network mount.
#[cfg(unix)]
#[tokio::test]
async fn a_change_that_sends_no_event_is_found() {
    let home = Home::with(&[("elsewhere/list", "cat")]);
    std::os::unix::fs::symlink(home.path("elsewhere/list"), home.path("dicts/mine.txt")).unwrap();
    let server = home.serve(&[]).await;
    fs::write(home.path("elsewhere/list"), "cod").unwrap();
    serves(&server, &["cod"]).await;
}

#[tokio::test]
async fn a_directory_goes_missing_and_is_replaced() {
    let home = Home::with(&[("dicts/mine.txt", "cat"), ("new/mine.txt", "cod")]);
    let server = home.serve(&[]).await;
    fs::rename(home.path("dicts"), home.path("old")).unwrap();
    eventually(async || errors(&server).await.iter().any(|error| error.file == "dicts")).await;
    assert_eq!(words_of(&server, "mine").await.unwrap(), ["cat"]);
    fs::rename(home.path("new"), home.path("dicts")).unwrap();
    serves(&server, &["cod"]).await;
    assert_eq!(errors(&server).await, []);
}

#[tokio::test]
async fn files_follow_those_that_they_name_and_a_cycle_is_an_error() {
    let line = |scoring: &str| format!("grid: {{rows: 1, columns: 3}}\nscoring: {scoring}");
    let files = [
        ("boards/a.yaml", &*line("b")),
        ("boards/b.yaml", &line("{by_length: {3: 7}}")),
        ("dicts/mine.txt", "cat\ncod"),
        ("dicts/mine.yaml", "exclude: [rude]"),
        ("dicts/rude.txt", "cat"),
    ];
    let home = Home::with(&files);
    let server = home.serve(&[]).await;
    assert_eq!(score_on(&server, "a").await, Some(7));
    home.write("boards/b.yaml", line("{by_length: {3: 8}}"));
    home.write("boards/classic.yaml", line("{by_length: {3: 9}}"));
    home.write("dicts/rude.txt", "cod");
    eventually(async || (score_on(&server, "a").await, score_on(&server, "1x3").await) == (Some(8), Some(9)))
        .await;
    serves(&server, &["cat"]).await;

    home.write("boards/b.yaml", line("a"));
    home.write("dicts/rude.yaml", "exclude: [mine]");
    eventually(async || {
        errors(&server).await.iter().filter(|error| error.message.contains("form a cycle")).count() == 4
    })
    .await;
    assert_eq!(
        (score_on(&server, "a").await, words_of(&server, "mine").await.unwrap()),
        (Some(8), vec!["cat".to_owned()])
    );
}

#[tokio::test]
async fn a_board_that_never_loaded_says_why() {
    let home = Home::with(&[("boards/mine.yaml", "cells:\n  - {id: a, to: [nowhere]}")]);
    let server = home.serve(&[]).await;
    assert_refused(
        server.solve(json!({"board": {"name": "mine"}, "letters": "a"})).await,
        Code::NotFound,
        "line 2, column 18",
    );
}

#[tokio::test]
async fn a_running_call_keeps_its_version() {
    let home = Home::with(&[("dicts/mine.txt", include_str!("../../dicts/yawl.txt"))]);
    let server = home.serve(&[]).await;
    let request =
        crate::common::message::<proto::CheckBoggleableRequest>(json!({"dictionary": {"name": "mine"}}));
    let running = server.solver().check_boggleable(request).await;
    home.write("dicts/mine.txt", "cat");
    serves(&server, &["cat"]).await;
    assert_eq!(server.metric("tilewalk_open_streams").await, 1.0);
    assert_eq!(all(running).await.unwrap().iter().map(|reply| reply.results.len()).sum::<usize>(), 264_061);
}

#[tokio::test]
async fn a_removed_list_is_not_kept_by_its_settings() {
    let home = Home::with(&[("dicts/mine.txt", "cat"), ("dicts/mine.yaml", "fold_accents: true")]);
    let server = home.serve(&[]).await;
    fs::remove_file(home.path("dicts/mine.txt")).unwrap();
    eventually(async || words_of(&server, "mine").await == Err(Code::NotFound)).await;
}

#[tokio::test]
async fn a_broken_file_at_the_start_never_brings_back_an_excluded_word() {
    let home = Home::with(&[
        ("dicts/english.txt", "1"),
        ("dicts/english.yaml", "exclude: [rude]"),
        ("dicts/rude.txt", "cat"),
    ]);
    let words = words_of(&home.serve(&[]).await, "english").await.unwrap();
    assert!(words.contains(&"cod".to_owned()) && !words.contains(&"cat".to_owned()));

    home.write("dicts/english.yaml", "exclude: [rude]\nfold_accent: true");
    let output = home.command().args(["serve", "--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8(output.stderr).unwrap().contains("fold_accent")
    );
}

#[tokio::test]
async fn a_list_from_elsewhere_hides_only_its_own_name() {
    let home = Home::with(&[("dicts/en.gb.txt", "cod"), ("dicts/en.us.csv", "sod"), ("en.us.txt", "cat")]);
    let server = home.serve(&["--dict", "en.us.txt"]).await;
    assert_eq!(
        [words_of(&server, "en.gb").await.unwrap(), words_of(&server, "en.us").await.unwrap()],
        [["cod"], ["cat"]]
    );
}
