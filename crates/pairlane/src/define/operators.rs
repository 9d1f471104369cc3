//! Operators for values and references alike.

/// A binary operator from a body on references, and optionally its assigning form.
#[doc(hidden)]
#[macro_export]
macro_rules! __operator {
    ($trait:ident::$method:ident $(and $assign:ident::$assign_method:ident)?,
     |$a:ident: $left:ty, $b:ident: $right:ty| -> $output:ty $body:block) => {
        impl core::ops::$trait<&$right> for &$left {
            type Output = $output;
            fn $method(self, $b: &$right) -> $output {
                let $a = self;
                $body
            }
        }
        $crate::define::operator!(@forward $trait::$method, $left, $right => $output: $left, $right);
        $crate::define::operator!(@forward $trait::$method, $left, $right => $output: $left, &$right);
        $crate::define::operator!(@forward $trait::$method, $left, $right => $output: &$left, $right);
        $(
            $crate::define::operator!(@assign $assign::$assign_method, $trait::$method, $left, $right);
            $crate::define::operator!(@assign $assign::$assign_method, $trait::$method, $left, &$right);
        )?
    };
    (@forward $trait:ident::$method:ident, $left:ty, $right:ty => $output:ty: $self:ty, $other:ty) => {
        impl core::ops::$trait<$other> for $self {
            type Output = $output;
            #[inline]
            fn $method(self, other: $other) -> $output {
                <&$left as core::ops::$trait<&$right>>::$method(&self, &other)
            }
        }
    };
    (@assign $assign:ident::$assign_method:ident, $trait:ident::$method:ident, $left:ty, $right:ty) => {
        impl core::ops::$assign<$right> for $left {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                *self = core::ops::$trait::$method(&*self, other);
            }
        }
    };
}
pub use __operator as operator;

/// `Sum` or `Product` over values and references.
#[doc(hidden)]
#[macro_export]
macro_rules! __total {
    ($trait:ident::$method:ident for $type:ty = $start:expr, $operator:tt) => {
        impl<T: core::borrow::Borrow<$type>> core::iter::$trait<T> for $type {
            fn $method<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold($start, |total, term| total $operator term.borrow())
            }
        }
    };
}
pub use __total as total;

/// What follows from `+` and from `-` on a reference, given the neutral element.
#[doc(hidden)]
#[macro_export]
macro_rules! __group_operators {
    ($type:ty, $zero:expr) => {
        $crate::define::operator!(Sub::sub and SubAssign::sub_assign, |a: $type, b: $type| -> $type { a + -b });
        $crate::define::total!(Sum::sum for $type = $zero, +);
        $crate::define::group_operators!(@unary $type, $zero);
    };
    (@unary $type:ty, $zero:expr) => {
        impl core::ops::Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                -&self
            }
        }

        impl Default for $type {
            /// The neutral element of addition.
            fn default() -> Self {
                $zero
            }
        }

        impl Eq for $type {}
    };
}
pub use __group_operators as group_operators;
