use crms_base::ProblemKind;
use crms_graphics::picture::{ColorModel, Content, Encoding, Raster};
use crms_graphics::{Picture, media_type};

use crate::{assert_refused, decode, file};

fn all() -> Vec<(String, Vec<u8>)> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pictures")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert!(names.len() > 20);
    names.into_iter().filter(|name| !name.ends_with(".svg")).map(|name| (name.clone(), file(&name))).collect()
}

pub fn raster(picture: &Picture) -> &Raster {
    let Content::Raster(raster) = picture.content() else { panic!("{picture:?} has no pixels") };
    raster
}

/// A JPEG with more segments after its first marker.
fn jpeg_with(segments: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let jpeg = file("rgb.jpg");
    let framed = segments.iter().flat_map(|(marker, data)| {
        [&[0xff, *marker], &(data.len() as u16 + 2).to_be_bytes(), data.as_slice()].concat()
    });
    [&jpeg[..2], &framed.collect::<Vec<u8>>(), &jpeg[2..]].concat()
}

#[test]
fn every_kind_has_its_upright_size_type_and_transparency() {
    for (name, file) in all() {
        let ending = name.rsplit('.').next().unwrap().replace("jpg", "jpeg");
        assert_eq!(media_type(&file).unwrap(), format!("image/{ending}"));
        let picture = decode(file).unwrap();
        assert_eq!((picture.width(), picture.height(), picture.ratio()), (Some(48.0), Some(32.0), Some(1.5)), "{name}");
        assert_eq!(raster(&picture).alpha.is_some(), name.contains("alpha") || name.contains("key"), "{name}");
    }
}

#[test]
fn a_jpeg_is_kept_without_what_follows_it() {
    let jpeg = file("cmyk.jpg");
    let picture = decode([jpeg.as_slice(), b"a video"].concat()).unwrap();
    assert_eq!(raster(&picture).data, jpeg);
    assert_eq!((raster(&picture).encoding, raster(&picture).color_model), (Encoding::Jpeg, ColorModel::InvertedCmyk));
}

#[test]
fn an_opaque_png_keeps_its_compressed_rows() {
    let png = file("palette.png");
    let picture = decode(png.clone()).unwrap();
    assert!(png.windows(raster(&picture).data.len()).any(|window| window == raster(&picture).data));
    assert_eq!((raster(&picture).bits_per_component, raster(&picture).palette.as_ref().unwrap().len()), (2, 4));
}

#[test]
fn a_profile_is_joined_from_its_parts_and_used_only_if_it_fits() {
    let profile_of = |space: &[u8; 4], parts: &[u8]| {
        let mut profile = [0; 132];
        profile[3] = 132;
        profile[8..20].copy_from_slice(&[b"\x02\0\0\0mntr".as_slice(), space].concat());
        profile[36..40].copy_from_slice(b"acsp");
        let part = |&number: &u8| {
            (0xe2, [b"ICC_PROFILE\0".as_slice(), &[number, 2], &profile[66 * usize::from(number - 1)..][..66]].concat())
        };
        let picture = decode(jpeg_with(&parts.iter().map(part).collect::<Vec<_>>())).unwrap();
        raster(&picture).profile.as_ref().map(|found| found[..] == profile)
    };
    assert_eq!(profile_of(b"RGB ", &[2, 1]), Some(true));
    assert_eq!(profile_of(b"RGB ", &[1]), None);
    assert_eq!(profile_of(b"CMYK", &[1, 2]), None);
}

#[test]
fn the_end_of_a_thumbnail_is_not_the_end_of_its_photo() {
    let photo = jpeg_with(&[(0xe1, [b"Exif\0\0".to_vec(), file("gray.jpg")].concat())]);
    assert_eq!(raster(&decode(photo.clone()).unwrap()).data, photo);
    assert_refused(&decode(&photo[..photo.len() - 9]).unwrap_err(), "render-resource-refused", "JPEG: it is cut off");
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    for (name, file) in all() {
        // The last bytes of a GIF or WebP may hold no pixels.
        let spare = if name.ends_with("gif") || name.ends_with("webp") { 8 } else { 0 };
        for length in (0..file.len() - spare).rev().step_by(7) {
            let problem = decode(&file[..length]).expect_err(&format!("{length} bytes of {name}"));
            assert_refused(&problem, "render-resource-refused", "");
        }
    }
}

#[test]
fn a_png_with_a_changed_byte_is_refused() {
    for name in ["rgb.png", "rgb-alpha.png"] {
        let mut png = file(name);
        png[60] ^= 1;
        assert_refused(&decode(png).unwrap_err(), "render-resource-refused", "not a valid PNG");
    }
}

#[test]
fn other_types_are_named() {
    let cases: [(&[u8], &str); 5] = [
        (b"II*\0\x08\0\0\0", "a TIFF file"),
        (b"\0\0\0\x18ftypheic", "a HEIC file"),
        (b"%PDF-1.7", "a PDF file"),
        (b"", "an empty file"),
        (b"<!DOCTYPE html><html><svg/></html>", "no known type"),
    ];
    for (file, cause) in cases {
        assert_refused(&decode(file).unwrap_err(), "render-resource-refused", cause);
    }
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 12_000, 10_001).write_header().unwrap();
    let mut gif = file("palette-alpha.gif");
    gif[6..10].fill(0xff);
    let jpeg = jpeg_with(&[(0xc0, vec![8, 0xff, 0xff, 0xff, 0xff, 1, 1, 0x11, 0])]);
    for file in [png, gif, jpeg] {
        assert_refused(&decode(file).unwrap_err(), "render-limit-exceeded", "120000000 pixels");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_as_its_senders_fault() {
    let mut random = fastrand::Rng::with_seed(11);
    for (name, sound) in all() {
        for _ in 0..60 {
            let mut file = sound.clone();
            for _ in 0..random.usize(1..4) {
                file[random.usize(10..sound.len())] ^= 1 << random.u8(..8);
            }
            if let Err(problem) = decode(file) {
                let expected = [ProblemKind::RenderResourceRefused, ProblemKind::RenderLimitExceeded];
                assert!(expected.contains(&problem.kind), "{name}: {problem}");
            }
        }
    }
}
