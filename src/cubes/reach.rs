//! Choosing the formula for a property and an order, and the error to return if there is none.

use alloc::format;
use alloc::vec::Vec;

use num_integer::gcd;

use super::digits::DigitForm;
use super::forms::Form;
use super::property::Property;
use super::shape::Shape;
use crate::error::Error;

pub(super) fn form(shape: Shape, property: Property) -> Result<Form, Error> {
    find(shape, property).ok_or_else(|| refusal(shape, property))
}

fn find(Shape { order, dimension }: Shape, property: Property) -> Option<Form> {
    let n = order as u64;
    let digits =
        |matrix, factors: u64| Some(Form::Digits(DigitForm { matrix, modulus: gcd(n, factors) }));
    let least_odd = if property == Property::Nasik { 9 } else { 7 };
    match property {
        _ if n == 1 => Some(Form::Odd),
        Property::Normal | Property::Magic => (n > 2).then(|| Form::magic(order)),
        _ if dimension > 3 => None,
        Property::Pantriagonal if n % 2 == 1 && n >= 5 => {
            digits([[1, 1, 1], [1, 1, -1], [1, -1, 1]], 3)
        }
        Property::Pantriagonal if n.is_multiple_of(4) => {
            digits([[2, 2, 1], [2, 1, 2], [1, 1, 1]], 30)
        }
        Property::Pantriagonal => None,
        // At order 7, only the steps of the 3-agonals have a common factor with the order.
        _ if n % 2 == 1 && n >= least_odd => {
            digits([[1, 2, 4], [1, 2, -4], [1, -2, 4]], if n == 7 { 1 } else { 105 })
        }
        _ if n.is_multiple_of(8) => digits([[4, 3, 2], [4, 2, -1], [1, 2, 4]], 1260),
        _ => None,
    }
}

/// Returns `true` if it is proved that no normal cube of this shape has the property.
///
/// At order 2, two lines share a cell, so their other cells are equal. Planck's parity theorem holds for
/// each pandiagonal layer of order 4k + 2, whose sum is odd. In three dimensions, Schroeppel proved that
/// no diagonal cube has order 3 or 4, and Rosser and Walker's work on diabolic cubes gives the other
/// minimum orders.
fn is_ruled_out(Shape { order, dimension }: Shape, property: Property) -> bool {
    let (least, fails_parity) = match property {
        Property::Normal | Property::Magic => (3, false),
        Property::Pantriagonal => (4, false),
        Property::Diagonal => (5, false),
        Property::Pandiagonal => (7, true),
        Property::Nasik => (8, true),
    };
    let is_too_small = order == 2 || (dimension == 3 && order < least);
    let is_singly_even = order % 4 == 2;
    is_too_small || (fails_parity && is_singly_even)
}

fn refusal(shape: Shape, property: Property) -> Error {
    // No gap between supported orders is wider than this.
    const WIDEST_GAP: usize = 8;

    let Shape { order, dimension } = shape;
    let works =
        |&n: &usize| Shape::new(n, dimension).is_ok_and(|shape| find(shape, property).is_some());
    let below = (order.saturating_sub(WIDEST_GAP).max(2)..order).rev().find(works);
    let above = (order..order + WIDEST_GAP).find(works);
    let nearest: Vec<_> = below.into_iter().chain(above).collect();
    if is_ruled_out(shape, property) {
        let kind = property.max(Property::Magic).name();
        return Error::NoSuchCube { kind, order, dimension, nearest };
    }
    let needs = match property {
        _ if dimension > 3 => {
            return Error::invalid(format!(
                "this crate has no method for {property} cubes of dimension {dimension}; try dimension 3"
            ));
        }
        Property::Pantriagonal => "an odd order of at least 5, or a multiple of 4",
        Property::Nasik => "an odd order of at least 9, or a multiple of 8",
        _ => "an odd order of at least 7, or a multiple of 8",
    };
    Error::UnsupportedOrder {
        method: format!("{property} cube"),
        order,
        needs: needs.into(),
        nearest,
    }
}
