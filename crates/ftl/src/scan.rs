//! Looks for bytes eight at a time. Most texts of a template are too short for vector code to pay for its set-up.

const ONES: u64 = u64::MAX / 0xFF;
const HIGH_BITS: u64 = ONES << 7;

/// Eight bytes. A test gives a word in which the high bit of each byte that passes is set.
#[derive(Clone, Copy)]
pub(crate) struct Word(u64);

impl Word {
    /// Up to eight bytes, followed by zeros.
    #[inline(always)]
    fn of(bytes: &[u8]) -> Self {
        let length = bytes.len();
        let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
        Self(match bytes.first_chunk().zip(bytes.last_chunk()) {
            Some((first, last)) => {
                u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << (8 * (length - 4))
            }
            None if length > 0 => byte(0) | byte(length / 2) | byte(length - 1),
            None => 0,
        })
    }

    /// For a bound of at most 128. It may also mark bytes after the first that passes.
    #[inline(always)]
    pub fn below(self, bound: u8) -> u64 {
        self.0.wrapping_sub(ONES * u64::from(bound)) & !self.0 & HIGH_BITS
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        Self(self.0 ^ (ONES * u64::from(byte))).below(1)
    }

    /// The same as for two bytes that differ in one bit, at the price of one.
    #[inline(always)]
    pub fn equal_either(self, one: u8, other: u8) -> u64 {
        debug_assert!((one ^ other).is_power_of_two());
        Self(self.0 | (ONES * u64::from(one ^ other))).equal(one | other)
    }
}

/// The offset of the first byte that passes the test.
#[inline(always)]
pub(crate) fn position(bytes: &[u8], test: impl Fn(Word) -> u64) -> Option<usize> {
    let (chunks, tail) = bytes.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let marks = test(Word(u64::from_le_bytes(*chunk)));
        if marks != 0 {
            return Some(8 * index + marks.trailing_zeros() as usize / 8);
        }
    }
    let offset = test(Word::of(tail)).trailing_zeros() as usize / 8;
    (offset < tail.len()).then_some(8 * chunks.len() + offset)
}

/// Quicker than `str::is_ascii` for a short text, and as quick for a long one.
#[inline(always)]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    let (chunks, tail) = bytes.as_chunks();
    chunks.iter().fold(Word::of(tail).0, |bits, chunk| bits | u64::from_le_bytes(*chunk)) & HIGH_BITS == 0
}

/// A table that says of each byte whether it matches the pattern. In a loop it is several times as quick as the match.
macro_rules! byte_set {
    ($pattern:pat) => {{
        let (mut set, mut byte) = ([false; 256], 0);
        while byte < set.len() {
            set[byte] = matches!(byte as u8, $pattern);
            byte += 1;
        }
        set
    }};
}
pub(crate) use byte_set;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_agree_with_single_bytes() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let byte = |_| if random.u8(..8) == 0 { random.u8(..) } else { random.choice(*b"!=aaaa<").unwrap() };
            let bytes: Vec<u8> = (0..20).map(byte).collect();
            let bytes = &bytes[..random.usize(..=bytes.len())];
            let first = |passes: fn(u8) -> bool| bytes.iter().position(|byte| passes(*byte));
            assert_eq!(position(bytes, |word| word.below(b'!')), first(|byte| byte < b'!'));
            assert_eq!(position(bytes, |word| word.equal(0xC3)), first(|byte| byte == 0xC3));
            assert_eq!(position(bytes, |word| word.equal_either(b'<', b'>')), first(|byte| b"<>".contains(&byte)));
            assert_eq!(is_ascii(bytes), bytes.is_ascii());
        }
    }
}
