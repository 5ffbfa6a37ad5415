//! Random tokens, and the hashes that stand for them in the database.

use crms_base::Result;
use sha2::{Digest, Sha256};

use crate::internal_error;

/// 256 random bits, in letters that need no escaping in an address, a header or a cookie.
pub fn random_token() -> Result<String> {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(internal_error)?;
    Ok(base64_simd::URL_SAFE_NO_PAD.encode_to_string(secret))
}

/// A token holds 256 random bits, so a fast hash is enough. Comparing hashes tells nothing about a token by its time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    /// Hashes a token.
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }

    /// A value for one purpose that tells nothing about the token.
    pub(crate) fn derive(purpose: &str, token: &str) -> String {
        Self::of(&format!("{purpose} {token}")).to_base64()
    }

    pub(crate) fn to_base64(self) -> String {
        base64_simd::URL_SAFE_NO_PAD.encode_to_string(self.0)
    }
}
