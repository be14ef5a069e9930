//! The methods that `std` adds to the floats.

unsafe extern "C" {
    #[link_name = "absent.the C library's mathematics"]
    safe fn needs_mathematics() -> !;
}

macro_rules! methods {
    ($($float:ident)+) => {$(
        impl $float {
            methods!(@core $float, const floor(), const ceil(), const round(), const round_ties_even(), const trunc());
            methods!(@core $float, const fract(), const mul_add(factor: Self, addend: Self));
            methods!(@core $float, div_euclid(divisor: Self), rem_euclid(divisor: Self), powi(power: i32), sqrt());
            methods!(@absent acosh(), asinh(), atanh(), cosh(), exp(), exp2(), gamma(), ln(), log2(), log10());
            methods!(@absent log(Self), powf(Self));

            #[rustc_allow_incoherent_impl]
            pub fn ln_gamma(self) -> (Self, i32) {
                needs_mathematics()
            }
        }
    )+};
    (@core $float:ident, $(const $name:ident($($parameter:ident: $ty:ty),*)),+) => {$(
        #[rustc_allow_incoherent_impl]
        pub const fn $name(self, $($parameter: $ty),*) -> Self {
            core::$float::math::$name(self, $($parameter),*)
        }
    )+};
    (@core $float:ident, $($name:ident($($parameter:ident: $ty:ty),*)),+) => {$(
        #[rustc_allow_incoherent_impl]
        pub fn $name(self, $($parameter: $ty),*) -> Self {
            core::$float::math::$name(self, $($parameter),*)
        }
    )+};
    (@absent $($name:ident($($ty:ty)?)),+) => {$(
        #[rustc_allow_incoherent_impl]
        pub fn $name(self, $(_: $ty)?) -> Self {
            needs_mathematics()
        }
    )+};
}

methods!(f32 f64);
