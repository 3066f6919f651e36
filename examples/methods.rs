//! The six basic methods side by side, and two variants that tutorials teach.

use magic_square::{
    Construction, DoublyEven, Error, Lux, MagicSquare, Siamese, Strachey, StracheyCentered,
    Symmetry, YangHui,
};

fn side_by_side(squares: &[(&str, MagicSquare)]) {
    let texts: Vec<_> = squares.iter().map(|(name, square)| format!("{name}\n{square}")).collect();
    let width = texts.iter().flat_map(|text| text.lines()).map(str::len).max().unwrap_or(0) + 4;
    for line in 0..=squares[0].1.order() {
        let parts =
            texts.iter().map(|text| format!("{:width$}", text.lines().nth(line).unwrap_or("")));
        println!("{}", parts.collect::<String>().trim_end());
    }
    println!();
}

fn main() -> Result<(), Error> {
    side_by_side(&[
        ("siamese", Siamese.build(5)?),
        ("mirrored walk", Siamese.build(5)?.transform(Symmetry::FlipLeftRight)),
        ("yang-hui", YangHui.build(5)?),
        ("transposed", YangHui.build(5)?.transform(Symmetry::Transpose)),
    ]);
    side_by_side(&[("doubly-even", DoublyEven.build(8)?)]);
    side_by_side(&[
        ("strachey", Strachey.build(10)?),
        ("strachey-centered", StracheyCentered.build(10)?),
        ("lux", Lux.build(10)?),
    ]);
    Ok(())
}
