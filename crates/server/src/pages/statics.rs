//! The files that the pages load, built into the binary. `studio/build.mjs` makes them.

use std::hash::{DefaultHasher, Hasher};
use std::sync::OnceLock;

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::IntoResponse;

use crate::access::Anyone;
use crate::extract::{Segments, no_route};
use crate::problem::Reply;
use crate::response::respond;
use crate::routes::Shared;

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A worker follows the policy that comes with its script, not its page's.
const POLICY: &str = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

/// The studio shows a tenant's HTML in this empty page, where it has its styles and pictures and can do nothing.
const FRAME: &str = "frame.html";
const FRAME_POLICY: &str = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline' data:; \
    img-src data:; font-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

struct File {
    name: &'static str,
    media_type: &'static str,
    content: &'static [u8],
    tag: OnceLock<String>,
}

impl File {
    const fn new(name: &'static str, media_type: &'static str, content: &'static [u8]) -> Self {
        Self { name, media_type, content, tag: OnceLock::new() }
    }

    fn tag(&self) -> &str {
        self.tag.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            hasher.write(self.content);
            format!("\"{:x}\"", hasher.finish())
        })
    }
}

macro_rules! bundled {
    ($name:literal, $media_type:expr) => {
        File::new($name, $media_type, include_bytes!(concat!("../../studio/dist/", $name)))
    };
}

static FILES: [File; 9] = [
    File::new(FRAME, "text/html; charset=utf-8", b"<!doctype html><title>Document</title>"),
    bundled!("crms.css", "text/css; charset=utf-8"),
    bundled!("studio.js", SCRIPT),
    bundled!("pdf.worker.js", SCRIPT),
    bundled!("jbig2_nowasm_fallback.js", SCRIPT),
    bundled!("openjpeg_nowasm_fallback.js", SCRIPT),
    bundled!("inter-latin-wght-normal.woff2", "font/woff2"),
    bundled!("jetbrains-mono-latin-wght-normal.woff2", "font/woff2"),
    bundled!("licenses.txt", "text/plain; charset=utf-8"),
];

/// Browsers keep a file, but ask each time whether it is still the same, so an upgrade takes effect at once.
pub(super) async fn file(_: Shared, _: Anyone, Segments(name): Segments<String>, headers: HeaderMap) -> Reply {
    let file = FILES.iter().find(|file| file.name == name).ok_or_else(no_route)?;
    // A proxy that compresses puts `W/` before the tag.
    let is_known = headers.get(IF_NONE_MATCH).is_some_and(|known| known.as_bytes().ends_with(file.tag().as_bytes()));
    let mut response = if is_known {
        StatusCode::NOT_MODIFIED.into_response()
    } else {
        respond(StatusCode::OK, file.media_type, file.content.into())
    };
    let policy = if name == FRAME { FRAME_POLICY } else { POLICY };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    Ok(([(ETAG, file.tag())], response).into_response())
}
