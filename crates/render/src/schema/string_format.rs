//! The values of `format` that are checked. Any other is a mere annotation, as the specification allows.

use std::net::{Ipv4Addr, Ipv6Addr};

use fluent_uri::Uri;

/// A kind of string.
#[derive(Debug)]
pub(super) struct StringFormat {
    name: &'static str,
    pub(super) description: &'static str,
    pub(super) admits: fn(&str) -> bool,
}

const FORMATS: &[StringFormat] = &[
    StringFormat { name: "date", description: "a date such as 2027-03-12", admits: is_date },
    StringFormat { name: "time", description: "a time such as 14:30:00+01:00", admits: is_time },
    StringFormat {
        name: "date-time",
        description: "a date and time such as 2027-03-12T14:30:00+01:00",
        admits: |text| text.split_once(['T', 't']).is_some_and(|(date, time)| is_date(date) && is_time(time)),
    },
    StringFormat { name: "email", description: "an e-mail address", admits: is_email },
    StringFormat { name: "uri", description: "an absolute URI", admits: |text| Uri::parse(text).is_ok() },
    StringFormat { name: "uuid", description: "a UUID", admits: is_uuid },
    StringFormat { name: "ipv4", description: "an IPv4 address", admits: |text| text.parse::<Ipv4Addr>().is_ok() },
    StringFormat { name: "ipv6", description: "an IPv6 address", admits: |text| text.parse::<Ipv6Addr>().is_ok() },
];

impl StringFormat {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }
}

/// The numbers in a text of a shape such as `00:00`, where each 0 stands for a digit.
fn fields<const N: usize>(text: &str, shape: &str) -> Option<[i16; N]> {
    let (mut numbers, mut field) = ([0; N], 0);
    for (byte, wanted) in text.bytes().zip(shape.bytes()) {
        match (byte, wanted) {
            (b'0'..=b'9', b'0') => numbers[field] = numbers[field] * 10 + i16::from(byte - b'0'),
            _ if byte == wanted => field += 1,
            _ => return None,
        }
    }
    (text.len() == shape.len()).then_some(numbers)
}

/// RFC 3339's `full-date`.
fn is_date(text: &str) -> bool {
    fields(text, "0000-00-00")
        .is_some_and(|[year, month, day]| jiff::civil::Date::new(year, month as i8, day as i8).is_ok())
}

/// RFC 3339's `full-time`.
fn is_time(text: &str) -> bool {
    let Some(start) = text.find(['Z', 'z', '+', '-']) else { return false };
    let offset = match (text.as_bytes()[start], fields(&text[start + 1..], "00:00")) {
        (b'Z' | b'z', _) if start + 1 == text.len() => 0,
        (b'+', Some([hours @ ..24, minutes @ ..60])) => hours * 60 + minutes,
        (b'-', Some([hours @ ..24, minutes @ ..60])) => -(hours * 60 + minutes),
        _ => return false,
    };
    let (time, fraction) = text[..start].split_once('.').unwrap_or((&text[..start], "0"));
    let Some([hour @ ..24, minute @ ..60, second]) = fields(time, "00:00:00") else { return false };
    let is_leap_second = second == 60 && (hour * 60 + minute - offset + 1) % (24 * 60) == 0;
    (second < 60 || is_leap_second) && !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit())
}

/// Lets every address pass that mail can reach, international ones too, and catches slips of the keyboard.
fn is_email(text: &str) -> bool {
    let is_dotted = |part: &str, punctuation: &str| {
        let is_allowed = |character: char| character.is_alphanumeric() || punctuation.contains(character);
        part.split('.').all(|word| !word.is_empty() && word.chars().all(is_allowed))
    };
    text.rsplit_once('@').is_some_and(|(local, domain)| {
        let is_quoted = local.len() > 1 && local.starts_with('"') && local.ends_with('"');
        let address = domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let is_address =
            address.is_some_and(|text| text.trim_start_matches("IPv6:").parse::<std::net::IpAddr>().is_ok());
        (is_quoted || is_dotted(local, "!#$%&'*+-/=?^_`{|}~")) && (is_address || is_dotted(domain, "-"))
    })
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_tells_right_from_wrong() {
        for (name, right, wrong) in [
            ("date", "2028-02-29", "2027-02-29"),
            ("date", "2027-03-12", "12.03.2027"),
            ("time", "00:59:60.5+01:00", "14:30:60Z"),
            ("date-time", "2027-03-12T14:30:00Z", "2027-03-12T14:30:00"),
            ("email", "jörg.o'neil@example.com", "a..b@example.com"),
            ("uri", "https://example.com/a?b#c", "example.com"),
            ("uuid", "0a1b2c3d-0000-4000-8000-00000000ABCD", "0a1b2c3d00004000800000000000ABCD"),
            ("ipv4", "192.0.2.1", "192.0.2.256"),
            ("ipv6", "2001:db8::1", "2001:db8"),
        ] {
            let admits = StringFormat::named(name).unwrap().admits;
            assert!(admits(right) && !admits(wrong), "{name}");
        }
    }
}
