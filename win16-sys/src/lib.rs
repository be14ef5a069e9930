//! Raw bindings to what Windows 1.03 exports.
