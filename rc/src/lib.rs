//! Compiler for Windows 1.x resource scripts.
