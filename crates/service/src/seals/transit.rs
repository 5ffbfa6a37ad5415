//! Keys that never leave Vault's Transit engine.
//!
//! A key's name follows from its tenant's, and no request can name one, so nobody reaches another tenant's key.

use std::collections::BTreeMap;

use base64_simd::STANDARD as BASE64;
use crms_base::{Problem, ProblemKind, Result};
use crms_seal::{Digest, PublicKey, Signer};
use serde_json::json;

use super::{Seals, failed_at};
use crate::Vault;

const NAME: &str = "Vault";

/// A Transit engine.
pub struct Transit {
    vault: Vault,
    mount: String,
}

/// The versions of a key that can seal, by their numbers.
pub(super) struct Versions(BTreeMap<i64, PublicKey>);

impl Seals {
    pub(super) fn transit(&self) -> Result<&Transit> {
        self.transit.as_ref().ok_or_else(|| {
            Problem::new(ProblemKind::SealKeyInvalid, "this server is not set up for keys in Vault")
                .with_hint("Ask the operator to set SEAL_TRANSIT_MOUNT")
        })
    }
}

impl Transit {
    /// `mount` is the engine's path, such as `transit`.
    pub fn new(vault: Vault, mount: &str) -> Self {
        Self { vault, mount: mount.trim_matches('/').to_owned() }
    }

    pub(super) async fn versions(&self, tenant: &str) -> Result<Versions> {
        let name = key_name(tenant);
        let key = match self.vault.call(&format!("{}/keys/{name}", self.mount), None).await {
            Err(refusal) if refusal.kind == ProblemKind::SettingsInvalid => {
                return Err(Problem::new(ProblemKind::SealKeyInvalid, format!("Vault shows no key {name}"))
                    .with_hint("Ask the operator to create it, and to allow this server to read it and sign with it"));
            }
            answer => answer?,
        };
        let versions = key["data"]["keys"].as_object().into_iter().flatten().filter_map(|(number, version)| {
            Some((number.parse().ok()?, PublicKey::from_pem(version["public_key"].as_str()?)?))
        });
        Ok(Versions(versions.collect()))
    }

    /// The version is named, since the certificate is for that one whatever Vault has rotated to since.
    pub(super) async fn sign(&self, tenant: &str, version: i64, signer: &Signer, message: &[u8]) -> Result<Vec<u8>> {
        let digest = match signer.chain().kind().digest() {
            Digest::Sha256 => "sha2-256",
            Digest::Sha384 => "sha2-384",
            Digest::Sha512 => "sha2-512",
        };
        let path = format!("{}/sign/{}/{digest}", self.mount, key_name(tenant));
        // An RSA key would pad with PSS unless it is told otherwise.
        let order = json!({
            "input": BASE64.encode_to_string(message),
            "key_version": version,
            "signature_algorithm": "pkcs1v15",
        });
        let answer = self.vault.call(&path, Some(&order)).await.map_err(failed_at(NAME))?;
        let encoded = answer["data"]["signature"].as_str().and_then(|signature| signature.rsplit(':').next());
        // A key that was deleted and made again has the same name and version.
        let signature = encoded.and_then(|encoded| BASE64.decode_to_vec(encoded).ok());
        signature.filter(|signature| signer.has_signed(message, signature)).ok_or_else(|| {
            Problem::new(ProblemKind::SealFailed, "the key in Vault is no longer the one of the seal's certificate")
                .with_hint("Have the tenant's admin rotate the seal key")
        })
    }
}

impl Versions {
    pub fn newest(&self) -> Result<&PublicKey> {
        self.0.values().next_back().ok_or_else(|| {
            Problem::new(ProblemKind::SealKeyInvalid, "the key in Vault is of a type that cannot seal")
                .with_hint("Ask the operator for one of ecdsa-p256, ecdsa-p384, rsa-2048, rsa-3072 and rsa-4096")
        })
    }

    pub fn number_of(&self, key: &PublicKey) -> Option<i64> {
        self.0.iter().find(|(_, version)| *version == key).map(|(number, _)| *number)
    }
}

/// Vault's names must end in a letter or digit, which a tenant's need not.
fn key_name(tenant: &str) -> String {
    format!("crms-{tenant}-seal")
}
