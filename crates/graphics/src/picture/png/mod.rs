//! PNG files. PDF knows their compression, so an opaque one that is not interlaced is checked and then kept.

mod rows;

use std::io::{self, Cursor, ErrorKind, Write};

use bytes::Bytes;
use crms_base::{Budget, Problem, Result};
use png::{BitDepth, ColorType, Decoder, DecodingError, DeflateCompression, Encoder, Filter, Info, Transformations};

use super::raster::{count_pixels, pixel_buffer};
use super::{ColorModel, Encoding, Fault, Raster};

const COMPRESSION_LEVEL: u8 = 2;

/// How many bytes are compressed between two looks at the clock.
const PART: usize = 1 << 20;

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub fn read(file: &[u8], budget: &Budget) -> Result<Raster, Fault> {
    let mut reader = open(file, Transformations::IDENTITY)?;
    let info = reader.info();
    let has_channel = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let raster = if info.interlaced || info.trns.is_some() || has_channel && info.bit_depth != BitDepth::Eight {
        reader = open(file, Transformations::normalize_to_color8())?;
        recompress(&mut reader, budget)?
    } else if has_channel {
        rows::separate_alpha(&image_data(file), info, budget)?
    } else {
        pass_through(image_data(file), info, budget)?
    };
    reader.finish()?;
    Ok(raster.described_by(reader.info().icc_profile.as_deref(), reader.info().exif_metadata.as_deref()))
}

fn open(file: &[u8], transformations: Transformations) -> Result<Reader<'_>, Fault> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.ignore_checksums(false);
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(transformations);
    count_pixels(decoder.read_header_info()?.size().into())?;
    Ok(decoder.read_info()?)
}

fn pass_through(data: Bytes, info: &Info<'_>, budget: &Budget) -> Result<Raster, Fault> {
    rows::for_each(&data, info, budget, |_, _| ())?;
    let model = if info.color_type == ColorType::Grayscale { ColorModel::Gray } else { ColorModel::Rgb };
    let mut raster = Raster::new(info.size().into(), model, Encoding::Png, data);
    raster.bits_per_component = info.bit_depth as u8;
    if info.color_type == ColorType::Indexed {
        let colors = info.palette.as_deref().ok_or_else(|| Fault::invalid("PNG", "its palette is missing"))?;
        let mut palette = colors.as_chunks().0.to_vec();
        palette.resize(1 << raster.bits_per_component, [0; 3]);
        raster.palette = Some(palette);
    }
    Ok(raster)
}

fn recompress(reader: &mut Reader<'_>, budget: &Budget) -> Result<Raster, Fault> {
    let (size, channels) = (reader.info().size().into(), reader.output_color_type().0.samples());
    let mut pixels = pixel_buffer(size, channels, budget)?;
    reader.next_frame(&mut pixels)?;
    Ok(Raster::from_pixels(size, channels, pixels, budget)?)
}

/// Grey or RGB samples of eight bits in [`Encoding::Png`].
pub fn compress([width, height]: [u32; 2], model: ColorModel, samples: &[u8], budget: &Budget) -> Result<Bytes> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(if model == ColorModel::Gray { ColorType::Grayscale } else { ColorType::Rgb });
    encoder.set_deflate_compression(DeflateCompression::Level(COMPRESSION_LEVEL));
    encoder.set_filter(Filter::Paeth);
    let mut writer = encoder.write_header().map_err(Problem::render_failed)?;
    let mut stream = writer.stream_writer().map_err(Problem::render_failed)?;
    write_in_parts(samples, &mut stream, budget)?;
    stream.finish().and_then(|()| writer.finish()).map_err(Problem::render_failed)?;
    Ok(image_data(&file))
}

fn write_in_parts(data: &[u8], compressor: &mut impl Write, budget: &Budget) -> Result<()> {
    data.chunks(PART).try_for_each(|part| {
        budget.check()?;
        compressor.write_all(part).map_err(Problem::render_failed)
    })
}

/// The content of the `IDAT` chunks.
fn image_data(file: &[u8]) -> Bytes {
    const SIGNATURE: usize = 8;
    const CHECKSUM: usize = 4;
    let (mut rest, mut parts) = (&file[SIGNATURE..], Vec::new());
    while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>()
        && let Some((content, after)) = after.split_at_checked(u32::from_be_bytes([a, b, c, d]) as usize)
        && kind != b"IEND"
    {
        parts.extend((kind == b"IDAT").then_some(content));
        rest = after.get(CHECKSUM..).unwrap_or_default();
    }
    parts.concat().into()
}

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => unreadable(error),
            error => Self::invalid("PNG", error),
        }
    }
}

fn unreadable(error: io::Error) -> Fault {
    match error.kind() {
        ErrorKind::UnexpectedEof => Fault::invalid("PNG", "it is cut off"),
        _ => Fault::invalid("PNG", error),
    }
}
