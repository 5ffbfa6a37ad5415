//! The filtered rows of a PNG that is not interlaced. A filter predicts each sample from the same channel of its
//! neighbours (PNG, chapter 9), so rows can be checked and their channels parted without undoing it.

use std::io::{BufReader, Read};

use crms_base::{Budget, Problem, Result};
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use png::{ColorType, Info};

use super::{COMPRESSION_LEVEL, PART, unreadable, write_in_parts};
use crate::picture::{ColorModel, Encoding, Fault, Raster};

const NONE: u8 = 0;
const SUB: u8 = 1;
const UP: u8 = 2;
const AVERAGE: u8 = 3;
const PAETH: u8 = 4;

/// Hands over the filter type and the samples of each row, and refuses data that a viewer would stumble over.
pub fn for_each(data: &[u8], info: &Info<'_>, budget: &Budget, mut visit: impl FnMut(u8, &[u8])) -> Result<(), Fault> {
    budget.check_allocation(info.raw_row_length())?;
    let mut stream = BufReader::with_capacity(128 << 10, ZlibDecoder::new(data));
    let mut row = vec![0; info.raw_row_length()];
    for _ in 0..info.height {
        budget.charge(1 + row.len() / 64)?;
        stream.read_exact(&mut row).map_err(unreadable)?;
        let [filter @ NONE..=PAETH, ref samples @ ..] = row[..] else {
            return Err(Fault::invalid("PNG", "a row has an unknown filter"));
        };
        visit(filter, samples);
    }
    // Reading on checks the sum at the end.
    stream.read(&mut row).map(drop).map_err(unreadable)
}

/// A picture whose pixels have eight bits for each colour and for their opacity.
pub fn separate_alpha(data: &[u8], info: &Info<'_>, budget: &Budget) -> Result<Raster, Fault> {
    let model = if info.color_type == ColorType::Rgba { ColorModel::Rgb } else { ColorModel::Gray };
    let ([width, height], components) =
        ([info.width, info.height].map(|side| side as usize), model.components() as usize);
    budget.check_allocation(info.raw_bytes() + height)?;
    let mut colors = Vec::with_capacity((1 + components * width) * height);
    let mut alpha = Vec::with_capacity((1 + width) * height);
    for_each(data, info, budget, |filter, samples| {
        colors.push(filter);
        alpha.push(filter);
        match model {
            ColorModel::Gray => part::<1, 2>(samples, &mut colors, &mut alpha),
            _ => part::<3, 4>(samples, &mut colors, &mut alpha),
        }
    })?;
    let is_opaque = alpha.chunks_exact(1 + width).enumerate().all(|(index, row)| is_opaque(row, index == 0));

    // The quick way is ten times as fast and as good for photographs, but finds no repetitions such as letters.
    let planes = [colors.as_slice(), if is_opaque { &[] } else { &alpha }];
    let may_be_photograph = data.len() > info.raw_bytes() / 8;
    let quick = may_be_photograph.then(|| compress_quickly(planes, budget)).transpose()?;
    let [colors, alpha] = match quick.filter(|[colors, alpha]| colors.len() + alpha.len() <= data.len() / 4 * 5) {
        Some(compressed) => compressed,
        None => [compress(planes[0], budget)?, compress(planes[1], budget)?],
    };
    let plane = |model, data: Vec<u8>| Raster::new(info.size().into(), model, Encoding::Png, data.into());
    Ok(Raster { alpha: (!is_opaque).then(|| Box::new(plane(ColorModel::Gray, alpha))), ..plane(model, colors) })
}

/// Appends the last sample of each pixel to one plane, and the others to the other.
fn part<const COLORS: usize, const CHANNELS: usize>(samples: &[u8], colors: &mut Vec<u8>, alpha: &mut Vec<u8>) {
    let (pixels, start) = (samples.as_chunks::<CHANNELS>().0, colors.len());
    alpha.extend(pixels.iter().map(|pixel| pixel[COLORS]));
    colors.resize(start + COLORS * pixels.len(), 0);
    for (color, pixel) in colors[start..].as_chunks_mut::<COLORS>().0.iter_mut().zip(pixels) {
        color.copy_from_slice(&pixel[..COLORS]);
    }
}

/// Whether a filtered row of opacities is all 255, given that those above it are.
fn is_opaque(row: &[u8], is_top: bool) -> bool {
    let [filter, first, ref others @ ..] = *row else { return true };
    let above = if is_top { 0 } else { u8::MAX };
    let predicted = |left: u8| match filter {
        NONE => 0,
        SUB => left,
        UP => above,
        AVERAGE => left.midpoint(above),
        _ => left.max(above),
    };
    let expected = u8::MAX - predicted(u8::MAX);
    first == u8::MAX - predicted(0) && others.iter().fold(0, |differs, sample| differs | sample ^ expected) == 0
}

fn compress_quickly(planes: [&[u8]; 2], budget: &Budget) -> Result<[Vec<u8>; 2]> {
    let mut compressed = [Vec::new(), Vec::new()];
    for (plane, out) in planes.into_iter().zip(&mut compressed) {
        let mut compressor = fdeflate::Compressor::new(out).map_err(Problem::render_failed)?;
        for part in plane.chunks(PART) {
            budget.check()?;
            compressor.write_data(part).map_err(Problem::render_failed)?;
        }
        compressor.finish().map_err(Problem::render_failed)?;
    }
    Ok(compressed)
}

fn compress(plane: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(COMPRESSION_LEVEL.into()));
    write_in_parts(plane, &mut encoder, budget)?;
    encoder.finish().map_err(Problem::render_failed)
}
