//! Links 8086 objects into Windows NE and DOS MZ programs.
