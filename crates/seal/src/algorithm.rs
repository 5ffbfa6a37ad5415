//! Digests and public keys, and checking a signature with them.

use std::fmt;

use ring::signature::{self, UnparsedPublicKey, VerificationAlgorithm};
use rustls_pki_types::SignatureVerificationAlgorithm;

use crate::der::{self, BIT_STRING, INTEGER, NULL, OID, Reader, SEQUENCE};
use crate::{curves, oid};

/// A hash function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Digest {
    Sha256,
    Sha384,
    Sha512,
}

impl Digest {
    pub(crate) fn identified_by(identifier: &[u8]) -> Option<Self> {
        [Self::Sha256, Self::Sha384, Self::Sha512].into_iter().find(|digest| digest.identifier() == identifier)
    }

    fn identifier(self) -> &'static [u8] {
        match self {
            Self::Sha256 => oid::SHA256,
            Self::Sha384 => oid::SHA384,
            Self::Sha512 => oid::SHA512,
        }
    }

    /// Its `AlgorithmIdentifier`.
    pub(crate) fn to_der(self) -> Vec<u8> {
        der::sequence(&[&der::oid(self.identifier())])
    }

    pub(crate) fn start(self) -> ring::digest::Context {
        ring::digest::Context::new(match self {
            Self::Sha256 => &ring::digest::SHA256,
            Self::Sha384 => &ring::digest::SHA384,
            Self::Sha512 => &ring::digest::SHA512,
        })
    }

    pub(crate) fn of(self, parts: &[&[u8]]) -> ring::digest::Digest {
        let mut state = self.start();
        parts.iter().for_each(|part| state.update(part));
        state.finish()
    }
}

/// The kinds of key that can seal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// ECDSA on NIST P-256.
    P256,
    /// ECDSA on NIST P-384.
    P384,
    /// RSA, with the length of its modulus in bytes.
    Rsa(usize),
}

impl KeyKind {
    /// The hash function of its seals.
    pub fn digest(self) -> Digest {
        if self == Self::P384 { Digest::Sha384 } else { Digest::Sha256 }
    }

    /// The `AlgorithmIdentifier` of its seals.
    pub(crate) fn signature_algorithm(self) -> Vec<u8> {
        match self {
            Self::P256 => der::sequence(&[&der::oid(oid::ECDSA_WITH_SHA256)]),
            Self::P384 => der::sequence(&[&der::oid(oid::ECDSA_WITH_SHA384)]),
            Self::Rsa(_) => der::sequence(&[&der::oid(oid::RSA_WITH_SHA256), &[NULL, 0]]),
        }
    }

    /// An ECDSA signature is a sequence of two integers, each of which may need a leading zero.
    pub(crate) fn longest_signature(self) -> usize {
        match self {
            Self::P256 => 2 + 2 * (3 + 32),
            Self::P384 => 2 + 2 * (3 + 48),
            Self::Rsa(modulus) => modulus,
        }
    }
}

impl fmt::Display for KeyKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::P256 => formatter.write_str("ECDSA P-256"),
            Self::P384 => formatter.write_str("ECDSA P-384"),
            Self::Rsa(modulus) => write!(formatter, "RSA {}", 8 * modulus),
        }
    }
}

/// The public half of a key of a known kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicKey {
    pub(crate) kind: KeyKind,
    /// The whole `SubjectPublicKeyInfo`.
    pub(crate) der: Vec<u8>,
    /// The point or the `RSAPublicKey` in it.
    pub(crate) bits: Vec<u8>,
}

pub(crate) const SUPPORTED_KEYS: &str = "Use an ECDSA key on P-256 or P-384, or an RSA key of 2048, 3072 or 4096 bits";

impl PublicKey {
    /// Reads a `PUBLIC KEY` block.
    pub fn from_pem(text: &str) -> Option<Self> {
        Self::from_der(pem::parse(text).ok()?.contents())
    }

    pub(crate) fn from_der(der: &[u8]) -> Option<Self> {
        let mut info = Reader(der).enter(SEQUENCE)?;
        let (algorithm, mut parameters) = info.algorithm()?;
        let bits = info.take(BIT_STRING)?.strip_prefix(&[0])?;
        let kind = match (algorithm, parameters.take(OID)) {
            (oid::EC_PUBLIC_KEY, Some(oid::P256)) => KeyKind::P256,
            (oid::EC_PUBLIC_KEY, Some(oid::P384)) => KeyKind::P384,
            (oid::RSA, _) => {
                let modulus = Reader(bits).enter(SEQUENCE)?.take(INTEGER)?;
                KeyKind::Rsa(modulus.strip_prefix(&[0]).unwrap_or(modulus).len())
            }
            _ => return None,
        };
        Some(Self { kind, der: der.to_vec(), bits: bits.to_vec() })
    }

    /// Whether it made a signature. `None` if the algorithm is not known, or is not one for this key and digest.
    pub(crate) fn verifies(&self, algorithm: &[u8], digest: Digest, message: &[u8], signature: &[u8]) -> Option<bool> {
        use Digest::{Sha256, Sha384, Sha512};
        use KeyKind::{P256, P384, Rsa};

        let verifier: &dyn VerificationAlgorithm = match (self.kind, algorithm, digest) {
            (P256, oid::ECDSA_WITH_SHA256, Sha256) => &signature::ECDSA_P256_SHA256_ASN1,
            (P256, oid::ECDSA_WITH_SHA384, Sha384) => &signature::ECDSA_P256_SHA384_ASN1,
            (P384, oid::ECDSA_WITH_SHA256, Sha256) => &signature::ECDSA_P384_SHA256_ASN1,
            (P384, oid::ECDSA_WITH_SHA384, Sha384) => &signature::ECDSA_P384_SHA384_ASN1,
            (P384, oid::ECDSA_WITH_SHA512, Sha512) => {
                return Some(curves::P384_SHA512.verify_signature(&self.bits, message, signature).is_ok());
            }
            (Rsa(_), oid::RSA | oid::RSA_WITH_SHA256, Sha256) => &signature::RSA_PKCS1_2048_8192_SHA256,
            (Rsa(_), oid::RSA | oid::RSA_WITH_SHA384, Sha384) => &signature::RSA_PKCS1_2048_8192_SHA384,
            (Rsa(_), oid::RSA | oid::RSA_WITH_SHA512, Sha512) => &signature::RSA_PKCS1_2048_8192_SHA512,
            (Rsa(_), oid::RSA_PSS, Sha256) => &signature::RSA_PSS_2048_8192_SHA256,
            (Rsa(_), oid::RSA_PSS, Sha384) => &signature::RSA_PSS_2048_8192_SHA384,
            (Rsa(_), oid::RSA_PSS, Sha512) => &signature::RSA_PSS_2048_8192_SHA512,
            _ => return None,
        };
        Some(UnparsedPublicKey::new(verifier, &self.bits).verify(message, signature).is_ok())
    }
}
