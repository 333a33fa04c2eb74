//! TLS for a connection to PostgreSQL. Where a certificate is checked at all, so is its host.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::Socket;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::error::printable;
use crate::remote::tls;
use crate::{Error, Result};

#[derive(Clone, Default)]
pub(super) struct TlsFiles {
    /// With none, the connection is encrypted and the server is not identified.
    pub authorities: Option<Authorities>,
    /// The client's certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// Who may have signed the server's certificate.
#[derive(Clone)]
pub(super) enum Authorities {
    System,
    File(PathBuf),
}

impl TlsFiles {
    pub fn client_config(&self) -> Result<ClientConfig> {
        let builder = match &self.authorities {
            Some(Authorities::System) => tls::builder().with_root_certificates(tls::system_roots()),
            Some(Authorities::File(path)) => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(read_certificates("sslrootcert", path)?);
                tls::builder().with_root_certificates(roots)
            }
            None => {
                let verifier =
                    AnyCertificate(tls::builder().crypto_provider().signature_verification_algorithms);
                tls::builder().dangerous().with_custom_certificate_verifier(Arc::new(verifier))
            }
        };
        let mut config = match &self.identity {
            None => builder.with_no_client_auth(),
            Some((certificate, path)) => {
                let key = PrivateKeyDer::from_pem_file(path).map_err(|cause| {
                    bad_file("sslkey", path, format!("it has no unencrypted private key: {cause}"))
                })?;
                builder.with_client_auth_cert(read_certificates("sslcert", certificate)?, key).map_err(
                    |cause| bad_file("sslkey", path, format!("it cannot be used with sslcert: {cause}")),
                )?
            }
        };
        // `sslnegotiation=direct` needs it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(config)
    }
}

/// Reads the files for each new connection, so that a renewed certificate needs no restart.
impl MakeTlsConnect<Socket> for TlsFiles {
    type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;
    type TlsConnect = <MakeRustlsConnect as MakeTlsConnect<Socket>>::TlsConnect;
    type Error = Error;

    fn make_tls_connect(&mut self, host: &str) -> Result<Self::TlsConnect> {
        let mut rustls = MakeRustlsConnect::new(self.client_config()?);
        let Ok(connect) = MakeTlsConnect::<Socket>::make_tls_connect(&mut rustls, host);
        Ok(connect)
    }
}

fn bad_file(option: &str, path: &Path, cause: impl ToString) -> Error {
    Error::invalid(printable(&format!("{option} {}: {}", path.display(), cause.to_string())))
}

fn read_certificates(option: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(certificates) if certificates.is_empty() => Err(bad_file(option, path, "it has no certificate")),
        outcome => outcome.map_err(|cause| bad_file(option, path, cause)),
    }
}

/// What `prefer` and `require` mean with no root file: the server need only hold the key that it shows.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
