//! PDFs written by hand, each with something that programs rarely write and a reader can get wrong.

/// A file with one page of 200 × 100 points. Its catalog is object 1, its page 3, its content 4, and `more` start at 5.
#[derive(Clone, Default)]
pub struct Foreign {
    pub catalog: &'static str,
    pub page: &'static str,
    pub resources: &'static str,
    pub content: String,
    pub more: Vec<Vec<u8>>,
}

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let data = data.as_ref();
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

impl Foreign {
    pub fn drawing(content: &str) -> Self {
        Self { content: content.to_owned(), ..Self::default() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let Self { catalog, page, resources, content, more } = self;
        let contents = if page.contains("/Contents[") { "" } else { "/Contents 4 0 R" };
        let objects = [
            format!("<</Type/Catalog/Pages 2 0 R{catalog}>>").into_bytes(),
            format!("<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 200 100]/Resources<<{resources}>>>>").into_bytes(),
            format!("<</Type/Page/Parent 2 0 R{contents}{page}>>").into_bytes(),
            stream("", content),
        ];
        let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), String::from("0000000000 65535 f \n"));
        for (number, object) in (1..).zip(objects.iter().chain(more)) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        let (size, start) = (objects.len() + more.len() + 1, file.len());
        file.extend(
            format!("xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n").bytes(),
        );
        file
    }
}

const CORNERS: &str = "1 0 0 rg 20 20 60 30 re f 0 0 1 rg 150 60 30 30 re f ";
const HELVETICA: &str = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>>>";

fn look(operators: &str) -> Vec<u8> {
    stream(&format!("/Subtype/Form/BBox[0 0 40 20]/Resources<<{HELVETICA}>>"), operators)
}

/// Files that keep PDF/A, by name.
pub fn sound() -> Vec<(&'static str, Foreign)> {
    let corners = |page| Foreign { page, ..Foreign::drawing(CORNERS) };
    vec![
        ("turned", corners("/Rotate 90/CropBox[190 95 10 10]")),
        ("upside-down", corners("/Rotate -180/MediaBox[-20 -10 200 100]/CropBox[0 -20 160 80]")),
        ("turned-back", corners("/Rotate 270/CropBox[15 15 170 80]")),
        ("divided", divided()),
        ("layers", layers()),
        ("annotated", annotated()),
        ("inks", inks("1 0 0 0")),
        ("pictures", pictures()),
        ("transparent", transparent()),
        ("drawn-glyphs", drawn_glyphs(750)),
        ("true-type", simple_font("TrueType", 32, 1000, "abc")),
        ("open-type", simple_font("Type1", 32, 1000, "abc")),
        ("cid-true-type", composite_font("CIDFontType2", 1000, "00010003")),
        ("cid-open-type", composite_font("CIDFontType0", 1000, "00010003")),
        (
            "standard-font",
            Foreign { resources: HELVETICA, ..Foreign::drawing("BT/F 20 Tf 9 40 Td(Gr\\374\\337e \\200)Tj<2>Tj ET") },
        ),
    ]
}

/// Files that cost PDF/A, each with a word of the cause.
pub fn flawed() -> Vec<(&'static str, Foreign)> {
    let symbol = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Symbol>>>>";
    let inverting = "/ExtGState<</G<</TR<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>>>>>";
    let mixed = Foreign {
        resources: "/ColorSpace<</C[/DeviceN[/Gold/Black]/DeviceGray 5 0 R]>>",
        more: vec![stream("/FunctionType 4/Domain[0 1 0 1]/Range[0 1]", "{mul}")],
        ..Foreign::drawing("/C cs .5 .5 scn 9 9 50 50 re f")
    };
    vec![
        ("embedded", Foreign { resources: symbol, ..Foreign::drawing("BT/F 20 Tf 9 40 Td(abc)Tj ET") }),
        ("transfer", Foreign { resources: inverting, ..Foreign::drawing(&format!("/G gs {CORNERS}")) }),
        ("deeply", Foreign::drawing(&format!("{}{CORNERS}", "q ".repeat(30)))),
        ("number", Foreign::drawing(&format!("{CORNERS} 0 0 m 99999999999 0 l n"))),
        ("widths", drawn_glyphs(700)),
        ("spot", mixed),
        ("widths", simple_font("TrueType", 32, 990, "abc")),
        ("widths", simple_font("Type1", 32, 990, "abc")),
        ("widths", composite_font("CIDFontType2", 990, "0002")),
        ("glyph", simple_font("TrueType", 32, 1000, "abd")),
        ("glyph", simple_font("Type1", 32, 1000, "abd")),
        ("glyph", composite_font("CIDFontType2", 1000, "0099")),
        ("glyph", composite_font("CIDFontType0", 1000, "0099")),
        ("string", simple_font("TrueType", 32, 1000, &"a".repeat(32_768))),
        ("encoding", simple_font("TrueType", 4, 1000, "abc")),
    ]
}

/// Several streams, divided within an operation, that close too much and too little.
fn divided() -> Foreign {
    Foreign {
        page: "/Contents[4 0 R 5 0 R 6 0 R]",
        more: vec![
            stream("/Filter/ASCIIHexDecode", "3330>"),
            stream("", "re f BX 1 novel EX/Odd ri q 9 0 0 9 0 0 cm/P BMC BT"),
        ],
        ..Foreign::drawing("/P<</MCID 0>>BDC 0 .5 0 rg EMC EMC 20 20 60")
    }
}

fn layers() -> Foreign {
    Foreign {
        catalog: "/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>",
        resources: "/Properties<</On 5 0 R/Off 6 0 R/Both 8 0 R>>/XObject<</X 7 0 R>>",
        more: vec![
            "<</Type/OCG/Name(Logo)>>".into(),
            "<</Type/OCG/Name(Draft)>>".into(),
            stream("/Subtype/Form/BBox[0 0 200 100]/OC 6 0 R", "0 0 200 100 re f"),
            "<</Type/OCMD/OCGs[5 0 R 6 0 R]/P/AllOn>>".into(),
        ],
        ..Foreign::drawing(
            "/OC/Off BDC 0 1 0 rg/Span BMC EMC 0 0 90 90 re f EMC/OC/On BDC 100 9 50 50 re f EMC/X Do/OC/Both BDC 0 0 50 50 re f EMC",
        )
    }
}

/// A filled form with a stamp, links, scripts and an embedded file.
pub fn annotated() -> Foreign {
    Foreign {
        catalog: "/OpenAction 9 0 R/AcroForm<</Fields[5 0 R]>>/Dests<</top[3 0 R/XYZ 0 90 0]>>\
            /Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec/F(a)/EF<</F 10 0 R>>>>]>>>>",
        page: "/AA<</O 9 0 R>>/Annots[5 0 R\
            <</Subtype/Widget/FT/Btn/T(b)/V/Yes/AS/Yes/F 4/Rect[110 70 130 90]/AP<</N<</Yes 7 0 R/Off 8 0 R>>>>>>\
            <</Subtype/Stamp/F 4/Rect[150 10 190 90]/AP<</N 8 0 R>>>>\
            <</Subtype/Stamp/F 2/Rect[0 0 200 100]/AP<</N 7 0 R>>>>\
            <</Subtype/Link/Border[0 0 0]/Rect[10 10 50 30]/A<</S/URI/URI(https://example.com/terms)/Next 9 0 R>>>>\
            <</Subtype/Link/Border[0 0 0]/Rect[60 10 90 30]/Dest/top>>\
            <</Subtype/Link/Border[0 0 0]/Rect[0 0 9 9]/A<</S/URI/URI(javascript:secret)>>>>\
            <</Subtype/Link/Border[0 0 0]/Rect[0 0 9 9]/A<</S/Launch/F(secret)>>>>]",
        resources: "/XObject<</X 7 0 R/Unused 10 0 R>>",
        more: vec![
            "<</Subtype/Widget/FT/Tx/T(name)/V(Ada)/F 4/Rect[10 50 90 90]/AP<</N 6 0 R>>/AA<</K 9 0 R>>>>".into(),
            look("/Tx BMC BT/F 14 Tf 2 5 Td(Ada)Tj ET EMC"),
            stream(
                "/Subtype/Form/BBox[0 0 9 9]/Metadata 10 0 R/PieceInfo<</A 9 0 R>>/AF[10 0 R]",
                "0 .6 0 rg 0 0 9 9 re f",
            ),
            stream("/Subtype/Form/BBox[0 0 40 20]/Matrix[0 1 -1 0 5 5]", "1 0 0 rg 0 0 m 40 0 l 0 20 l f"),
            "<</S/JavaScript/JS(secret)>>".into(),
            stream("/Type/EmbeddedFile", "secret"),
        ],
        ..Foreign::drawing("/X Do 3 0 0 3 0 0 cm")
    }
}

/// Process colours, and a spot colour with a name in Latin-1 that is printed over them.
pub fn inks(spot: &str) -> Foreign {
    Foreign {
        resources: "/ColorSpace<</S[/Separation/Gr#fcn/DeviceCMYK 5 0 R]>>/ExtGState<</G<</OPM 1/op true/TR/Identity\
            /HT<</HalftoneType 1/HalftoneName(x)/Frequency 60/Angle 0/SpotFunction/Round>>>>>>\
            /Shading<</H<</ShadingType 2/ColorSpace/DeviceCMYK/Coords[0 0 200 0]/Function 5 0 R>>>>",
        more: vec![format!("<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0 0]/C1[{spot}]>>").into()],
        ..Foreign::drawing(
            "/H sh 0 1 1 0 k 0 0 40 80 re f 1 .5 0 .2 k 40 0 40 80 re f/G gs 0 0 0 1 k 80 0 40 80 re f/S cs 1 scn 120 0 40 80 re f",
        )
    }
}

fn pictures() -> Foreign {
    let lzw = [0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01];
    Foreign {
        resources: "/XObject<</I 5 0 R>>/ColorSpace<</P[/Indexed/DeviceRGB 1<ff000000ff00>]>>",
        more: vec![stream(
            "/Subtype/Image/Width 5/Height 2/BitsPerComponent 8/ColorSpace/DeviceGray/Filter/LZWDecode/OPI<<>>",
            lzw,
        )],
        ..Foreign::drawing(
            "q 40 0 0 80 0 0 cm/I Do Q q 40 0 0 80 50 0 cm BI/W 2/H 1/BPC 8/CS/RGB/I false ID a EI z EI Q \
            q 40 0 0 80 100 0 cm BI/W 2/H 1/BPC 1/CS/P/F/AHx ID 40> EI Q q 40 0 0 80 150 0 cm BI/W 8/H 1/IM true ID U EI Q",
        )
    }
}

fn transparent() -> Foreign {
    Foreign {
        page: "/Group<</S/Transparency/CS/DeviceRGB/I true>>",
        resources: "/ExtGState<</A<</ca .5/BM[/Novel/Multiply]>>/M<</SMask<</S/Luminosity/G 5 0 R>>>>>>/Pattern<</P 6 0 R>>",
        more: vec![
            stream("/Subtype/Form/BBox[0 0 200 100]/Group<</S/Transparency/CS/DeviceGray>>", ".7 g 100 0 50 100 re f"),
            stream(
                "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 20 20]/XStep 20/YStep 20/Resources<<>>",
                "0 0 1 rg 0 0 10 20 re f",
            ),
        ],
        ..Foreign::drawing("/Pattern cs/P scn 0 0 200 40 re f/A gs 1 0 0 rg 20 20 60 60 re f/M gs 0 g 90 20 99 60 re f")
    }
}

/// Text in an embedded font that has `a`, `b` and `c` as its glyphs 1 to 3, each 1000 units wide.
fn embedded_font(dictionary: String, subtype: &str, flags: u32, string: String) -> Foreign {
    let (key, program) = match subtype {
        "TrueType" | "CIDFontType2" => ("FontFile2", stream("", include_bytes!("../../../text/tests/fonts/discs.ttf"))),
        _ => ("FontFile3", stream("/Subtype/OpenType", include_bytes!("../../../text/tests/fonts/discs.otf"))),
    };
    let descriptor = format!("<</Type/FontDescriptor/FontName/Discs/Flags {flags}/{key} 7 0 R>>");
    Foreign {
        resources: "/Font<</F 5 0 R>>",
        more: vec![format!("<</Type/Font/BaseFont/Discs{dictionary}>>").into(), descriptor.into(), program],
        ..Foreign::drawing(&format!("BT/F 40 Tf 9 40 Td{string}Tj ET"))
    }
}

fn simple_font(subtype: &str, flags: u32, width: u32, text: &str) -> Foreign {
    let widths = format!("/FirstChar 97/LastChar 100/Widths[1000 {width} 1000 1000]");
    let dictionary = format!("/Subtype/{subtype}/Encoding/WinAnsiEncoding/FontDescriptor 6 0 R{widths}");
    embedded_font(dictionary, subtype, flags, format!("({text})"))
}

fn composite_font(subtype: &str, width: u32, cids: &str) -> Foreign {
    let dictionary = format!(
        "/Subtype/Type0/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/{subtype}/BaseFont/Discs\
        /CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/FontDescriptor 6 0 R\
        /CIDToGIDMap/Novel/W[1[1000]2 3 {width}]>>]"
    );
    embedded_font(dictionary, subtype, 4, format!("<{cids}>"))
}

/// A Type 3 font whose glyph is 750 units wide, and whose dictionary states a width.
fn drawn_glyphs(width: u32) -> Foreign {
    let font = format!(
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 750 750]/FontMatrix[.001 0 0 .001 0 0]/CharProcs<</box 6 0 R>>\
        /Encoding<</Differences[97/box]>>/FirstChar 97/LastChar 97/Widths[{width}]>>"
    );
    Foreign {
        resources: "/Font<</F 5 0 R>>",
        more: vec![font.into(), stream("", "750 0 0 0 750 750 d1 0 0 500 750 re f")],
        ..Foreign::drawing("BT/F 40 Tf 9 40 Td(aaa)Tj ET")
    }
}
