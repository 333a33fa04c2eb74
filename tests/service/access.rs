//! Tokens, TLS, origins and host names.

use std::fs;
use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::pki_types::CertificateDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use serde_json::json;
use tokio_rustls::TlsConnector;
use tonic::Code;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::common::{CatalogServiceClient, Home, Server, eventually, http, proto};
use crate::{BOARD, assert_refused};

async fn status_with(server: &Server, path: &str, token: &str) -> u16 {
    http().get(server.url(path)).bearer_auth(token).send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn tokens_guard_everything_but_probes_and_the_page() {
    let home =
        Home::with(&[("tokens", "\u{feff}# ours\r\nfirst-example\r\n\r\nsecond-example\t# theirs\r\n")]);
    let server = home.serve(&["--token-file", "tokens", "--log-level", "debug"]).await;
    assert_refused(server.solve(json!({"letters": BOARD})).await, Code::Unauthenticated, "token");
    for path in ["/v1/boards", "/v1/boards/classic", "/v1/dictionaries", "/v1/solve", "/mcp"] {
        assert_eq!(status_with(&server, path, "first-exampl").await, 401, "{path}");
    }
    for path in
        ["/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", "/tilewalk.v1.SolverService/Solve"]
    {
        let call = http().post(server.url(path)).header("content-type", "application/grpc-web");
        assert_eq!(call.send().await.unwrap().headers()["grpc-status"], "16", "{path}");
    }
    assert_eq!(http().post(server.url("/mcp")).send().await.unwrap().status(), 401);
    for path in ["/", "/assets/icon.svg", "/livez", "/readyz", "/metrics", "/openapi.json"] {
        assert_eq!(server.get(path).await.0, 200, "{path}");
    }
    assert!(HealthClient::new(server.channel()).check(HealthCheckRequest::default()).await.is_ok());
    assert_eq!(status_with(&server, "/v1/boards", "second-example").await, 200);

    home.write("tokens", "third-example");
    eventually(async || status_with(&server, "/v1/boards", "third-example").await == 200).await;
    assert_eq!(status_with(&server, "/v1/boards", "second-example").await, 401);

    home.write("tokens", "fourth#example  # for the web team\n# third-example\nnot an example\n");
    eventually(async || server.metric("tilewalk_reload_failures_total").await > 0.0).await;
    assert_eq!(status_with(&server, "/v1/boards", "fourth#example").await, 200);
    assert_eq!(
        status_with(&server, "/v1/boards", "third-example").await,
        401,
        "a bad line delays no revocation"
    );
    assert!(!server.log().contains("exampl"), "{}", server.log());
}

#[tokio::test]
async fn a_token_file_that_fails_admits_nobody_until_it_is_mended() {
    let home = Home::with(&[("tokens", "example")]);
    let server = home.serve(&["--token-file", "tokens"]).await;
    let faults: [&dyn Fn(); 4] = [
        &|| fs::remove_file(home.path("tokens")).unwrap(),
        &|| home.write("tokens", "Bearer example"),
        &|| home.write("tokens", b"\xff"),
        &|| home.write("tokens", ""),
    ];
    for fault in faults {
        let failures = server.metric("tilewalk_reload_failures_total").await;
        fault();
        eventually(async || server.metric("tilewalk_reload_failures_total").await > failures).await;
        assert_eq!(status_with(&server, "/v1/boards", "example").await, 401);
        home.write("tokens", "example");
        eventually(async || status_with(&server, "/v1/boards", "example").await == 200).await;
    }
}

/// The kubelet writes a new directory, renames a link to it into place, and removes the old one.
#[cfg(unix)]
#[tokio::test]
async fn swapping_a_mounted_secret_drops_no_call() {
    use std::os::unix::fs::symlink;
    let home = Home::with(&[("0/tokens", "steady")]);
    symlink("0", home.path("..data")).unwrap();
    symlink("..data/tokens", home.path("tokens")).unwrap();
    let server = home.serve(&["--token-file", "tokens"]).await;
    for version in 1..=3 {
        home.write(&format!("{version}/tokens"), format!("steady\nnew-{version}"));
        symlink(version.to_string(), home.path("..next")).unwrap();
        fs::rename(home.path("..next"), home.path("..data")).unwrap();
        fs::remove_dir_all(home.path((version - 1).to_string())).unwrap();
        eventually(async || {
            assert_eq!(status_with(&server, "/v1/boards", "steady").await, 200);
            status_with(&server, "/v1/boards", &format!("new-{version}")).await == 200
        })
        .await;
    }
    assert_eq!(server.metric("tilewalk_reload_failures_total").await, 0.0);
}

struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    fn new() -> Self {
        let mut parameters = CertificateParams::default();
        parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        parameters.distinguished_name.push(rcgen::DnType::OrganizationName, "authority");
        Self(CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap())
    }

    /// A certificate and its key, as PEM.
    fn issue(&self) -> (String, String) {
        let key = KeyPair::generate().unwrap();
        (
            CertificateParams::new(["localhost".to_owned()]).unwrap().signed_by(&key, &self.0).unwrap().pem(),
            key.serialize_pem(),
        )
    }

    fn install(&self, home: &Home) {
        let (certificate, key) = self.issue();
        [("cert", certificate), ("key", key), ("ca", self.0.pem())]
            .into_iter()
            .for_each(|(name, pem)| home.write(name, pem));
    }
}

async fn can_call(server: &Server, trusted: &Authority, vouching: Option<&Authority>) -> bool {
    let tls = ClientTlsConfig::new()
        .domain_name("localhost")
        .ca_certificate(Certificate::from_pem(trusted.0.pem()));
    let tls = vouching
        .map(Authority::issue)
        .into_iter()
        .fold(tls, |tls, (certificate, key)| tls.identity(Identity::from_pem(certificate, key)));
    let channel = Endpoint::from_shared(format!("https://{}", server.address))
        .unwrap()
        .tls_config(tls)
        .unwrap()
        .connect_lazy();
    CatalogServiceClient::new(channel).list_boards(proto::ListBoardsRequest {}).await.is_ok()
}

#[tokio::test]
async fn mutual_tls_rotates_without_a_restart() {
    let (home, old, new) = (Home::new(), Authority::new(), Authority::new());
    old.install(&home);
    let server = home
        .serve(&[
            "--tls-cert",
            "cert",
            "--tls-key",
            "key",
            "--tls-client-ca",
            "ca",
            "--probe-listen",
            "127.0.0.1:0",
        ])
        .await;
    assert!(can_call(&server, &old, Some(&old)).await);
    assert!(!can_call(&server, &old, None).await && !can_call(&server, &old, Some(&new)).await);
    let plain = http().get(server.url("/livez")).send().await.unwrap_err();
    assert!(plain.is_request() && !plain.is_connect() && !plain.is_timeout(), "{plain:?}");
    let probes = server.events("probes are open")[0]["address"].as_str().unwrap().to_owned();
    for (path, status) in [("/readyz", 200), ("/v1/boards", 404), ("/", 404)] {
        assert_eq!(http().get(format!("http://{probes}{path}")).send().await.unwrap().status(), status);
    }
    let from_page = http().get(format!("http://{probes}/metrics")).header("origin", "http://other.example");
    assert_eq!(from_page.header("host", "other.example").send().await.unwrap().status(), 403);

    home.write("cert", new.issue().0);
    eventually(async || server.log().contains("cannot be used together")).await;
    assert!(can_call(&server, &old, Some(&old)).await);
    home.write("ca", new.0.pem());
    eventually(async || can_call(&server, &old, Some(&new)).await).await;
    assert!(!can_call(&server, &old, Some(&old)).await, "a bad certificate delays no revocation");
    new.install(&home);
    eventually(async || can_call(&server, &new, Some(&new)).await).await;

    fs::remove_file(home.path("ca")).unwrap();
    eventually(async || !can_call(&server, &new, Some(&new)).await).await;
    assert!(!can_call(&server, &new, None).await);
}

#[tokio::test]
async fn other_origins_are_shut_out_unless_named() {
    let server = Home::new().serve(&["--allow-origin", "https://game.example/"]).await;
    for (origin, status, is_allowed) in [
        ("https://game.example", 200, true),
        ("https://other.example", 403, false),
        (&server.url(""), 200, false),
    ] {
        let response =
            http().post(server.url("/v1/check-words")).header("origin", origin).send().await.unwrap();
        assert_eq!(
            (response.status().as_u16(), response.headers().contains_key("access-control-allow-origin")),
            (status, is_allowed),
            "{origin}"
        );
    }
    let closed = Home::new().serve(&[]).await;
    assert_eq!(
        http()
            .post(closed.url("/mcp"))
            .header("origin", "https://game.example")
            .send()
            .await
            .unwrap()
            .status(),
        403
    );
}

/// The status of a request to `server` under another name.
async fn status_under(server: &Server, host: &str, route: &str, headers: &[(&str, &str)]) -> u16 {
    let (method, path) = route.split_once(' ').unwrap();
    let call = http().request(method.parse().unwrap(), server.url(path)).header("host", host);
    let call = headers.iter().fold(call, |call, &(name, value)| call.header(name, value));
    call.send().await.unwrap().status().as_u16()
}

const CALL: &str = "POST /v1/check-words";
const SAME_ORIGIN: (&str, &str) = ("origin", "http://other.example");

#[tokio::test]
async fn by_default_a_browser_is_answered_only_under_localhost_or_an_address() {
    let server = Home::new().serve(&[]).await;
    for (host, expected) in
        [("LocalHost:1", 200), ("192.0.2.1", 200), ("[2001:db8::1]:1", 200), ("127.0.0.1.example", 403)]
    {
        let origin = format!("http://{host}");
        assert_eq!(status_under(&server, host, CALL, &[("origin", &origin)]).await, expected, "{host}");
    }
    let status = async |route, headers: &[_]| status_under(&server, "other.example", route, headers).await;
    let agent = ("user-agent", "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko)");
    for route in ["GET /v1/boards", "GET /metrics", "GET /openapi.json", "GET /"] {
        for header in [SAME_ORIGIN, ("referer", "http://other.example/"), ("sec-fetch-site", "none"), agent] {
            assert_eq!(status(route, &[header]).await, 403, "{route} with {header:?}");
        }
        assert_eq!(status(route, &[]).await, 200, "a program may use any name");
    }
    assert_eq!(status("POST /mcp", &[]).await, 403);
    for path in ["/tilewalk.v1.SolverService/Solve", "/grpc.health.v1.Health/Check"] {
        let call = http().post(server.url(path)).header("content-type", "application/grpc-web");
        let call = call.header("host", "other.example").header("origin", "http://other.example");
        assert_eq!(call.send().await.unwrap().headers()["grpc-status"], "7", "{path}");
    }
}

#[tokio::test]
async fn other_host_names_can_be_allowed() {
    let server = Home::new().serve(&["--allow-host", "Games.example,admin.example:8443"]).await;
    let hosts = [
        ("games.example:50051", 200),
        ("admin.example:8443", 200),
        ("localhost:1", 200),
        ("admin.example", 403),
        ("games.example.other.example", 403),
    ];
    for (host, expected) in hosts {
        let origin = format!("http://{host}");
        assert_eq!(status_under(&server, host, CALL, &[("origin", &origin)]).await, expected, "{host}");
    }
}

#[tokio::test]
async fn a_token_admits_any_host_name() {
    let home = Home::with(&[("tokens", "example")]);
    let server = home.serve(&["--token-file", "tokens", "--allow-origin", "https://game.example"]).await;
    let token = ("authorization", "Bearer example");
    let preflight = [("origin", "https://game.example"), ("access-control-request-method", "POST")];
    let cases: [(_, &[_], _); 7] = [
        // The page must load, and be told to ask for a token.
        ("GET /", &[SAME_ORIGIN], 200),
        (CALL, &[SAME_ORIGIN], 401),
        (CALL, &[SAME_ORIGIN, token], 200),
        ("OPTIONS /v1/check-words", &preflight, 200),
        ("GET /metrics", &[SAME_ORIGIN], 403),
        ("GET /metrics", &[SAME_ORIGIN, token], 200),
        // MCP's own answer to a GET.
        ("GET /mcp", &[token], 405),
    ];
    for (route, headers, expected) in cases {
        assert_eq!(status_under(&server, "other.example", route, headers).await, expected, "{route}");
    }
}

#[tokio::test]
async fn a_health_watch_ends_at_its_deadline_and_replies_name_gzip() {
    let server = Home::new().serve(&[]).await;
    let call = |path: &str| {
        http()
            .post(server.url(path))
            .header("content-type", "application/grpc-web")
            .header("grpc-encoding", "gzip")
            .body(vec![0; 5])
    };
    let listing = call("/tilewalk.v1.CatalogService/ListBoards").send().await.unwrap();
    assert_eq!(listing.headers()["grpc-accept-encoding"], "gzip,identity");
    let watch = call("/grpc.health.v1.Health/Watch").header("grpc-timeout", "50m").send().await.unwrap();
    assert_eq!(watch.headers()["grpc-accept-encoding"], "gzip,identity");
    assert!(watch.text().await.unwrap().contains("grpc-status:4"));
}

/// The certificate without its version, which makes it version 1, and its key.
fn version_1(authority: &Authority) -> (CertificateDer<'static>, KeyPair) {
    let key = KeyPair::generate().unwrap();
    let mut der = CertificateParams::default().signed_by(&key, &authority.0).unwrap().der().to_vec();
    // The version is first in the inner of two sequences. It makes way for a longer serial number.
    let at = der.windows(6).position(|bytes| bytes == [0xa0, 3, 2, 1, 2, 2]).unwrap();
    let serial_length = der[at + 6] + 5;
    der[at..at + 7].copy_from_slice(&[2, serial_length, 1, 1, 1, 1, 1]);
    (der.into(), key)
}

#[tokio::test]
async fn a_version_1_certificate_is_named_as_the_fault() {
    let (home, authority) = (Home::new(), Authority::new());
    authority.install(&home);
    let server = home.serve(&["--tls-cert", "cert", "--tls-key", "key", "--tls-client-ca", "ca"]).await;
    let (certificate, key) = version_1(&authority);

    #[allow(deprecated, reason = "the program's own provider")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let signer = provider.key_provider.load_private_key(key.serialize_der().try_into().unwrap()).unwrap();
    let mut roots = rustls::RootCertStore::empty();
    roots.add(authority.0.der().clone()).unwrap();
    let client = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_client_cert_resolver(Arc::new(SingleCertAndKey::from(CertifiedKey::new(
            vec![certificate.clone()],
            signer,
        ))));
    let socket = tokio::net::TcpStream::connect(&server.address).await.unwrap();
    let _open = TlsConnector::from(Arc::new(client)).connect("localhost".try_into().unwrap(), socket).await;
    eventually(async || !server.events("a client's certificate was refused").is_empty()).await;
    assert!(server.log().contains("version 1"), "{}", server.log());

    home.write("old-cert", pem::encode(&pem::Pem::new("CERTIFICATE", certificate.to_vec())));
    home.write("old-key", key.serialize_pem());
    let output =
        home.command().args(["serve", "--tls-cert", "old-cert", "--tls-key", "old-key"]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("--tls-cert cannot be used: it is an X.509 version 1"), "{said}");
}
