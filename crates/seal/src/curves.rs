//! ECDSA on the curves, and with the digests, that authorities use and ring lacks. It only verifies.

use ecdsa::signature::Error;
use ecdsa::signature::hazmat::PrehashVerifier;
use rustls_pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id};

use crate::Digest::{self, Sha256, Sha384, Sha512};

/// `id-ecPublicKey` with `brainpoolP256r1` and with `brainpoolP384r1` (RFC 5639, 4.1).
const BRAINPOOL_256_KEY: &[u8] = b"\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\x06\x09\x2b\x24\x03\x03\x02\x08\x01\x01\x07";
const BRAINPOOL_384_KEY: &[u8] = b"\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\x06\x09\x2b\x24\x03\x03\x02\x08\x01\x01\x0b";

type Verify = fn(point: &[u8], hash: &[u8], signature: &[u8]) -> Result<(), Error>;

#[derive(Debug)]
struct Curve {
    key_algorithm: AlgorithmIdentifier,
    verify: Verify,
}

macro_rules! curve {
    ($curve:ty, $key_algorithm:expr) => {
        Curve {
            key_algorithm: $key_algorithm,
            verify: |point, hash, signature| {
                let key = ecdsa::VerifyingKey::<$curve>::from_sec1_bytes(point)?;
                key.verify_prehash(hash, &ecdsa::Signature::<$curve>::from_der(signature)?)
            },
        }
    };
}

const P384: Curve = curve!(p384::NistP384, alg_id::ECDSA_P384);
const P521: Curve = curve!(p521::NistP521, alg_id::ECDSA_P521);
const BRAINPOOL_256: Curve = curve!(bp256::BrainpoolP256r1, AlgorithmIdentifier::from_slice(BRAINPOOL_256_KEY));
const BRAINPOOL_384: Curve = curve!(bp384::BrainpoolP384r1, AlgorithmIdentifier::from_slice(BRAINPOOL_384_KEY));

/// A curve with a digest.
#[derive(Debug)]
pub struct Ecdsa(Curve, Digest);

pub const P384_SHA512: Ecdsa = Ecdsa(P384, Sha512);

pub static ALL: [Ecdsa; 10] = [
    P384_SHA512,
    Ecdsa(P521, Sha256),
    Ecdsa(P521, Sha384),
    Ecdsa(P521, Sha512),
    Ecdsa(BRAINPOOL_256, Sha256),
    Ecdsa(BRAINPOOL_256, Sha384),
    Ecdsa(BRAINPOOL_256, Sha512),
    Ecdsa(BRAINPOOL_384, Sha256),
    Ecdsa(BRAINPOOL_384, Sha384),
    Ecdsa(BRAINPOOL_384, Sha512),
];

impl SignatureVerificationAlgorithm for Ecdsa {
    fn verify_signature(&self, point: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        let Self(curve, digest) = self;
        (curve.verify)(point, digest.of(&[message]).as_ref(), signature).map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.0.key_algorithm
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        match self.1 {
            Sha256 => alg_id::ECDSA_SHA256,
            Sha384 => alg_id::ECDSA_SHA384,
            Sha512 => alg_id::ECDSA_SHA512,
        }
    }
}
