//! Which lanes each kind of bulk work takes on the active back end.

use crate::arithmetic::{Arithmetic, Batching};
use crate::curve::Curve;
use crate::group::Field;

/// Whether this target has limbs in lanes for the curve, on some back end.
pub const fn has_limb_lanes<C: Curve>() -> bool {
    cfg_select! {
        vectors => crate::limb_lanes::serves(&C::SPEC),
        _ => false,
    }
}

/// Expands the macro `$limbs` with the layouts of the curve `C` for the active vector unit, and with that unit.
/// Evaluates `$otherwise` where there are no limbs in lanes, or where that macro gives `None`.
#[cfg(vectors)]
macro_rules! with_limbs {
    (|$unit:ident| $limbs:ident!($($arguments:tt)*) else $otherwise:expr) => {
        match <C::LimbGate as $crate::limb_lanes::Gate>::enter(|| match $crate::backend::Backend::active() {
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Backend::Avx2 if let Some($unit) = $crate::limb_lanes::Avx2::detect() => {
                $limbs!(C::Avx2Limbs, $unit, $($arguments)*)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Backend::Ifma if let Some($unit) = $crate::limb_lanes::Ifma::detect() => {
                $limbs!(C::IfmaLimbs, $unit, $($arguments)*)
            }
            #[cfg(v128)]
            $crate::rns::V128::BACKEND => {
                let $unit = $crate::limb_lanes::V128::UNIT;
                $limbs!(C::V128Limbs, $unit, $($arguments)*)
            }
            _ => None,
        }) {
            Some(result) => result,
            None => $otherwise,
        }
    };
}

#[cfg(not(vectors))]
macro_rules! with_limbs {
    (|$unit:ident| $limbs:ident!($($arguments:tt)*) else $otherwise:expr) => {
        $otherwise
    };
}

#[cfg(vectors)]
macro_rules! limb_arithmetic {
    ($layouts:ty, $unit:ident, |$a:ident| $body:expr) => {{
        let $a = $crate::limb_lanes::LimbLanes::<$layouts>::new($unit);
        Some($body)
    }};
}

/// A formula in G2 has four products for each reduction, so there the RNS keeps up with limbs of doubles.
#[cfg(vectors)]
macro_rules! limb_points {
    ($layouts:ty, $unit:ident, |$a:ident| $body:expr) => {{
        use $crate::limb_lanes::{Format, Layouts, Unit};
        if const { F::LEN == 1 || matches!(<$layouts as Layouts>::Unit::FORMAT, Format::Integer) } {
            limb_arithmetic!($layouts, $unit, |$a| $body)
        } else {
            None
        }
    }};
}

#[cfg(vectors)]
macro_rules! limb_elements {
    ($layouts:ty, $unit:ident, $field:ident, |$lanes:ident| $body:expr) => {{
        let $lanes =
            $crate::limb_lanes::LimbElements::<<$layouts as $crate::limb_lanes::Layouts>::$field>::new($unit);
        Some($body)
    }};
}

/// Evaluates the body with `$lanes` as the fastest [`ElementLanes`](crate::field::ElementLanes) for the field `Base`
/// or `Order` of the curve `C`.
macro_rules! with_element_lanes {
    ($field:ident, |$lanes:ident| $body:expr) => {
        with_limbs!(|unit| limb_elements!($field, |$lanes| $body) else $crate::field::with_kernel!(|kernel| {
            let $lanes = $crate::field::OneLane::<C::$field, _>::new(kernel);
            $body
        }))
    };
}

/// Evaluates the body with `$a` as the fastest [`Lanewise`](crate::arithmetic::Lanewise) arithmetic of the curve `C`.
#[cfg(feature = "alloc")]
macro_rules! with_lanewise {
    (|$a:ident| $body:expr) => {
        with_limbs!(|unit| limb_arithmetic!(|$a| $body) else with_words!(|$a| $body))
    };
}

/// Evaluates the body with `$a` as the fastest arithmetic for many projective points of the curve `C` over `F`.
macro_rules! with_point_lanes {
    (|$a:ident| $body:expr) => {
        with_limbs!(|unit| limb_points!(|$a| $body) else {
            if const { F::LEN == 1 && $crate::engine::lanes::has_limb_lanes::<C>() } {
                with_words!(|$a| $body)
            } else {
                with_arithmetic!(|single| {
                    let $a = $crate::arithmetic::Arithmetic::batch(single);
                    $body
                })
            }
        })
    };
}

/// What lanes offer for projective points on the active back end.
pub fn point_batching<C: Curve, F: Field>() -> Batching {
    fn of<A: Arithmetic>(_: A) -> Batching {
        Batching::of::<A>()
    }
    with_point_lanes!(|a| of(a))
}
