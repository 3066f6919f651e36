//! `cube`, and the flags `--cube` of `verify` and `classify`.

use clap::Args;
use magic_square::cubes::{Cube, LazyCube, Property};
use magic_square::{Error, Parsed, Value, Verifier};

use crate::args::{Input, Output, named};
use crate::io::json;
use crate::io::output::{emit, print};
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
    let writer = args.output.writer();
    emit(args.output.output.as_deref(), Status::Yes, |out| Ok(writer.write_cube(&cube, out)?))
}

/// A cube in whichever of the two widest cell types holds it.
enum AnyCube {
    Signed(Cube<i64>),
    Unsigned(Cube<u64>),
}

impl AsCube {
    pub fn verify(&self, input: &Input, verifier: &Verifier, is_json: bool) -> Ending {
        let report = match self.read(input)? {
            AnyCube::Signed(cube) => verifier.verify_cube(&cube),
            AnyCube::Unsigned(cube) => verifier.verify_cube(&cube),
        };
        if is_json {
            let defects = report.defects().iter().map(ToString::to_string).collect();
            let (order, dimension, passed) = (report.order(), report.dimension(), report.passed());
            let verdict = json::CubeVerdict { order, dimension, passed, defects };
            emit(None, Status::Yes, |out| Ok(json::write_line(out, &verdict)?))?;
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

fn classify<T: Value>(cube: &Cube<T>, is_json: bool) -> Ending {
    let names: Vec<_> = cube.properties().into_iter().map(Property::name).collect();
    if is_json {
        let (order, dimension) = (cube.order(), Some(cube.dimension()));
        let class = json::Class { order, dimension, properties: names, details: None };
        return emit(None, Status::Yes, |out| Ok(json::write_line(out, &class)?));
    }
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    print(format_args!("order {}, dimension {}: {names}", cube.order(), cube.dimension()))
}
