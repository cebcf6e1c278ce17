//! Certificates: the hub's own authority, the one that it serves, and whom clients trust.

mod trust;

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use aws_lc_rs::digest::{SHA256, digest};
use rustls::{
    crypto::CryptoProvider,
    pki_types::{CertificateDer, pem::PemObject},
    server::ParsedCertificate,
};
pub use trust::{Trust, WRONG_PIN};

fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::aws_lc_rs::default_provider())
}

/// The pin that an invite carries. It names the key, so it outlasts renewals.
pub fn pin_of(certificate: &CertificateDer) -> Result<String, rustls::Error> {
    let key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
    Ok(digest(&SHA256, &key).as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Returns at least one.
fn read_certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let certificates: Vec<_> = CertificateDer::pem_file_iter(file)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the PEM certificates in {}", file.display()))?;
    ensure!(!certificates.is_empty(), "{} holds no PEM certificate (`BEGIN CERTIFICATE`)", file.display());
    Ok(certificates)
}
