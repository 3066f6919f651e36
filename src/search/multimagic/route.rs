//! The cheapest way to make a square of each order, and the error if there is no way.

use alloc::format;
use alloc::vec::Vec;

use super::{bimagic, trimagic};
use crate::construction::Construction;
use crate::construction::list::Multimagic;
use crate::error::Error;
use crate::support::memory;
use crate::verify::Property;

/// The largest order whose cells fit `u32`.
const LARGEST_ORDER: usize = u16::MAX as usize;

/// How to make a square of some order.
#[derive(Clone, Copy)]
pub(super) enum Route {
    /// Any magic square will do.
    Standard,
    ClosedForm(Multimagic),
    /// A product of two smaller squares. The power sums of its lines depend only on the power sums of
    /// lines of the factors, so it has the smaller of their two degrees.
    Product {
        factor: usize,
    },
    BimagicSearch,
    TrimagicSearch,
}

#[derive(Clone, Copy)]
struct Plan {
    route: Route,
    /// A rough measure of all the searching on the route.
    cost: u64,
}

/// The best plan for each order up to some bound, at one degree.
pub(super) struct Routes {
    degree: u32,
    plans: Vec<Option<Plan>>,
}

impl Routes {
    /// Finds the routes to an order and to its factors.
    pub fn to(order: usize, degree: u32) -> Result<Self, Error> {
        if degree == 0 {
            return Err(Error::invalid("a multimagic square needs a degree of at least 1, not 0"));
        }
        if order == 0 {
            return Err(Error::ZeroOrder);
        }
        Self::up_to(order.min(LARGEST_ORDER), degree)
    }

    /// Finds the routes to all orders up to `bound`, like a sieve. It visits the orders in ascending
    /// order. When it reaches one, that order's plan is final, and its products with the orders up to
    /// it become candidates for larger orders.
    fn up_to(bound: usize, degree: u32) -> Result<Self, Error> {
        let mut plans: Vec<Option<Plan>> = memory::filled(bound as u64 + 1, None)?;
        // Only perfect powers need a closed form, because those are maps on two or more digits. Testing
        // every order would be slow.
        for base in 2..=bound.isqrt() {
            let mut power = base * base;
            while power <= bound {
                plans[power] = closed_form(power, degree);
                power *= base;
            }
        }
        for order in 1..=bound {
            plans[order] = standard(order, degree).or(plans[order]).or(search(order, degree));
            let Some(block) = plans[order] else { continue };
            for factor in 2..=order.min(bound / order) {
                let Some(outer) = plans[factor] else { continue };
                let cost = outer.cost + block.cost;
                let best = &mut plans[factor * order];
                if best.is_none_or(|best| cost < best.cost) {
                    *best = Some(Plan { route: Route::Product { factor }, cost });
                }
            }
        }
        Ok(Self { degree, plans })
    }

    /// Returns the route to an order, or an error that says why there is none.
    pub fn get(&self, order: usize) -> Result<Route, Error> {
        match self.plans.get(order) {
            Some(Some(plan)) => Ok(plan.route),
            _ => Err(no_route_error(order, self.degree, nearest(order, self.degree)?)),
        }
    }
}

fn standard(order: usize, degree: u32) -> Option<Plan> {
    let will_do = order == 1 || (degree == 1 && order != 2);
    will_do.then_some(Plan { route: Route::Standard, cost: 0 })
}

fn closed_form(order: usize, degree: u32) -> Option<Plan> {
    // A square of a higher degree works too. The loop ends at the first degree that has no method.
    let mut methods = (degree..=u32::MAX).map_while(|degree| Multimagic::new(degree).ok());
    let method = methods.find(|method| method.supports(order))?;
    Some(Plan { route: Route::ClosedForm(method), cost: 0 })
}

fn search(order: usize, degree: u32) -> Option<Plan> {
    // The trimagic search is faster, so it is also used for degree 2.
    if degree <= 3 && trimagic::reaches(order) {
        Some(Plan { route: Route::TrimagicSearch, cost: trimagic::cost(order) })
    } else if degree == 2 && bimagic::reaches(order) {
        Some(Plan { route: Route::BimagicSearch, cost: bimagic::cost(order) })
    } else {
        None
    }
}

/// The closest orders below and above that have a route.
fn nearest(order: usize, degree: u32) -> Result<Vec<usize>, Error> {
    let plans = Routes::up_to(LARGEST_ORDER, degree)?.plans;
    let below = (2..order.min(plans.len())).rfind(|&n| plans[n].is_some());
    let above = (order..plans.len()).find(|&n| plans[n].is_some());
    Ok(below.into_iter().chain(above).collect())
}

fn no_route_error(order: usize, degree: u32, nearest: Vec<usize>) -> Error {
    // If no square of some degree exists, then none of a higher degree exists either.
    let (property, method) = match degree {
        1 => (Property::Magic, "multimagic".into()),
        2 => (Property::Bimagic, "bimagic".into()),
        3 => (Property::Trimagic, "trimagic".into()),
        _ => (Property::Trimagic, format!("{degree}-multimagic")),
    };
    if let Some(kind) = property.ruled_out(order) {
        return Error::NoSuchSquare { kind, order, nearest };
    }
    let needs = if order > LARGEST_ORDER {
        "an order whose cells fit u32 (at most 65,535)"
    } else if degree == 3 && matches!(order, 12 | 16) {
        "an order that this crate can build (trimagic squares of orders 12 and 16 are known, but it cannot build them yet)"
    } else {
        "an order that this crate can build"
    };
    Error::UnsupportedOrder { method, order, needs: needs.into(), nearest }
}
