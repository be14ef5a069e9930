//! A font for Windows 2.03, whose three letters A, B and C are a triangle, a box and a cross.
