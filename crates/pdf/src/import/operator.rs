//! The operators of a content stream (8.2) that take nothing but numbers and strings, and open or close nothing.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    /// Builds a path, or sets a part of the graphics state.
    State,
    /// Paints a path, and takes no operands.
    Paint,
    /// Shows text.
    Show,
    Other,
}

impl Operator {
    #[inline]
    pub fn named(name: &[u8]) -> Self {
        match name {
            b"m" | b"l" | b"c" | b"v" | b"y" | b"h" | b"re" | b"n" | b"W" | b"W*" | b"cm" | b"w" | b"J" | b"j"
            | b"M" | b"d" | b"i" | b"g" | b"G" | b"rg" | b"RG" | b"sc" | b"SC" | b"Tc" | b"Tw" | b"Tz" | b"TL"
            | b"Tr" | b"Ts" | b"Td" | b"TD" | b"Tm" | b"T*" | b"d0" | b"d1" => Self::State,
            b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" => Self::Paint,
            b"Tj" | b"TJ" | b"'" | b"\"" => Self::Show,
            _ => Self::Other,
        }
    }
}
