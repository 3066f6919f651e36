//! The output formats.

use crate::support::named::named_enum;

named_enum! {
    /// An output format for a square. `Display` and `FromStr` use its [`name`](Self::name).
    ///
    /// A [`Reader`](crate::Reader) can read every format except SVG. A blank is written as `.`, or as
    /// `null` in JSON. The bytes of the plain, CSV, TSV and JSON formats will be the same in every
    /// release.
    ///
    /// ```
    /// use magic_square::{Format, Writer, generate};
    ///
    /// assert_eq!(Writer::new("csv".parse()?).render(&generate(3)?)?, "8,1,6\n3,5,7\n4,9,2\n");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Format as "format" {
        /// `table`: right-aligned columns. This is the output of `Display`, followed by a line end.
        #[default]
        Table = "table",
        /// `plain`: one space between cells, and `\n` after each row.
        Plain = "plain",
        /// `csv`: commas between cells, and no header.
        Csv = "csv",
        /// `tsv`: tabs between cells, and no header.
        Tsv = "tsv",
        /// `json`: an array of rows on one line, which is also the form that serde uses.
        Json = "json",
        /// `markdown`: a table with an empty header.
        Markdown = "markdown",
        /// `latex`: a ruled `array`, for maths mode.
        Latex = "latex",
        /// `svg`: a picture, up to order 1,000.
        Svg = "svg",
    }
}

impl Format {
    /// Every format. Later releases may add more.
    pub const ALL: &'static [Self] = &Self::VARIANTS;

    /// Returns the format for a file extension, ignoring letter case.
    ///
    /// ```
    /// use magic_square::Format;
    ///
    /// assert_eq!(Format::from_extension("MD"), Some(Format::Markdown));
    /// assert_eq!(Format::from_extension("txt"), None);
    /// ```
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" => Some(Self::Markdown),
            "tex" => Some(Self::Latex),
            name => name.parse().ok(),
        }
    }
}
