//! The pictures that a thread read last. A tenant's logo is the same in every document, and reading it can cost more
//! than all the rest of a letter.

use std::cell::RefCell;
use std::sync::Arc;

use bytes::Bytes;
use crms_base::Recent;
use rustc_hash::FxHashSet;

use super::{Content, Decoded, Encoding, Picture};

const MAX_BYTES: usize = 32 << 20;
/// One picture leaves room for others.
const MAX_FOOTPRINT: usize = MAX_BYTES / 2;
/// What even the smallest counts as, which keeps the list short enough to be searched from end to end.
const MIN_FOOTPRINT: usize = MAX_BYTES / 512;
/// How many pictures that came once are remembered by their digests.
const MAX_SEEN: usize = 8192;

thread_local! {
    /// By digest and file.
    static RECENT: Recent<(u64, Bytes), Picture> = const { Recent::new(MAX_BYTES) };
    static SEEN: RefCell<FxHashSet<u64>> = RefCell::default();
}

pub fn find(digest: u64, file: &[u8]) -> Option<Picture> {
    RECENT.with(|recent| recent.find(|known| known.0 == digest && known.1 == file))
}

/// Most charts, codes and attachments never come again, and would only push the logos out.
fn comes_again(digest: u64) -> bool {
    SEEN.with_borrow_mut(|seen| {
        if seen.len() == MAX_SEEN {
            seen.clear();
        }
        !seen.insert(digest)
    })
}

/// Makes a picture, and remembers it if it has come before, is not huge, is costly to read, and depends on nothing but
/// its file.
pub fn keep(mut decoded: Decoded) -> Picture {
    let footprint = match &decoded.content {
        Content::Raster(raster) if raster.encoding == Encoding::Png => Some(raster.footprint()),
        Content::Raster(_) => None,
        Content::Svg(svg) => svg.footprint_if_self_contained(),
    };
    let footprint = footprint.map(|footprint| (footprint + decoded.file.len()).max(MIN_FOOTPRINT));
    let Some(footprint) = footprint.filter(|&footprint| footprint <= MAX_FOOTPRINT && comes_again(decoded.digest))
    else {
        return Picture(Arc::new(decoded));
    };
    // The file may be a slice of a whole request, which must not stay in memory with it.
    decoded.file = Bytes::copy_from_slice(&decoded.file);
    let key = (decoded.digest, decoded.file.clone());
    RECENT.with(|recent| recent.keep(key, Picture(Arc::new(decoded)), footprint))
}

#[cfg(test)]
mod tests {
    use crms_base::{Budget, Resources, Warnings};

    use super::*;

    fn logo(number: usize) -> Picture {
        let file = format!("<svg xmlns='http://www.w3.org/2000/svg'><rect width='{number}' height='1'/></svg>");
        Picture::decode("logo", file.into(), &Resources::default(), &Budget::default(), &Warnings::default()).unwrap()
    }

    fn logo_again(number: usize) -> Picture {
        logo(number);
        logo(number)
    }

    #[test]
    fn the_logos_of_many_tenants_are_kept_until_they_fill_the_memory() {
        let room = MAX_BYTES / MIN_FOOTPRINT;
        let kept: Vec<_> = (0..room).map(logo_again).collect();
        let is_kept = |number: usize| Arc::ptr_eq(&kept[number].0, &logo(number).0);
        let _that_come_once = Vec::from_iter((2 * room..3 * room).map(logo));
        assert!((0..room).all(is_kept));
        logo_again(room);
        assert_eq!([is_kept(1), is_kept(0)], [true, false]);
    }
}
