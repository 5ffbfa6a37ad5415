//! Colour spaces (8.6). Device grey and RGB mean our output intent, sRGB. CMYK has no such meaning, so it gets a profile.

use crms_base::Result;
use crms_graphics::picture::{ColorModel, usable_profile};
use lopdf::{Dictionary, Object, Stream, dictionary};

use super::damaged;
use super::importer::{EXPORT_AS_PDF_A, Importer, lawful_name};
use crate::icc;

/// The most inks that PDF/A allows in one colour.
const MAX_COLORANTS: usize = 32;

/// The inks that are no spot colours.
const PROCESS_COLORANTS: [&[u8]; 5] = [b"Cyan", b"Magenta", b"Yellow", b"Black", b"None"];

impl<'s> Importer<'s> {
    pub fn color_space(&mut self, theirs: &'s Object) -> Result<Object> {
        let source = self.source;
        source.spend(size_of::<Object>())?;
        let parts = match source.resolve(theirs) {
            Object::Array(parts) => parts.as_slice(),
            name => std::slice::from_ref(name),
        };
        let family = parts.first().and_then(|family| source.resolve(family).as_name().ok()).unwrap_or_default();
        let array = |rest: Vec<Object>| Object::Array([vec![Object::Name(family.to_vec())], rest].concat());
        self.nested(|importer| {
            Ok(match (family, parts.get(1..).unwrap_or_default()) {
                (b"DeviceGray" | b"G", _) => "DeviceGray".into(),
                (b"DeviceRGB" | b"RGB", _) => "DeviceRGB".into(),
                (b"DeviceCMYK" | b"CMYK" | b"CalCMYK", _) => importer.cmyk()?,
                (b"Pattern", []) => "Pattern".into(),
                (b"Pattern", [base, ..]) => array(vec![importer.color_space(base)?]),
                (b"CalGray" | b"CalRGB" | b"Lab", [parameters, ..]) => array(vec![importer.plain(parameters)?]),
                (b"ICCBased", [profile, ..]) if let Object::Stream(profile) = source.resolve(profile) => {
                    importer.once("profile", profile, |importer| importer.icc_based(profile))?
                }
                (b"Indexed" | b"I", [base, last, table, ..]) => {
                    vec!["Indexed".into(), importer.color_space(base)?, importer.plain(last)?, importer.plain(table)?]
                        .into()
                }
                (b"Separation" | b"DeviceN", [inks, alternate, tint, attributes @ ..]) => {
                    let mut rest = vec![importer.plain(inks)?, importer.color_space(alternate)?, importer.plain(tint)?];
                    if let Object::Array(inks) = source.resolve(inks) {
                        rest.push(importer.colorants(inks, attributes.first())?.into());
                    }
                    array(rest)
                }
                _ => return Err(damaged("a colour space is malformed")),
            })
        })
    }

    /// CMYK as the file's own output intent defines it, or else as a usual press prints it.
    pub fn cmyk(&mut self) -> Result<Object> {
        if let Some(known) = &self.cmyk {
            return Ok(known.clone());
        }
        let source = self.source;
        let intents = source.list(self.catalog, "OutputIntents").filter_map(|intent| source.as_dictionary(intent));
        let mut profiles = intents.filter_map(|intent| source.get(intent, "DestOutputProfile")?.as_stream().ok());
        let theirs = profiles.find(|profile| source.number(&profile.dict, "N") == Some(4.0));
        let space = match theirs.map(|profile| self.profile(profile, ColorModel::Cmyk)).transpose()?.flatten() {
            Some(space) => space,
            None => {
                let profile = self.add(source.pack(dictionary! { "N" => 4 }, &icc::press().to_vec().into())?);
                vec!["ICCBased".into(), profile.into()].into()
            }
        };
        Ok(self.cmyk.insert(space).clone())
    }

    /// Like a viewer, this falls back on the alternate space if a profile is of no use.
    fn icc_based(&mut self, profile: &'s Stream) -> Result<Object> {
        let model = match self.source.flags(&profile.dict, "N") {
            1 => ColorModel::Gray,
            3 => ColorModel::Rgb,
            4 => ColorModel::Cmyk,
            _ => return Err(damaged("a colour profile is malformed")),
        };
        match (self.profile(profile, model)?, self.source.get(&profile.dict, "Alternate"), model) {
            (Some(space), ..) => Ok(space),
            (None, Some(alternate), _) => self.color_space(alternate),
            (None, None, ColorModel::Gray) => Ok("DeviceGray".into()),
            (None, None, ColorModel::Rgb) => Ok("DeviceRGB".into()),
            (None, None, _) => self.cmyk(),
        }
    }

    fn profile(&mut self, profile: &'s Stream, model: ColorModel) -> Result<Option<Object>> {
        if usable_profile(&self.source.unpack(profile)?.plain, model).is_none() {
            return Ok(None);
        }
        let entries = self.plain_entries(&profile.dict)?;
        Ok(Some(vec!["ICCBased".into(), self.add_stream(entries, profile)?].into()))
    }

    /// The attributes of a DeviceN space, in which PDF/A wants each spot colour described by itself.
    fn colorants(&mut self, inks: &'s [Object], attributes: Option<&'s Object>) -> Result<Dictionary> {
        let source = self.source;
        let described =
            attributes.and_then(|attributes| source.dictionary(source.as_dictionary(attributes)?, "Colorants"));
        if inks.len() > MAX_COLORANTS {
            self.flaw(format!("a colour mixes more than {MAX_COLORANTS} inks"), EXPORT_AS_PDF_A);
        }
        let mut colorants = Dictionary::new();
        for ink in inks.iter().filter_map(|ink| source.resolve(ink).as_name().ok()) {
            match described.and_then(|described| source.get(described, ink)) {
                Some(space) => colorants.set(lawful_name(ink), self.color_space(space)?),
                None if PROCESS_COLORANTS.contains(&ink) => {}
                None => self.flaw("a colour mixes spot colours that it does not describe", EXPORT_AS_PDF_A),
            }
        }
        Ok(dictionary! { "Colorants" => colorants })
    }
}
