//! One case for each row of docs/crates.md. What it prints must not depend on the width of `usize`.

macro_rules! cases {
    ($($feature:literal => $module:ident,)*) => {
        $(#[cfg(feature = $feature)] mod $module;)*

        /// Those whose feature is on.
        pub const ALL: &[(&str, fn())] = &[$(#[cfg(feature = $feature)] ($feature, $module::run),)*];
    };
}

cases! {
    "aes" => aes,
    "aho-corasick" => aho_corasick,
    "anyhow" => anyhow,
    "arrayvec" => arrayvec,
    "base64" => base64,
    "bitflags" => bitflags,
    "blake2" => blake2,
    "brotli-decompressor" => brotli_decompressor,
    "bumpalo" => bumpalo,
    "byteorder" => byteorder,
    "bytes" => bytes,
    "chacha20poly1305" => chacha20poly1305,
    "chrono" => chrono,
    "crc32fast" => crc32fast,
    "csv-core" => csv_core,
    "embedded-graphics" => embedded_graphics,
    "fastrand" => fastrand,
    "fixedbitset" => fixedbitset,
    "getrandom" => getrandom,
    "half" => half,
    "hashbrown" => hashbrown,
    "heapless" => heapless,
    "hex" => hex,
    "httparse" => httparse,
    "indexmap" => indexmap,
    "itertools" => itertools,
    "itoa" => itoa,
    "libm" => libm,
    "lz4_flex" => lz4_flex,
    "md-5" => md_5,
    "memchr" => memchr,
    "miniz_oxide" => miniz_oxide,
    "miniz_oxide-deflate" => miniz_oxide_deflate,
    "nom" => nom,
    "num-bigint" => num_bigint,
    "percent-encoding" => percent_encoding,
    "postcard" => postcard,
    "rand" => rand,
    "regex" => regex,
    "roxmltree" => roxmltree,
    "rust_decimal" => rust_decimal,
    "ryu" => ryu,
    "semver" => semver,
    "serde_json" => serde_json,
    "sha1" => sha1,
    "sha2" => sha2,
    "slab" => slab,
    "smallvec" => smallvec,
    "thiserror" => thiserror,
    "unicode-segmentation" => unicode_segmentation,
    "unicode-width" => unicode_width,
    "uuid" => uuid,
    "winnow" => winnow,
}
