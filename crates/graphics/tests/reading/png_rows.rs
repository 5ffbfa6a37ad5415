//! What becomes of a PNG's compressed rows, as a PNG decoder reads them back.

use std::io::Cursor;

use crms_graphics::picture::Raster;
use png::{ColorType, Decoder, Encoder, Filter};

use crate::raster::raster;
use crate::{assert_refused, decode};

fn encode([width, height]: [u32; 2], color: ColorType, filter: Filter, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_filter(filter);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

fn with_data([width, height]: [u32; 2], color: ColorType, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, data).unwrap();
    file
}

fn samples(plane: &Raster) -> Vec<u8> {
    let color = if plane.color_model.components() == 1 { ColorType::Grayscale } else { ColorType::Rgb };
    let mut decoder = Decoder::new(Cursor::new(with_data([plane.width, plane.height], color, &plane.data)));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples
}

#[test]
fn colours_and_opacity_are_parted_under_every_filter() {
    let mut random = fastrand::Rng::with_seed(9);
    let filters = [Filter::NoFilter, Filter::Sub, Filter::Up, Filter::Avg, Filter::Paeth, Filter::Adaptive];
    for round in 0..360 {
        let (size, filter) = ([random.u32(1..40), random.u32(1..9)], filters[round % 6]);
        let color = if random.bool() { ColorType::Rgba } else { ColorType::GrayscaleAlpha };
        let (count, components) = ((size[0] * size[1]) as usize, color.samples() - 1);
        // The smallest steps compress the quick way.
        let most = random.choice([2, 255]).unwrap();
        let colors = Vec::from_iter((0..count * components).map(|_| random.u8(..=most)));
        let mut alpha = vec![255; count];
        (0..random.usize(..3)).for_each(|_| alpha[random.usize(..count)] = random.u8(..255));
        let pixels = colors.chunks(components).zip(&alpha).flat_map(|(color, alpha)| color.iter().chain([alpha]));
        let picture = decode(encode(size, color, filter, &Vec::from_iter(pixels.copied()))).unwrap();
        assert_eq!(samples(raster(&picture)), colors, "{filter:?}");
        let is_translucent = alpha.iter().any(|&opacity| opacity < 255);
        assert_eq!(raster(&picture).alpha.as_deref().map(samples), is_translucent.then_some(alpha), "{filter:?}");
    }
}

#[test]
fn a_picture_stays_about_as_small_as_its_file() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise = Vec::from_iter((0..4 * 200 * 200).map(|_| random.u8(..3)));
    let wallpaper = Vec::from_iter((0..4 * 200 * 5).map(|_| random.u8(..)));
    for samples in [wallpaper.repeat(40), noise] {
        let file = encode([200, 200], ColorType::Rgba, Filter::NoFilter, &samples);
        let picture = decode(file.clone()).unwrap();
        let (colors, alpha) = (raster(&picture), raster(&picture).alpha.as_deref().unwrap());
        assert!(colors.data.len() + alpha.data.len() < 2 * file.len());
        assert_eq!(self::samples(alpha), Vec::from_iter(samples.chunks(4).map(|pixel| pixel[3])));
    }
}

#[test]
fn unsound_rows_are_refused_though_their_chunk_is_whole() {
    for color in [ColorType::Grayscale, ColorType::GrayscaleAlpha] {
        let row = |filter| [&[filter], &[7, 7][..color.samples()]].concat();
        let sound = fdeflate::compress_to_vec(&[row(0), row(4)].concat());
        decode(with_data([1, 2], color, &sound)).unwrap();
        let mut wrong_sum = sound.clone();
        *wrong_sum.last_mut().unwrap() ^= 1;
        for (data, cause) in [
            (fdeflate::compress_to_vec(&[row(0), row(5)].concat()), "unknown filter"),
            (fdeflate::compress_to_vec(&row(0)), "cut off"),
            (wrong_sum, "not a valid PNG"),
        ] {
            assert_refused(&decode(with_data([1, 2], color, &data)).unwrap_err(), "render-resource-refused", cause);
        }
    }
}
