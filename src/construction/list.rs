//! The one list of the built-in methods.

use super::interface::Construction;
use super::lazy::LazySquare;
use super::methods::reach::{Method, Reach};
use crate::construction::steps::Steps;
use crate::error::Error;
use crate::square::MagicSquare;
use crate::support::named::find_named;
use crate::support::order::MAX_ORDER;

/// Exports each type, implements `Construction` for it, and adds its values to `ALL`.
macro_rules! built_in {
    ($($module:ident::$type:ident => [$($value:expr),*],)*) => {
        const ALL: &[&(dyn Construction + Send + Sync)] = &[$($(&$value,)*)*];

        $(
            pub use super::methods::$module::$type;

            impl Construction for $type {
                fn name(&self) -> &str {
                    self.reach().label()
                }

                fn supports(&self, order: usize) -> bool {
                    order <= MAX_ORDER && self.reach().reaches(order)
                }

                fn build(&self, order: usize) -> Result<MagicSquare, Error> {
                    self.lazy(order)?.to_square()
                }

                fn lazy(&self, order: usize) -> Result<LazySquare, Error> {
                    self.reach().check(order)?;
                    Ok(LazySquare::from_form(order, self.form(order as u64)))
                }

                fn explain(&self, order: usize) -> Result<Steps, Error> {
                    Steps::check_order(order)?;
                    self.reach().check(order)?;
                    match Self::PROCEDURE {
                        Some(steps) => Ok(steps(order)?.named(self.name())),
                        None => Steps::finished(self.name(), self.build(order)?.as_ref()),
                    }
                }
            }
        )*
    };
}

built_in! {
    siamese::Siamese => [Siamese],
    yang_hui::YangHui => [YangHui],
    doubly_even::DoublyEven => [DoublyEven],
    strachey::Strachey => [Strachey],
    strachey::StracheyCentered => [StracheyCentered],
    lux::Lux => [Lux],
    lozenge::Lozenge => [Lozenge],
    pandiagonal::Pandiagonal => [Pandiagonal],
    pandiagonal::Ultramagic => [Ultramagic],
    most_perfect::MostPerfect => [MostPerfect],
    concentric::Concentric => [Concentric],
    product::Product => [Product],
    multimagic::Multimagic => [Multimagic::BIMAGIC, Multimagic::TRIMAGIC],
    franklin::Franklin => [Franklin],
}

/// Returns the built-in methods. Later releases may add more.
///
/// ```
/// let for_six = magic_square::constructions().iter().filter(|method| method.supports(6));
/// let names: Vec<_> = for_six.map(|method| method.name()).collect();
/// assert_eq!(names, ["strachey", "strachey-centered", "lux", "concentric"]);
/// ```
#[doc(alias = "methods")]
pub fn constructions() -> &'static [&'static (dyn Construction + Send + Sync)] {
    ALL
}

/// Looks up one of the [`constructions`] by its name, in any letter case.
///
/// # Errors
///
/// Returns an error if there is no method with this name. Its message lists the valid names.
///
/// # Examples
///
/// ```
/// assert_eq!(magic_square::construction("yang-hui")?.build(3)?[(0, 0)], 4);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias = "method")]
pub fn construction(name: &str) -> Result<&'static (dyn Construction + Send + Sync), Error> {
    find_named("method", name, constructions(), |method| method.name())
}
