//! What calls cost over the wire.

use std::process::Command;
use std::time::Instant;

use prost::Message;
use tilewalk::{Board, Dictionary};

use crate::baseline::Baseline;
use crate::common::{Home, Server, all, proto};
use crate::{best_of, header, rolls, span, typed};

pub async fn run(dictionary: &Dictionary, list: &str) {
    header(&["Call", "Measured", "Against", "Ratio"]);
    let puzzles = rolls(&Board::rectangle(4, 4).unwrap(), 50_000);
    let mut baseline = Baseline::new(dictionary);
    let prepared: Vec<_> = puzzles.iter().map(|puzzle| baseline.prepare(puzzle)).collect();
    let (slow, expected) = best_of(3, || prepared.iter().map(|puzzle| baseline.score(puzzle)).sum::<i64>());

    let (home, letters): (Home, Vec<String>) = (Home::new(), puzzles.iter().map(typed).collect());
    let server = home.serve(&["--dict", list]).await;
    let board = Some(proto::BoardRef { source: Some(proto::board_ref::Source::Name("4x4".to_owned())) });
    let request = proto::ScoreBoardsRequest {
        board: board.clone(),
        letters: [&letters[..]; 4].concat(),
        dictionary: None,
    };
    let mut fast = f64::MAX;
    for request in vec![request; 3] {
        let started = Instant::now();
        let replies = all(server.solver().score_boards(request).await).await.unwrap();
        fast = fast.min(started.elapsed().as_secs_f64() / 4.0);
        assert_eq!(
            replies.iter().flat_map(|reply| &reply.scores).map(|&score| i64::from(score)).sum::<i64>(),
            4 * expected
        );
    }
    let [fast_each, slow_each] = [fast, slow].map(|seconds| span(seconds / letters.len() as f64));
    println!(
        "| ScoreBoards, 200,000 boards, all cores | {fast_each} a board | the baseline in process, {slow_each} | {:.1}x |",
        slow / fast
    );

    let server = home.serve(&["--dict", list, "--threads", "1"]).await;
    let request = proto::SolveBoardsRequest { board, letters: letters.clone(), ..Default::default() };
    let replies = all(server.solver().solve_boards(request.clone()).await).await.unwrap();
    let words = replies.iter().flat_map(|reply| &reply.boards).flat_map(|board| &board.words);
    assert_eq!(words.map(|word| i64::from(word.score)).sum::<i64>(), expected);
    let bytes = replies.iter().map(Message::encoded_len).sum();
    let Some(batches) = rate(&home, &server, ("SolveBoards", &request), bytes, [4, 1, 1]) else {
        return println!("| SolveBoards and Solve | not measured: they need h2load | | |");
    };
    println!(
        "| SolveBoards, 50,000 boards, one thread | {} a board | the baseline in process, {slow_each} | {:.1}x |",
        span(1.0 / batches / letters.len() as f64),
        slow * batches
    );

    let mut seconds = Vec::new();
    for letters in &letters[..12] {
        let request = proto::SolveRequest { letters: letters.clone(), ..Default::default() };
        let bytes = all(server.solver().solve(request.clone()).await)
            .await
            .unwrap()
            .iter()
            .map(Message::encoded_len)
            .sum();
        seconds.push(1.0 / rate(&home, &server, ("Solve", &request), bytes, [20_000, 4, 8]).unwrap());
    }
    let each = seconds.iter().sum::<f64>() / seconds.len() as f64;
    println!(
        "| Solve, 4x4, one thread | {:.0} calls a second | the baseline in process, {slow_each} | {:.1}x |",
        1.0 / each,
        slow / letters.len() as f64 / each
    );
}

/// Calls a second, from h2load: a client in this process would be slower than the server.
fn rate(
    home: &Home,
    server: &Server,
    (method, request): (&str, &impl Message),
    reply_bytes: usize,
    [calls, clients, streams]: [usize; 3],
) -> Option<f64> {
    let request = request.encode_to_vec();
    home.write("request", [&[0], &(request.len() as u32).to_be_bytes()[..], &request].concat());
    let output = Command::new("h2load")
        .args([format!("-n{calls}"), format!("-c{clients}"), format!("-m{streams}")])
        .args(["-H", "te: trailers", "-H", "content-type: application/grpc", "-d"])
        .arg(home.path("request"))
        .arg(server.url(&format!("/tilewalk.v1.SolverService/{method}")))
        .output();
    let report = String::from_utf8(output.ok()?.stdout).unwrap();
    let before = |end: &str| {
        report.split_once(end).unwrap().0.rsplit([' ', '(']).next().unwrap().parse::<f64>().unwrap()
    };
    // It counts a gRPC error as a success, so the size of the replies has to show that there were none.
    assert!(before(") data") >= (calls * reply_bytes) as f64, "{report}");
    Some(before(" req/s"))
}
