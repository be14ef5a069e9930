//! What `std::env::consts` holds.

pub mod os {
    pub const OS: &str = "dos";
    pub const FAMILY: &str = "";
    pub const EXE_EXTENSION: &str = "exe";
    pub const EXE_SUFFIX: &str = ".exe";
    pub const DLL_EXTENSION: &str = "";
    pub const DLL_PREFIX: &str = "";
    pub const DLL_SUFFIX: &str = "";
}
