//! MATLAB's uses of `magic(n)`, with `f64` matrices in nalgebra and ndarray.
//!
//! `cargo run --example matlab --features nalgebra035,ndarray017`

use magic_square::{Error, generate};

fn main() -> Result<(), Error> {
    // A = magic(4);
    let square = generate(4)?;

    // sum(A), sum(diag(A)), A * A', A / 34
    let a = square.to_array2::<f64>();
    println!("column sums: {}", a.sum_axis(ndarray::Axis(0)));
    println!("trace: {}", a.diag().sum());
    println!("A * A':\n{}", a.dot(&a.t()));
    println!("doubly stochastic:\n{:.3}", &a / 34.0);

    // A(2, 3), A * ones(4, 1), A(2:3, 2:3), A(:)'
    let a = square.to_dmatrix::<f64>();
    println!("A(2, 3): {}", a[(1, 2)]);
    println!("row sums: {:?}", (&a * nalgebra::DVector::repeat(4, 1.0)).as_slice());
    println!("the middle block adds up to {}", a.view((1, 1), (2, 2)).sum());
    println!("by columns: {:?}", a.as_slice());

    // Without a matrix crate, the cells come in reading order.
    println!("by rows: {:?}", square.to_f64());
    Ok(())
}
