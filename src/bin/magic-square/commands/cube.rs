//! `cube`, and the flags `--cube` of `verify` and `classify`.

use std::io::Write;

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::cubes::{Cube, Defect, LazyCube, Property, Report};
use magic_square::{Error, Grid, Parsed, Value, Values};

use super::classify::{Classify, write_class};
use super::verify::Verify;
use crate::args::{Input, Output, named};
use crate::io::json;
use crate::io::output::emit;
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
pub struct Build {
    /// The number of cells along each edge
    order: usize,
    /// The number of dimensions
    #[arg(long, value_name = "D", default_value_t = 3)]
    dimension: usize,
    /// The class of cube, which says which lines have the magic sum
    #[arg(long, value_name = "C", default_value_t = Property::Magic, ignore_case = true, value_parser = named::<Property>(&Property::ALL[1..], Property::name))]
    class: Property,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct AsCube {
    /// Read the squares as the layers of one or more cubes
    #[arg(long)]
    pub cube: bool,
    /// The dimension of each cube [default: the dimension at which all the layers form one cube, or else 3]
    #[arg(long, value_name = "D", requires = "cube")]
    dimension: Option<usize>,
}

pub fn build(args: &Build) -> Ending {
    let cube = LazyCube::with_property(args.order, args.dimension, args.class)?;
    let writer = args.output.writer();
    emit(args.output.output.as_deref(), Status::Yes, |out| Ok(writer.write_cube(&cube, out)?))
}

/// The layers of a file, a unit of which all their cells are multiples, and the stated sum as a count of
/// that unit.
struct Layers {
    squares: Vec<Parsed>,
    unit: Fraction,
    sum: Option<i128>,
}

impl Layers {
    fn read(input: &Input, sum: Option<&str>) -> Result<Self, Failure> {
        let squares = input.squares(&input.reader(sum))?.collect::<Result<Vec<_>, _>>()?;
        let unit =
            squares.iter().try_fold(Fraction::ONE, |unit, layer| unit.common_unit(layer.unit()))?;
        for layer in &squares {
            input.check_margin(layer)?;
            input.grid(layer, unit)?;
        }
        let sum_in_unit = |layer: &Parsed| layer.sum()?.checked_mul(layer.unit().in_units(unit)?);
        Ok(Self { sum: squares.first().and_then(sum_in_unit), squares, unit })
    }

    fn cubes<T: Value>(&self, as_cube: &AsCube) -> Result<Vec<Cube<T>>, Error> {
        let grids: Result<Vec<Grid<T>>, _> =
            self.squares.iter().map(|layer| layer.to_counts(self.unit)).collect();
        Cube::all_from_layers(&grids?, as_cube.dimension)
    }
}

/// Evaluates an expression for the cubes, with `i64` cells if they fit and otherwise with `u64` cells.
macro_rules! with_cubes {
    ($layers:expr, $args:expr, |$cubes:ident| $body:expr) => {
        match $layers.cubes::<i64>(&$args.as_cube) {
            Ok($cubes) => $body,
            Err(Error::Parse { .. }) => {
                let unsigned = $layers.cubes::<u64>(&$args.as_cube);
                let $cubes = unsigned.map_err(|error| $args.input.refusal(&error))?;
                $body
            }
            Err(error) => return Err($args.input.refusal(&error)),
        }
    };
}

pub fn verify(args: &Verify) -> Ending {
    let layers = Layers::read(&args.input, args.rules.sum.as_deref())?;
    let mut verifier = args.verifier(layers.sum);
    // Counts of a unit such as 0.1 must not be mistaken for the numbers 1, 2, 3, ….
    let is_fractional = layers.unit != Fraction::ONE;
    if is_fractional && args.rules.values != Some(Values::Any) {
        verifier = verifier.values(Values::Distinct);
    }
    let is_not_whole = is_fractional && args.rules.values == Some(Values::Normal);
    let reports: Vec<_> = with_cubes!(layers, args, |cubes| cubes
        .iter()
        .map(|cube| verifier.verify_cube(cube))
        .collect());
    let number = |count| layers.unit.format_multiple(count);
    let passed = |report: &Report| report.passed() && !is_not_whole;
    emit(None, Status::of(reports.iter().all(passed)), |out| {
        for (report, index) in reports.iter().zip(1..) {
            let defects = report.defects().iter().chain(is_not_whole.then_some(&Defect::NotWhole));
            let defects: Vec<_> = defects.map(|defect| defect.describe(number)).collect();
            if args.json {
                let verdict = json::CubeVerdict {
                    order: report.order(),
                    dimension: report.dimension(),
                    passed: passed(report),
                    defects,
                };
                json::write_line(out, &verdict)?;
                continue;
            }
            if reports.len() > 1 {
                write!(out, "cube {index}: ")?;
            }
            let text = if is_not_whole { defects.join("\n") } else { report.describe(number) };
            writeln!(out, "{text}")?;
        }
        Ok(())
    })
}

pub fn classify(args: &Classify) -> Ending {
    let layers = Layers::read(&args.input, None)?;
    let classes: Vec<_> = with_cubes!(layers, args, |cubes| cubes
        .iter()
        .map(|cube| class(cube, layers.unit))
        .collect());
    emit(None, Status::Yes, |out: &mut dyn Write| {
        Ok(classes.iter().try_for_each(|class| write_class(out, class, args.json))?)
    })
}

fn class<T: Value>(cube: &Cube<T>, unit: Fraction) -> json::Class {
    let holds = |&property: &Property| property != Property::Normal || unit.denominator() == 1;
    let properties = cube.properties().into_iter().filter(holds).map(Property::name).collect();
    json::Class {
        order: cube.order(),
        dimension: Some(cube.dimension()),
        properties,
        details: None,
    }
}
