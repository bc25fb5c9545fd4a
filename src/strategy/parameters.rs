//! The numbers that a strategy file sets.

/// One number in a strategy file, with the bounds that the file and the tuner must keep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parameter {
    /// Its key under `[parameters]`.
    pub name: &'static str,
    pub min: f64,
    pub max: f64,
}

/// Declares a struct of parameters, with their bounds as `ALL` and a constructor in that order.
///
/// What each one means is written once, in the kind's shipped file under `strategies/`.
macro_rules! parameters {
    ($(#[$doc:meta])* $name:ident: $float:ty { $($field:ident: $min:literal ..= $max:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy)]
        pub(in crate::strategy) struct $name {
            $(pub $field: $float,)*
        }

        impl $name {
            pub const ALL: &[$crate::strategy::Parameter] = &[
                $($crate::strategy::Parameter { name: stringify!($field), min: $min, max: $max },)*
            ];

            pub fn new(values: &[f64]) -> $name {
                let &[$($field),*] = values else {
                    unreachable!("a strategy file holds one value for each parameter");
                };
                $name { $($field: $field as $float,)* }
            }
        }
    };
}

pub(super) use parameters;
