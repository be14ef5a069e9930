//! Parser for module-definition (.def) files.
