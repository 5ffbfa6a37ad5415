//! From a setting's text to its value.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use crms_service::Role;
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;
use url::Url;

/// Far above any real need, and low enough that no sum of settings overflows.
const MAX_BYTES: u64 = 1 << 40;
const MAX_COUNT: usize = 1_000_000;
const MAX_THREADS: usize = 4096;
const MAX_DURATION: Duration = Duration::from_secs(7 * 24 * 3600);
const MAX_RETENTION: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

const SECONDS_A_DAY: f64 = 86_400.0;
const MIN_TOKEN_LENGTH: usize = 16;

/// What a reader would have accepted.
pub type Expected = &'static str;

pub fn address(text: &str) -> Result<SocketAddr, Expected> {
    text.to_socket_addrs().ok().and_then(|mut all| all.next()).ok_or("a host and a port, such as 127.0.0.1:8080")
}

pub fn path(text: &str) -> Result<PathBuf, Expected> {
    // Between double quotes, D:\new has a line break in it.
    line(text).map(Into::into).map_err(|_| "the path of a folder; in TOML, put one with backslashes in single quotes")
}

pub fn database_url(text: &str) -> Result<Option<String>, Expected> {
    let supported = ["sqlite:", "postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme));
    supported.then(|| Some(text.to_owned())).ok_or("a SQLite or PostgreSQL address, such as postgres://crms@db/crms")
}

/// The bucket's name, and what its keys start with.
pub fn bucket(text: &str) -> Result<Option<(String, String)>, Expected> {
    let is_plain = |part: &&str| {
        !part.starts_with('.') && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let parts: Vec<_> =
        text.strip_prefix("s3://").unwrap_or_default().split('/').filter(|part| !part.is_empty()).collect();
    let (name, prefix) = (parts.split_first().filter(|_| parts.iter().all(is_plain)))
        .ok_or("a bucket and a prefix of letters, digits, -, _ and ., such as s3://documents/crms")?;
    Ok(Some(((*name).to_owned(), prefix.iter().flat_map(|part| [part, "/"]).collect())))
}

pub fn token(text: &str) -> Result<Option<String>, Expected> {
    let strong = text.len() >= MIN_TOKEN_LENGTH && text.bytes().all(|byte| byte.is_ascii_graphic());
    strong.then(|| Some(text.to_owned())).ok_or("at least 16 characters of printable ASCII, without spaces")
}

pub fn level(text: &str) -> Result<LevelFilter, Expected> {
    text.parse().map_err(|_| "off, error, warn, info, debug or trace")
}

pub fn threads(text: &str) -> Result<Option<NonZeroUsize>, Expected> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.map(Some).ok_or("a whole number from 1 to 4096")
}

pub fn count(text: &str) -> Result<usize, Expected> {
    text.parse().ok().filter(|&count| count <= MAX_COUNT).ok_or("a whole number from 0 to 1000000")
}

pub fn count_limit(text: &str) -> Result<usize, Expected> {
    count(text).ok().filter(|&count| count > 0).ok_or("a whole number from 1 to 1000000")
}

pub fn file_count(text: &str) -> Result<usize, Expected> {
    count(text).ok().filter(|&count| count <= crms_server::MAX_FILES).ok_or("a whole number from 0 to 10000")
}

pub fn size(text: &str) -> Result<usize, Expected> {
    // 500.000 is not meant as 500 bytes.
    let is_fraction = text.contains('.') && !text.ends_with(char::is_alphabetic);
    let bytes = text.parse::<ByteSize>().ok().filter(|size| size.0 <= MAX_BYTES && !is_fraction);
    bytes.and_then(|size| size.0.try_into().ok()).ok_or("a size up to 1TiB, such as 1048576 or 50MiB")
}

pub fn size_limit(text: &str) -> Result<usize, Expected> {
    size(text).ok().filter(|&bytes| bytes > 0).ok_or("a size from 1 byte to 1TiB, such as 1048576 or 50MiB")
}

pub fn duration(text: &str) -> Result<Duration, Expected> {
    any_duration(text)
        .filter(|&duration| duration <= MAX_DURATION)
        .ok_or("a time up to 7 days, such as 30, 30s or 500ms")
}

pub fn time_limit(text: &str) -> Result<Duration, Expected> {
    duration(text).ok().filter(|limit| !limit.is_zero()).ok_or("a time above 0 and up to 7 days, such as 30s or 500ms")
}

pub fn retention(text: &str) -> Result<Duration, Expected> {
    // Whoever writes 30 or 6m may mean days or months, and would lose the records at once.
    let is_unclear = text.ends_with('m') || text.parse().is_ok_and(|seconds: f64| seconds < SECONDS_A_DAY);
    let period = any_duration(text).filter(|period| (Duration::from_secs(1)..=MAX_RETENTION).contains(period));
    period
        .filter(|_| !is_unclear)
        .ok_or("a time from 1 second to 100 years with a clear unit, such as 30min, 12h or 30d")
}

pub fn record_count(text: &str) -> Result<usize, Expected> {
    text.parse().ok().filter(|count| (1..=1_000_000_000).contains(count)).ok_or("a whole number from 1 to 1000000000")
}

pub fn line(text: &str) -> Result<String, Expected> {
    if text.is_empty() || text.contains(char::is_control) { Err("one line of text") } else { Ok(text.to_owned()) }
}

pub fn some_line(text: &str) -> Result<Option<String>, Expected> {
    line(text).map(Some)
}

pub fn cookie_name(text: &str) -> Result<String, Expected> {
    let is_name = |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    line(text).ok().filter(is_name).ok_or("a cookie's name, of letters, digits, -, _ and .")
}

/// It may not hold credentials, so that messages and redirects can show it.
pub fn url(text: &str) -> Result<Option<Url>, Expected> {
    let is_usable = |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
    Url::parse(text).ok().filter(is_usable).map(Some).ok_or("an address such as https://example.com, without a user")
}

pub fn origin(text: &str) -> Result<Option<Url>, Expected> {
    let origin = url(text).ok().flatten().filter(|url| url.path() == "/" && url.query().is_none());
    origin.map(Some).ok_or("an address without a path, such as https://crms.example.com")
}

/// It stays as written, since tokens are compared with it.
pub fn issuer(text: &str) -> Result<Option<String>, Expected> {
    url(text).map(|_| Some(text.to_owned()))
}

pub fn networks(text: &str) -> Result<Vec<IpNet>, Expected> {
    let network = |item: &str| item.parse().ok().or_else(|| item.parse::<IpAddr>().ok().map(IpNet::from));
    items(text).map(network).collect::<Option<_>>().ok_or("addresses or networks, such as 127.0.0.1, 10.0.0.0/8")
}

pub fn role_map(text: &str) -> Result<Vec<(String, Role)>, Expected> {
    let pair = |item: &str| {
        let (group, role) = item.rsplit_once('=')?;
        Some((group.trim().to_owned(), role.trim().parse().ok()?))
    };
    items(text).map(pair).collect::<Option<_>>().ok_or("pairs of a group and a role, such as writers=author, it=admin")
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn any_duration(text: &str) -> Option<Duration> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
}
