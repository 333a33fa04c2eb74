//! Starting, stopping, and what an operator sees in between.

use serde_json::json;
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::common::{Home, all, eventually, http, message, proto};
use crate::{BOARD, assert_refused, flood};

#[test]
fn a_bad_option_is_named_and_no_password_is_repeated() {
    let home = Home::with(&[("tokens", "\n")]);
    let cases = [
        ("--listen", "nowhere"),
        ("--threads", "0"),
        ("--boards", "missing"),
        ("--token-file", "tokens"),
        ("--tls-key", "key"),
        ("--kernel", "quantum"),
        ("--allow-origin", "game.example"),
        ("--allow-host", "a/b"),
        ("--dict", "nope"),
        ("--work-limit", "soon"),
        ("--log-level", "loud"),
        ("--store", "postgres://u:secret@:x"),
    ];
    for (option, value) in cases {
        let output = home.command().args(["serve", option, value]).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && said.contains(option) && !said.contains("secret"),
            "{said}"
        );
    }
}

#[test]
fn every_option_of_serve_has_a_variable() {
    let help =
        String::from_utf8(Home::new().command().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let options: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    assert!(options.len() > 25);
    options.iter().for_each(|option| {
        assert!(help.contains(&format!("TILEWALK_{}", option.to_uppercase().replace('-', "_"))), "{option}")
    });
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_lets_open_calls_finish_and_outwaits_no_stalled_one() {
    let mut server = Home::new().serve(&["--shutdown-delay", "2s", "--shutdown-timeout", "20s"]).await;
    let mut watch =
        HealthClient::new(server.channel()).watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    let stalled = server.solver().find_paths(flood()).await;
    let open = server
        .solver()
        .find_paths(message::<proto::FindPathsRequest>(
            json!({"letters": "a".repeat(16), "word": "a".repeat(16), "limit": 200_000}),
        ))
        .await;

    server.terminate();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    assert_eq!(server.get("/readyz").await.0, 503);
    assert!(watch.message().await.unwrap().is_none());
    assert_eq!(all(open).await.unwrap().last().unwrap().summary.unwrap().path_count, 200_000);
    assert!(server.exit_status().await.success());
    assert_refused(all(stalled).await.map(drop), Code::Unknown, "error reading a body");
}

#[tokio::test]
async fn a_connection_ages_out_without_harming_its_calls() {
    let server = Home::new().serve(&["--max-connection-age", "300ms"]).await;
    let mut solver = server.solver();
    let open = solver.find_paths(proto::FindPathsRequest { limit: 500_000, ..flood() }).await;
    // The same channel has moved to a new connection once there are three: old, new and this scrape's.
    eventually(async || {
        drop(solver.check_words(proto::CheckWordsRequest::default()).await);
        server.metric("tilewalk_connections").await >= 3.0
    })
    .await;
    assert_eq!(all(open).await.unwrap().last().unwrap().summary.unwrap().path_count, 500_000);
}

#[tokio::test]
async fn calls_are_counted_and_logged_with_their_trace() {
    const TRACE: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let server = Home::new().serve(&[]).await;
    server.solve(json!({"letters": BOARD})).await.unwrap();
    server.solve(json!({"letters": BOARD, "board": {"name": "made-up\nname"}})).await.unwrap_err();
    for trace in [TRACE, &TRACE.replace("-01", "-00"), "made-up"] {
        http()
            .get(server.url("/v1/boards"))
            .header("traceparent", trace)
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap();
    }
    server.get("/made-up").await;
    eventually(async || server.metric("tilewalk_calls_total").await == 5.0).await;

    let (_, metrics) = server.get("/metrics").await;
    let english = format!(
        "tilewalk_dictionary_info{{name=\"english\",version=\"{}\"}} 1",
        tilewalk::Dictionary::english().version()
    );
    let kernel = format!("kernel=\"{}\"", tilewalk::Kernel::default().name());
    for line in [
        "tilewalk_calls_total{method=\"Solve\",status=\"NOT_FOUND\"} 1",
        "tilewalk_call_seconds_count{method=\"Solve\"} 2",
        &english,
        &kernel,
    ] {
        assert!(metrics.contains(line), "{line} is not in {metrics}");
    }
    assert!(!metrics.contains("made-up"));
    let traces: Vec<_> = server
        .events("call")
        .into_iter()
        .filter_map(|event| event["traceparent"].as_str().map(str::to_owned))
        .collect();
    assert_eq!(traces, [TRACE]);
}
