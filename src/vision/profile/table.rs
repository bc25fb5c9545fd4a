//! How the tables of the profile format are declared.

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares tables of the format: unknown keys are refused, and a key under `optional` may be
/// left out and is not written while it has its default.
macro_rules! tables {
    ($(
        $(#[$doc:meta])+
        $name:ident { $($(#[$rdoc:meta])* $required:ident: $rtype:ty,)* }
        $(optional { $($(#[$odoc:meta])* $optional:ident: $otype:ty,)* })?
    )*) => {$(
        $(#[$doc])+
        #[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$rdoc])* pub $required: $rtype,)*
            $($($(#[$odoc])*
            #[serde(default, skip_serializing_if = "is_default")]
            pub $optional: $otype,)*)?
        }
    )*};
}

pub(super) use tables;
