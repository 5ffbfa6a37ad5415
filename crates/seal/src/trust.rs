//! Whether a signer is one of those whom the verifier trusts, or was certified by one (RFC 5280, 6).

use std::time::SystemTime;

use crms_base::Result;
use rustls_pki_types::{CertificateDer, SignatureVerificationAlgorithm, UnixTime};
use serde::{Deserialize, Serialize};
use webpki::{EndEntityCert, ExtendedKeyUsageValidator, KeyPurposeIdIter};

use crate::cms::SignedData;
use crate::{Certificate, curves};

/// Whose seals and time stamps count. Revocation is not looked up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trust {
    /// The fingerprints of signers' certificates.
    signers: Vec<String>,
    /// The certificates of authorities, as DER.
    authorities: Vec<Vec<u8>>,
}

impl Trust {
    /// Only the certificates with these fingerprints, and none that they or their issuers have certified.
    pub fn of_signers(fingerprints: Vec<String>) -> Self {
        Self { signers: fingerprints, authorities: Vec::new() }
    }

    /// Also trusts the certificates in a file, and all that the authorities among them have certified.
    pub fn with(mut self, file: &[u8]) -> Result<Self> {
        for certificate in Certificate::read_all(file)? {
            self.signers.push(certificate.facts.fingerprint);
            // The path builder takes any anchor for an authority, which would let a seal key certify others.
            if certificate.is_authority {
                self.authorities.push(certificate.der);
            }
        }
        Ok(self)
    }

    /// An error says why the signer is not trusted, as the rest of a sentence about it.
    pub(crate) fn covers(&self, data: &SignedData<'_>, time: SystemTime) -> Result<(), String> {
        if self.signers.contains(&data.signer.facts.fingerprint) {
            return Ok(());
        }
        self.find_path(data, time).map_err(|error| match error {
            _ if self.authorities.is_empty() || error == webpki::Error::UnknownIssuer => "is not trusted".to_owned(),
            // The name alone, since its particulars are lists of bytes.
            _ => format!(
                "is not trusted: its chain fails with {}, so only its own certificate can vouch for it",
                format!("{error:?}").split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default()
            ),
        })
    }

    fn find_path(&self, data: &SignedData<'_>, time: SystemTime) -> Result<(), webpki::Error> {
        let authorities: Vec<CertificateDer<'_>> = self.authorities.iter().map(|der| der.as_slice().into()).collect();
        let anchors: Vec<_> = authorities.iter().filter_map(|der| webpki::anchor_from_trusted_cert(der).ok()).collect();
        let issuers: Vec<CertificateDer<'_>> = data.others.iter().map(|other| other.der().into()).collect();
        let time = UnixTime::since_unix_epoch(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default());
        let more = curves::ALL.iter().map(|algorithm| algorithm as &dyn SignatureVerificationAlgorithm);
        let algorithms = Vec::from_iter(webpki::ALL_VERIFICATION_ALGS.iter().copied().chain(more));
        let signer = data.signer.der().into();
        let signer = EndEntityCert::try_from(&signer)?;
        signer.verify_for_usage(&algorithms, &anchors, &issuers, time, AnyPurpose, None, None).map(drop)
    }
}

/// Issuers of seal certificates agree on no extended key usage.
struct AnyPurpose;

impl ExtendedKeyUsageValidator for AnyPurpose {
    fn validate(&self, _: KeyPurposeIdIter<'_, '_>) -> Result<(), webpki::Error> {
        Ok(())
    }
}
