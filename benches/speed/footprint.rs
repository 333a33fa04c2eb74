//! Memory, start-up and loading. Memory is read from `/proc`, so this part needs Linux.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::json;
use tilewalk::{Board, Dictionary, Game};

use crate::common::{Home, Server, all, eventually, message, proto};
use crate::{best_of, header, span, typed};

pub async fn run() {
    header(&["What", "Measured"]);
    let home = Home::new();
    let started = Instant::now();
    let server = home.serve(&[]).await;
    println!(
        "| A server is ready, with the built-in dictionaries | {} |",
        span(started.elapsed().as_secs_f64())
    );
    println!("| It idles in | {:.0} MB |", idle_megabytes(&server).await);
    println!(
        "| `tilewalk solve`, start to end | {} |",
        span(command_seconds(&home, &["solve", "lntoeprostienesi"]))
    );

    let (mut seconds, mut words) = (f64::MAX, 0);
    for _ in 0..3 {
        let started = Instant::now();
        let request = message::<proto::CheckBoggleableRequest>(json!({"dictionary": {"name": "english"}}));
        let mut replies = server.solver().check_boggleable(request).await.unwrap().into_inner();
        words = 0;
        while let Some(reply) = replies.message().await.unwrap() {
            words += reply.results.len();
        }
        seconds = seconds.min(started.elapsed().as_secs_f64());
    }
    println!("| CheckBoggleable on the {words} words of `english`, read by a client | {} |", span(seconds));

    for side in [250, 500, 1000] {
        let (server, letters) = (
            home.serve(&[]).await,
            typed(
                &Game::new(&Board::rectangle(side, side).unwrap(), &Dictionary::english()).roll(1).unwrap(),
            ),
        );
        let started = Instant::now();
        all(server.solver().solve(proto::SolveRequest { letters, ..Default::default() }).await)
            .await
            .unwrap();
        println!(
            "| Solve on {side}x{side} | {}, with the server at {:.0} MB |",
            span(started.elapsed().as_secs_f64()),
            megabytes(&server, "VmHWM:")
        );
    }
    loading().await;
    reloading().await;
}

async fn loading() {
    let english = Dictionary::english();
    let endings = ["", "ka", "lo", "mi", "nu", "po", "qe", "ry", "sa", "tu"];
    let home = Home::new();
    home.write(
        "list.txt",
        endings
            .iter()
            .flat_map(|ending| english.words().map(move |word| format!("{word}{ending}\n")))
            .collect::<String>(),
    );
    command_seconds(&home, &["compile", "list.txt", "list.twd"]);
    let load = |dictionary| command_seconds(&home, &["check", dictionary]);
    let (text, compiled) = (load("list.txt"), load("list.twd"));
    let server = home.serve(&["--dict", "list.txt"]).await;
    let words = endings.len() * english.len();
    println!(
        "| Loading {words} words as text | {}, with the server at {:.0} MB and then {:.0} MB |",
        span(text),
        megabytes(&server, "VmHWM:"),
        idle_megabytes(&server).await
    );
    println!("| The same, compiled | {}, which is {:.1} times as fast |", span(compiled), text / compiled);
}

async fn reloading() {
    let (home, english) = (Home::new(), include_str!("../../dicts/yawl.txt"));
    let server = home.serve(&[]).await;
    let (mut memory, at_start) = (Vec::new(), server.events("dictionary loaded").len());
    for reload in 1..=200 {
        home.write("dicts/mine.txt", format!("{english}zz{}\n", "qx".repeat(1 + reload % 2)));
        eventually(async || server.events("dictionary loaded").len() == at_start + reload).await;
        server.solve(json!({"letters": "lntoeprostienesi", "dictionary": {"name": "mine"}})).await.unwrap();
        if [10, 100, 200].contains(&reload) {
            memory.push(format!("{:.0}", idle_megabytes(&server).await));
        }
    }
    println!("| After 10, 100 and 200 reloads of a copy of `yawl` | {} MB |", memory.join(", "));
}

fn command_seconds(home: &Home, arguments: &[&str]) -> f64 {
    best_of(3, || {
        assert!(
            home.command()
                .args(arguments)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    })
    .0
}

async fn idle_megabytes(server: &Server) -> f64 {
    tokio::time::sleep(Duration::from_millis(1500)).await;
    megabytes(server, "VmRSS:")
}

fn megabytes(server: &Server, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0
}
