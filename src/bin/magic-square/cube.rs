//! `cube`, and the flags `--cube` of `verify` and `classify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::cubes::{Cube, LazyCube, Property};
use magic_square::{Error, Format, Parsed, Value, Verifier, Writer};
use serde_json::json;

use crate::args::{Input, Output, named};
use crate::output::{Stop, emit, print};
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
pub struct Build {
    /// The number of cells along each edge
    order: usize,
    /// The number of coordinates of a cell
    #[arg(long, value_name = "D", default_value_t = 3)]
    dimension: usize,
    /// Which lines have the sum
    #[arg(long, value_name = "C", default_value_t = Property::Magic, ignore_case = true, value_parser = named::<Property>(&Property::ALL[1..], Property::name))]
    class: Property,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct AsCube {
    /// Take the squares as the layers of one cube
    #[arg(long)]
    pub cube: bool,
    /// The dimension of that cube [default: what the number of layers gives]
    #[arg(long, value_name = "D", requires = "cube")]
    dimension: Option<usize>,
}

pub fn build(args: &Build) -> Ending {
    let cube = LazyCube::with_property(args.order, args.dimension, args.class)?;
    args.output.check(args.order)?;
    if args.output.format == Format::Json {
        return emit(args.output.output.as_deref(), Status::Yes, |out| {
            write_json(&cube, args.dimension - 2, &mut 0, &mut WithoutLineEnds(out))?;
            Ok(writeln!(out)?)
        });
    }
    args.output.squares(args.order, Status::Yes, |squares| {
        (0..)
            .map_while(|index| cube.layer(index))
            .try_for_each(|layer| squares.write(&layer, args.order))
    })
}

/// Writes the layers from `index` on that fill so many levels of lists.
fn write_json(
    cube: &LazyCube,
    levels: usize,
    index: &mut u64,
    out: &mut dyn Write,
) -> Result<(), Stop> {
    if let Some(layer) = cube.layer(*index).filter(|_| levels == 0) {
        *index += 1;
        return Ok(Writer::new(Format::Json).write(&layer, out)?);
    }
    for item in 0..cube.order() {
        out.write_all(if item == 0 { b"[" } else { b"," })?;
        write_json(cube, levels - 1, index, out)?;
    }
    Ok(out.write_all(b"]")?)
}

/// Drops the line end after each square.
struct WithoutLineEnds<'a>(&'a mut dyn Write);

impl Write for WithoutLineEnds<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes.strip_suffix(b"\n").unwrap_or(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A cube in whichever of the two widest cell types holds it.
enum AnyCube {
    Signed(Cube<i64>),
    Unsigned(Cube<u64>),
}

impl AsCube {
    pub fn verify(&self, input: &Input, verifier: &Verifier, is_json: bool) -> Ending {
        let (report, size) = match self.read(input)? {
            AnyCube::Signed(cube) => (verifier.verify_cube(&cube), size(&cube)),
            AnyCube::Unsigned(cube) => (verifier.verify_cube(&cube), size(&cube)),
        };
        if is_json {
            let defects: Vec<_> = report.defects().iter().map(ToString::to_string).collect();
            print(format_args!(
                r#"{{{size},"passed":{},"defects":{}}}"#,
                report.passed(),
                json!(defects)
            ))?;
        } else {
            print(&report)?;
        }
        Ok(Status::of(report.passed()))
    }

    pub fn classify(&self, input: &Input, is_json: bool) -> Ending {
        match self.read(input)? {
            AnyCube::Signed(cube) => classify(&cube, is_json),
            AnyCube::Unsigned(cube) => classify(&cube, is_json),
        }
    }

    fn read(&self, input: &Input) -> Result<AnyCube, Failure> {
        let layers = input.squares()?;
        input.check_grids(&layers)?;
        input.grid(&layers[0])?;
        let signed = self.joined(&layers).map(AnyCube::Signed);
        let any = signed.or_else(|error| match error {
            Error::Parse { .. } => self.joined(&layers).map(AnyCube::Unsigned),
            _ => Err(error),
        });
        any.map_err(|error| input.refusal(&error))
    }

    fn joined<T: Value>(&self, layers: &[Parsed]) -> Result<Cube<T>, Error> {
        let grids: Result<Vec<_>, _> = layers.iter().map(Parsed::to_grid).collect();
        let cube = Cube::from_layers(grids?)?;
        match self.dimension.filter(|&dimension| dimension != cube.dimension()) {
            // A single cell has every dimension.
            Some(dimension) if cube.order() == 1 => Cube::from_vec(1, dimension, cube.into_vec()),
            Some(dimension) => Err(Error::custom(format!(
                "the layers make a cube of dimension {}, not {dimension}",
                cube.dimension()
            ))),
            None => Ok(cube),
        }
    }
}

/// The first two members of each JSON object.
fn size<T: Value>(cube: &Cube<T>) -> String {
    format!(r#""order":{},"dimension":{}"#, cube.order(), cube.dimension())
}

fn classify<T: Value>(cube: &Cube<T>, is_json: bool) -> Ending {
    let names: Vec<_> = cube.properties().into_iter().map(Property::name).collect();
    if is_json {
        return print(format_args!(r#"{{{},"properties":{}}}"#, size(cube), json!(names)));
    }
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    print(format_args!("order {}, dimension {}: {names}", cube.order(), cube.dimension()))
}
