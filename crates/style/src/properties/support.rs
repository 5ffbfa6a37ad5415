//! What to say about CSS that we do not apply. A warning is only worth reading if the page may differ because of it.
//!
//! In the lists of names, a final `*` stands for any ending.

use crate::tokens::{Token, any_token};

/// Why a declaration is not applied as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The page is the same without it.
    Harmless,
    Unsupported,
    Invalid,
}

/// Properties that mean nothing on paper, or only together with one that has its own warning.
const WITHOUT_MEANING: &str = "accent-color anchor-name animation* appearance backdrop-filter backface-visibility \
    behavior bookmark-state box-align box-direction box-flex box-orient box-pack caret* color-adjust color-scheme \
    contain contain-intrinsic-* container* content-visibility cursor field-sizing font-display font-optical-sizing \
    font-smooth* font-synthesis* forced-color-adjust image-rendering ime-mode interpolate-size isolation mso-* \
    orientation overflow-anchor overflow-scrolling overscroll-* panose-1 perspective* pointer-events \
    print-color-adjust resize scroll* speak* supported-color-schemes tab-stops text-decoration-skip* text-rendering \
    text-size-adjust touch-action transform-style transition* user-* view-transition-* will-change";

/// Properties that we do not apply, each with the values besides `none`, `normal`, `auto` and `0` that we meet anyway.
const NOT_YET: &str = "background-attachment=scroll=local background-blend-mode background-position-* bleed* \
    block-ellipsis border-image* clip-path column-height column-wrap continue filter font-language-override \
    font-palette font-size-adjust font-variant-alternates font-variant-emoji footnote-*=block hanging-punctuation \
    hyphenate-limit-* image-orientation=from-image image-resolution initial-letter line-break line-clamp margin-break \
    margin-trim marks mask* max-lines mix-blend-mode offset* ruby-* shape-* text-box* text-combine-upright \
    text-emphasis* text-justify=inter-word text-orientation=mixed text-underline-position=from-font \
    text-wrap*=wrap=pretty=stable transform-box=border-box white-space-collapse=collapse writing-mode=horizontal-tb \
    zoom=1";

/// Keywords and functions of CSS that the properties we apply do not take yet.
const VALUES_NOT_YET: &str = "abs anchor* attr avoid-region clamp conic-gradient content cross-fade device-cmyk \
    each-line env first-letter fit-content from full-width grid-lanes hanging historical-forms image-set \
    inline-grid-lanes justify-all marker masonry matrix3d max min mod perspective pow region rem \
    repeating-conic-gradient reversed rotate3d rotatex rotatey round ruby* run-in sign sqrt stretch styleset stylistic \
    subgrid swash text x y";

/// The properties that only SVG has. The inherited ones come first, up to `stop-color`.
const SVG_PROPERTIES: &str = "fill fill-opacity fill-rule stroke stroke-dasharray stroke-dashoffset stroke-linecap \
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width clip-rule paint-order text-anchor marker \
    marker-start marker-mid marker-end shape-rendering dominant-baseline stop-color stop-opacity flood-color \
    flood-opacity alignment-baseline baseline-shift vector-effect";

/// What we apply to the shapes of an inline SVG, but not to boxes.
const SVG_EFFECTS: &str = "clip-path filter isolation mask mask-type mix-blend-mode writing-mode";

fn is_match(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Whether a name is in a list of names between spaces.
pub(crate) fn is_listed(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|pattern| is_match(pattern, name))
}

pub(crate) fn is_svg_property(name: &str) -> bool {
    is_listed(SVG_PROPERTIES, name)
}

pub(crate) fn is_svg_effect(name: &str) -> bool {
    is_listed(SVG_EFFECTS, name)
}

pub(crate) fn inherited_svg_properties() -> impl Iterator<Item = &'static str> {
    SVG_PROPERTIES.split(' ').take_while(|&name| name != "stop-color")
}

/// A declaration of a property that is not in our table.
pub(crate) fn judge_property(name: &str, value: &[Token]) -> Verdict {
    if name.starts_with(['-', '_']) || is_listed(WITHOUT_MEANING, name) || is_browser_hack(value) {
        return Verdict::Harmless;
    }
    let mut entries = NOT_YET.split(' ').map(|entry| entry.split_once('=').unwrap_or((entry, "")));
    let Some((_, met_anyway)) = entries.find(|(pattern, _)| is_match(pattern, name)) else { return Verdict::Invalid };
    let is_met = |word: &str| {
        is_listed("none normal auto initial inherit unset revert transparent", word)
            || met_anyway.split('=').any(|met| met == word)
    };
    let changes_nothing = value.iter().all(|token| match token {
        Token::Number { value: 0.0, .. } | Token::Dimension(0.0, _) | Token::Delimiter(',') => true,
        Token::Number { value: 1.0, .. } | Token::Percentage(1.0) => is_met("1"),
        Token::Color(color) => !color.is_visible(),
        token => token.word().is_some_and(is_met),
    });
    if changes_nothing { Verdict::Harmless } else { Verdict::Unsupported }
}

/// A value that the grammar of one of our properties refused.
pub(crate) fn judge_value(value: &[Token]) -> Verdict {
    let is_later = |token: &Token| match token {
        Token::Ident { lower: name, .. } | Token::Function(name, _) => is_listed(VALUES_NOT_YET, name),
        _ => false,
    };
    if is_browser_hack(value) {
        Verdict::Harmless
    } else if any_token(value, &is_later) {
        Verdict::Unsupported
    } else {
        Verdict::Invalid
    }
}

/// Meant for one old browser: a vendor's prefix, a filter of Internet Explorer, or a trailing `\9` or `\0`.
fn is_browser_hack(value: &[Token]) -> bool {
    any_token(value, &|token| match token {
        Token::Ident { lower: name, .. } | Token::Function(name, _) => {
            (name.starts_with('-') && !name.starts_with("--"))
                || name.ends_with(['\t', char::REPLACEMENT_CHARACTER])
                || is_listed("progid alpha expression", name)
        }
        Token::Other(source) => source.contains('\\'),
        _ => false,
    })
}
