//! The HTML that all printable pages share. They have no scripts, and fit both A4 and Letter paper.

use alloc::format;
use alloc::string::String;

use crate::wording::Language;

const STYLE: &str = "\
@page { margin: 12mm }
body { width: 184mm; margin: 0 auto; font: 10pt/1.25 sans-serif; color: #000; background: #fff }
h1 { margin: 0 0 4mm; font-size: 17pt; overflow-wrap: anywhere }
p { margin: 0 0 3mm }
div { orphans: 1; widows: 1 }
figure { display: inline-block; margin: 0 0 3mm; vertical-align: top; break-inside: avoid }
figcaption { margin: 0 4mm 1mm 0; font-size: 9pt }
@media screen { body { margin: 12mm auto } }
";

/// Returns a whole page. The title and the body must already be escaped as HTML.
pub(super) fn page(language: Language, title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{title}</title>\n<style>\n{STYLE}{style}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}
