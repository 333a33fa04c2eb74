//! TLS, and mutual TLS.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::danger::ClientCertVerifier;
use rustls::server::{
    ParsedCertificate, ResolvesServerCert, ResolvesServerCertUsingSni, WebPkiClientVerifier,
};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{RootCertStore, ServerConfig};

use super::secrets::{Content, Reloading};
use crate::{Error, Result};

/// `paths` are the certificate chain, its key, and perhaps the authorities that sign clients.
pub(crate) fn load(paths: Vec<PathBuf>) -> Result<Reloading<ServerConfig>> {
    Reloading::load(paths, configure)
}

/// Why a client's certificate was refused, if that is why a handshake failed.
pub(super) fn certificate_fault(failure: &(dyn std::error::Error + 'static)) -> Option<String> {
    match failure.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref()? {
        fault @ rustls::Error::InvalidCertificate(_) => Some(explain(fault)),
        _ => None,
    }
}

fn explain(fault: &rustls::Error) -> String {
    // rustls passes this error of webpki's on with no type of its own.
    if !format!("{fault:?}").contains("UnsupportedCertVersion") {
        return fault.to_string();
    }
    "it is an X.509 version 1 certificate, and only version 3 is supported; issue it with an extension, as \
     `openssl x509 -req -extfile FILE` does where FILE holds subjectAltName=DNS:NAME"
        .to_owned()
}

/// A certificate that fails leaves the last good one. Authorities that fail admit no client.
fn configure(files: &[Content], last: Option<&ServerConfig>) -> (ServerConfig, Option<Error>) {
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    // With no certificate to offer, every handshake fails.
    let closed: Arc<dyn ResolvesServerCert> = Arc::new(ResolvesServerCertUsingSni::new());
    let (identity, verifier, fault) = match client_verifier(files.get(2), &provider) {
        Err(fault) => (closed, WebPkiClientVerifier::no_client_auth(), Some(fault)),
        Ok(verifier) => match identity(&files[0], &files[1], &provider) {
            Ok(identity) => (identity, verifier, None),
            Err(fault) => (last.map_or(closed, |last| last.cert_resolver.clone()), verifier, Some(fault)),
        },
    };
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_client_cert_verifier(verifier)
        .with_cert_resolver(identity);
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    (config, fault)
}

fn identity(
    chain: &Content,
    key: &Content,
    provider: &CryptoProvider,
) -> Result<Arc<dyn ResolvesServerCert>> {
    let chain = certificates(&chain.clone()?, "--tls-cert")?;
    ParsedCertificate::try_from(&chain[0])
        .map_err(|fault| Error::invalid(format!("--tls-cert cannot be used: {}", explain(&fault))))?;
    // The parser's own message may quote the file.
    let key = PrivateKeyDer::from_pem_slice(&key.clone()?)
        .map_err(|_| Error::invalid("--tls-key holds no private key in PEM form"))?;
    let pair = CertifiedKey::from_der(chain, key, provider).map_err(|cause| {
        Error::invalid(format!("--tls-cert and --tls-key cannot be used together: {cause}"))
    })?;
    Ok(Arc::new(SingleCertAndKey::from(pair)))
}

fn client_verifier(
    authorities: Option<&Content>,
    provider: &Arc<CryptoProvider>,
) -> Result<Arc<dyn ClientCertVerifier>> {
    let Some(pem) = authorities else { return Ok(WebPkiClientVerifier::no_client_auth()) };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates(&pem.clone()?, "--tls-client-ca")?);
    WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider.clone())
        .build()
        .map_err(|cause| Error::invalid(format!("--tls-client-ca cannot be used: {cause}")))
}

fn certificates(pem: &[u8], option: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_slice_iter(pem)
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|found| !found.is_empty());
    certificates.ok_or_else(|| Error::invalid(format!("{option} holds no certificate in PEM form")))
}
