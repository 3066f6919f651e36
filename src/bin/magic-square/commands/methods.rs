//! Choosing a method, among the constructions and the library's plain functions.

use std::ops::ControlFlow;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use magic_square::{
    Construction, Error, Grid, LazySquare, MagicSquare, Multimagic, MultimagicSearch, antimagic,
    construction, constructions, heterosquare, multiplicative,
};

use crate::io::progress::Progress;
use crate::status::{Failure, note};

type GridMethod = fn(usize) -> Result<Grid<u64>, Error>;

/// The methods whose results are not magic by addition.
const GRID_METHODS: [(&str, GridMethod); 3] = [
    ("multiplicative", multiplicative),
    ("heterosquare", |order| heterosquare(order)?.cast()),
    ("antimagic", |order| antimagic(order)?.cast()),
];

#[derive(Args)]
pub struct Square {
    /// The number of rows
    pub order: usize,
    /// The method that builds the square [default: the same as Octave's magic(n)]
    #[arg(long, value_name = "M", ignore_case = true, value_parser = names())]
    pub method: Option<String>,
    /// With --method multimagic, the highest power of the cells that must still form a magic square
    #[arg(long, value_name = "T")]
    degree: Option<u32>,
    /// The seed for multimagic squares that are found by a search [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub enum Built {
    Lazy(LazySquare),
    Searched(MagicSquare),
    NotMagic(Grid<u64>),
}

fn names() -> impl TypedValueParser<Value = String> {
    let names = constructions().iter().map(|&method| method.name()).chain(["multimagic"]);
    PossibleValuesParser::new(names.chain(GRID_METHODS.map(|(name, _)| name)))
        .map(|name| name.to_lowercase())
}

impl Square {
    pub fn build(&self) -> Result<Built, Failure> {
        let built = self.by_method()?;
        if self.seed.is_some() && !matches!(built, Built::Searched(_)) {
            // `random` has no special properties, so it is only a substitute for the default method.
            let advice = if self.method.is_none() {
                "; `magic-square random` gives other squares"
            } else {
                ""
            };
            note(format_args!(
                "note: at order {} this method always builds the same square, so --seed has no effect{advice}",
                self.order
            ));
        }
        Ok(built)
    }

    fn by_method(&self) -> Result<Built, Failure> {
        Ok(match (self.method.as_deref(), self.degree) {
            (Some("multimagic"), Some(degree)) => self.multimagic(degree)?,
            (Some("bimagic"), None | Some(2)) => self.multimagic(2)?,
            (Some("trimagic"), None | Some(3)) => self.multimagic(3)?,
            (Some("multimagic"), None) | (_, Some(_)) => {
                return Err(Failure::bad("--method multimagic and --degree must be used together"));
            }
            (None, None) => Built::Lazy(LazySquare::new(self.order)?),
            (Some(name), None) => match GRID_METHODS.iter().find(|method| method.0 == name) {
                Some((_, build)) => Built::NotMagic(build(self.order)?),
                None => Built::Lazy(construction(name)?.lazy(self.order)?),
            },
        })
    }

    fn multimagic(&self, degree: u32) -> Result<Built, Error> {
        if let Ok(lazy) = Multimagic::new(degree).and_then(|method| method.lazy(self.order)) {
            return Ok(Built::Lazy(lazy));
        }
        let progress = Progress::open_ended("searching", "steps");
        let shown = progress.clone();
        let search =
            MultimagicSearch::new(degree).seed(self.seed.unwrap_or(0)).on_progress(move |steps| {
                shown.set(steps);
                ControlFlow::Continue(())
            });
        let found = search.find(self.order);
        progress.clear();
        found.map(Built::Searched)
    }
}
