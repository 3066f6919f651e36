//! The manual. These pages are also the files in the package's folder `docs`.

/// Declares a page from its file. The links that are defined here come first, and so win over the
/// file's own, which lead to other files.
macro_rules! page {
    ($name:ident, $summary:literal, $($text:expr),*) => {
        #[doc = $summary]
        ///
        /// [cubes]: ../cubes/index.html
        /// [classroom]: ../classroom/index.html
        /// [formats]: ../formats/index.html
        /// [plot]: #plot
        ///
        $(#[doc = $text])*
        pub mod $name {}
    };
}

page!(
    architecture,
    "The types, the layers, the algorithms and the checks.",
    include_str!("../docs/architecture.md")
);
page!(
    classroom,
    "Textbook problems, grades, worked solutions and worksheets.",
    include_str!("../docs/classroom.md")
);
page!(
    command_line,
    "Commands, flags, defaults and exit statuses.",
    include_str!("../docs/command-line.md")
);
page!(cubes, "Magic cubes and hypercubes.", include_str!("../docs/cubes.md"));
page!(
    formats,
    "What is read and written, and what is refused.",
    include_str!("../docs/formats.md")
);
page!(
    performance,
    "Every measured figure, with its command and hardware.",
    include_str!("../docs/performance.md"),
    "\n## Plot\n",
    concat!("<div>", include_str!("../docs/performance.svg"), "</div>")
);
