//! One square of each special kind, and what a refusal says.

use magic_square::{
    Error, Grid, Property, Value, antimagic, construction, heterosquare, multiplicative,
};

fn show<T: Value>(name: &str, grid: &Grid<T>) {
    let names: Vec<_> = grid.properties().into_iter().map(Property::name).collect();
    println!("{name}: {}\n{grid}\n", names.join(", "));
}

fn main() -> Result<(), Error> {
    for (name, order) in [
        ("lozenge", 5),
        ("pandiagonal", 9),
        ("ultramagic", 5),
        ("most-perfect", 8),
        ("concentric", 6),
        ("product", 9),
        ("bimagic", 8),
    ] {
        show(name, &construction(name)?.build(order)?.into_grid());
    }
    show("multiplicative", &multiplicative(4)?);
    show("heterosquare", &heterosquare(3)?);
    show("antimagic", &antimagic(5)?);

    for (name, order) in [("pandiagonal", 6), ("bimagic", 10)] {
        if let Err(error) = construction(name)?.build(order) {
            println!("{error}");
        }
    }
    Ok(())
}
