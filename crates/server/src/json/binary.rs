//! Binary fields, which are Base64.

use std::fmt;

use base64_simd::{STANDARD, forgiving_decode_to_vec};
use bytes::Bytes;
use serde::de::{IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Binary data in an answer.
pub(crate) struct Base64<'a>(pub &'a [u8]);

impl Serialize for Base64<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode_to_string(self.0))
    }
}

/// An attachment or an asset in a request.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FileBody {
    pub name: String,
    pub data: Decoded,
    /// The content decides what a file is, whatever its sender believes.
    #[serde(rename = "contentType")]
    _content_type: Option<IgnoredAny>,
}

/// Binary data in a request, decoded straight from the body; `None` if it is not Base64. Line breaks and missing
/// padding are accepted, since common tools write them.
pub(crate) struct Decoded(pub Option<Bytes>);

impl<'de> Deserialize<'de> for Decoded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Decoder;

        impl Visitor<'_> for Decoder {
            type Value = Decoded;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a string in Base64")
            }

            fn visit_bytes<E>(self, text: &[u8]) -> Result<Decoded, E> {
                Ok(Decoded(forgiving_decode_to_vec(text).ok().map(Bytes::from)))
            }
        }

        // Asked for a string, the parser would look at each byte twice for faults that decoding finds anyway.
        deserializer.deserialize_bytes(Decoder)
    }
}
