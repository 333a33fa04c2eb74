//! A key goes to the service in the operator's file, and nowhere else.

use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::PrivateKeyDer;
use tokio::net::TcpListener;

use crate::common::eventually;
use crate::replica::{Replica, Setup, UNKNOWN, YES, settings_for};
use crate::stand_in::{KEY, StandIn, reply, reply_with_header};

async fn assert_nowhere(secret: &str, server: &Replica) {
    for text in [server.log(), server.get("/v1/dictionaries").await, server.get("/metrics").await] {
        assert!(!text.contains(secret), "{text}");
    }
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (setup, elsewhere) = (Setup::new("").await, StandIn::start().await);
    let location = format!("{}/entries/dog?key={KEY}", elsewhere.origin);
    setup.service.answer(move |word| (word == "dog").then(|| reply_with_header(307, "location", &location)));
    let server = setup.start().await;
    assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);
    assert_eq!(elsewhere.total(), 0);
    eventually(async || server.log().contains("redirects are not followed")).await;
    assert_nowhere(KEY, &server).await;
}

#[tokio::test]
async fn a_key_is_in_no_log_catalog_entry_metric_or_store() {
    let setup = Setup::new("").await;
    setup.service.answer(|word| (word == "dog").then(|| reply(500).map(|_| KEY.into())));
    let hangs_up = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let rude_origin = format!("http://{}", hangs_up.local_addr().unwrap());
    tokio::spawn(async move { while hangs_up.accept().await.is_ok() {} });

    let keyed = |origin: &str| settings_for(&format!("{origin}/{{word}}?key=${{TILEWALK_SECRET_KEY}}"), "");
    let files =
        [("dicts/online.yaml", &*keyed(&setup.service.origin)), ("dicts/broken.yaml", &keyed("nonsense"))];
    let server = setup.start_with(&files, &[("TILEWALK_LOG_LEVEL", "trace")]).await;
    assert_eq!(server.check(&["cat", "dog"]).await, [YES, UNKNOWN]);
    server.write("dicts/online.yaml", &keyed(&rude_origin));
    eventually(async || server.check(&["cat"]).await == [UNKNOWN]).await;
    eventually(async || server.log().contains("error sending request")).await;

    assert!(server.get("/v1/dictionaries").await.contains("this is not a URL"));
    assert_nowhere(KEY, &server).await;
    setup.database.execute("PRAGMA wal_checkpoint(FULL)").await;
    let store = String::from_utf8_lossy(&std::fs::read(setup.database.location()).unwrap()).into_owned();
    assert!(store.contains(&setup.service.origin) && !store.contains(KEY));
}

#[tokio::test]
async fn https_sends_the_key_only_to_a_trusted_certificate() {
    let [trusted, stranger] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let key = PrivateKeyDer::Pkcs8(trusted.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "the program's own provider")]
    let tls = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let tls = tls.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let tls = tls.with_single_cert(vec![trusted.cert.der().clone()], key).unwrap();
    let setup =
        Setup { service: StandIn::start_with(Some(Arc::new(tls).into())).await, ..Setup::new("").await };

    for (authority, status, requests) in [(stranger, UNKNOWN, 0), (trusted, YES, 3)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, authority.cert.pem()).unwrap();
        let server = setup.start_with(&[], &[("SSL_CERT_FILE", file.path().to_str().unwrap())]).await;
        assert_eq!(server.check(&["cat"]).await, [status]);
        assert_eq!(setup.service.total(), requests);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/postgres"]
async fn a_database_password_is_in_no_log_or_reply() {
    let setup = Setup::on(crate::database::Database::postgres().await, "").await;
    let location = setup.database.location();
    let (credentials, address) = location.split_once('@').unwrap();
    let (user, password) = credentials.rsplit_once(':').unwrap();

    let wrong = format!("{user}:not-the-password@{address}");
    let server = setup.start_with(&[], &[("TILEWALK_STORE", &wrong), ("TILEWALK_LOG_LEVEL", "trace")]).await;
    assert_eq!(server.check(&["cat"]).await, [UNKNOWN]);
    assert!(!server.known().await.unwrap_err().contains("not-the-password"));
    eventually(async || server.log().contains("password authentication failed")).await;
    assert_nowhere("not-the-password", &server).await;

    let bare = format!("{user}@{address}");
    let server = setup.start_with(&[], &[("TILEWALK_STORE", &bare), ("PGPASSWORD", password)]).await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    assert_nowhere(password, &server).await;
}

#[tokio::test]
async fn a_service_on_loopback_is_not_asked_through_a_proxy() {
    let (setup, proxy) = (Setup::new("").await, StandIn::start().await);
    let server = setup.start_with(&[], &[("HTTP_PROXY", &proxy.origin), ("NO_PROXY", "")]).await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    assert_eq!(proxy.total(), 0);
}
