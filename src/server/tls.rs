//! TLS, and mutual TLS.

use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};

use crate::{Error, Result};

/// From the PEM of a certificate chain, its key, and perhaps the authorities that sign clients.
pub(super) fn configure(files: &[Vec<u8>]) -> Result<ServerConfig> {
    let [chain, key, client_ca @ ..] = files else {
        return Err(Error::invalid("TLS needs a certificate and a key"));
    };
    let chain = certificates(chain, "--tls-cert")?;
    // The parser's own message may quote the file.
    let key = PrivateKeyDer::from_pem_slice(key)
        .map_err(|_| Error::invalid("--tls-key holds no private key in PEM form"))?;
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = match client_ca.first() {
        None => WebPkiClientVerifier::no_client_auth(),
        Some(pem) => {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(certificates(pem, "--tls-client-ca")?);
            let verifier =
                WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider.clone()).build();
            verifier.map_err(|cause| Error::invalid(format!("--tls-client-ca cannot be used: {cause}")))?
        }
    };
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_client_cert_verifier(verifier).with_single_cert(chain, key))
        .map_err(|cause| {
            Error::invalid(format!("--tls-cert and --tls-key cannot be used together: {cause}"))
        })?;
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(config)
}

fn certificates(pem: &[u8], option: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_slice_iter(pem)
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|found| !found.is_empty());
    certificates.ok_or_else(|| Error::invalid(format!("{option} holds no certificate in PEM form")))
}
