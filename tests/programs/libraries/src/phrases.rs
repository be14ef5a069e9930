//! A library that has only resources.
