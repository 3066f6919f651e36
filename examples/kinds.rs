//! Prints one square of each special kind, and the errors for orders that a method cannot build.

use magic_square::{
    AsGrid, Construction, Error, Multimagic, Property, Value, antimagic, construction,
    heterosquare, multiplicative,
};

fn show<T: Value>(name: &str, grid: &impl AsGrid<T>) {
    let grid = grid.as_grid();
    let names: Vec<_> = grid.properties().into_iter().map(Property::name).collect();
    println!("{name}: {}\n{grid}\n", names.join(", "));
}

fn main() -> Result<(), Error> {
    for (name, order) in [
        ("lozenge", 5),
        ("pandiagonal", 9),
        ("ultramagic", 8),
        ("franklin", 8),
        ("most-perfect", 8),
        ("concentric", 6),
        ("product", 9),
        ("bimagic", 8),
    ] {
        show(name, &construction(name)?.build(order)?.into_grid());
    }
    for (degree, order) in [(3, 32), (4, 256)] {
        let square = Multimagic::new(degree)?.build(order)?;
        println!("order {order} is magic up to power {degree}: {}\n", square.is_multimagic(degree));
    }
    #[cfg(feature = "multimagic-search")]
    show("bimagic, by search", &magic_square::multimagic(12, 2, 0)?);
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
