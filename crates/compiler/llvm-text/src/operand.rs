//! Reads types, attributes and operands.

use rustc_hash::FxHashMap;

use crate::layout::Layout;
use crate::tokens::{Result, Token, Tokens, unescape};
use crate::{Attributes, BlockId, LocalId, MAX_NESTING, SymbolId, Type, Value, ValueKind};

/// Far above the 128 bits of Rust's integers; LLVM makes wider ones only to copy small aggregates.
const MAX_INTEGER_BITS: u32 = 4096;
/// Named types can double in size with each line, so their expansion has a budget.
const MAX_TYPE_NODES: usize = 100_000;
/// What all types together may have beyond that, for each byte of the module.
const TYPE_NODES_PER_BYTE: usize = 16;

/// The names in scope, and the statement being read.
pub struct Reader<'a> {
    pub tokens: Tokens<'a>,
    pub layout: Layout,
    pub type_bodies: FxHashMap<&'a str, Tokens<'a>>,
    pub symbols: FxHashMap<&'a str, SymbolId>,
    pub locals: FxHashMap<&'a str, LocalId>,
    pub labels: FxHashMap<&'a str, BlockId>,
    depth: usize,
    type_nodes: usize,
    type_nodes_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(module_size: usize) -> Self {
        Reader {
            tokens: Tokens::new(""),
            layout: Layout::default(),
            type_bodies: FxHashMap::default(),
            symbols: FxHashMap::default(),
            locals: FxHashMap::default(),
            labels: FxHashMap::default(),
            depth: 0,
            type_nodes: 0,
            type_nodes_left: MAX_TYPE_NODES + TYPE_NODES_PER_BYTE * module_size,
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(format!("nesting deeper than {MAX_NESTING}"));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads items separated by commas, and the mark that closes them.
    pub fn list<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.eat(close) {
            if !items.is_empty() {
                self.tokens.expect(',')?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn ty(&mut self) -> Result<Type> {
        self.type_nodes = 0;
        self.inner_type()
    }

    fn inner_type(&mut self) -> Result<Type> {
        self.type_nodes += 1;
        if self.type_nodes > MAX_TYPE_NODES {
            return Err(format!("a type of more than {MAX_TYPE_NODES} parts"));
        }
        let too_many = || format!("types of more than {TYPE_NODES_PER_BYTE} parts for each byte of the module");
        self.type_nodes_left = self.type_nodes_left.checked_sub(1).ok_or_else(too_many)?;
        self.nested(|this| {
            let before = this.tokens;
            match this.tokens.advance() {
                Token::Word("ptr") => Ok(this.layout.pointer()),
                Token::Word(word) => scalar_type(word).map_or_else(|| before.unexpected("a type"), Ok),
                Token::Local(name) => {
                    let body =
                        *this.type_bodies.get(name).ok_or_else(|| format!("the type `%{name}` is not defined"))?;
                    let after = std::mem::replace(&mut this.tokens, body);
                    let ty = this.inner_type();
                    this.tokens = after;
                    ty
                }
                Token::Mark('{') => {
                    Ok(Type::Struct { packed: false, fields: this.list('}', Self::inner_type)?.into() })
                }
                Token::Mark('<') if this.tokens.eat('{') => {
                    let fields = this.list('}', Self::inner_type)?.into();
                    this.tokens.expect('>')?;
                    Ok(Type::Struct { packed: true, fields })
                }
                Token::Mark(open @ ('[' | '<')) => {
                    let count = this.tokens.number()?;
                    this.tokens.expect_word("x")?;
                    let element = this.inner_type()?.into();
                    this.tokens.expect(if open == '[' { ']' } else { '>' })?;
                    Ok(if open == '[' { Type::Array(count, element) } else { Type::Vector(count, element) })
                }
                _ => before.unexpected("a type"),
            }
        })
    }

    /// Reads flags and attributes up to the next type, value or mark.
    pub fn attributes(&mut self) -> Result<Attributes> {
        let (mut attributes, mut is_result, mut is_kept) = (Attributes::default(), false, false);
        while let Token::Word(word) = self.tokens.current {
            if scalar_type(word).is_some() || starts_value(word) {
                break;
            }
            self.tokens.advance();
            match word {
                "signext" => attributes.sign_extend = true,
                "sret" => attributes.result_pointer = true,
                "noalias" => attributes.no_alias = true,
                "readonly" | "readnone" => attributes.read_only = true,
                "captures" => {
                    attributes.not_kept_for_writing = true;
                    loop {
                        match self.tokens.advance() {
                            Token::Mark(')') | Token::End => break,
                            Token::Word("provenance") => (attributes.not_kept_for_writing, is_kept) = (false, true),
                            Token::Word("none") => attributes.not_kept = true,
                            Token::Mark(_) => {}
                            _ => is_kept = true,
                        }
                    }
                }
                "dead_on_unwind" => is_result = true,
                "dereferenceable" => {
                    self.tokens.expect('(')?;
                    attributes.dereferenceable = self.tokens.number()?;
                    attributes.result_bytes = is_result.then_some(attributes.dereferenceable);
                    self.tokens.expect(')')?;
                }
                "align" | "cc" => drop(self.tokens.number()?),
                "byval" => {
                    self.tokens.expect('(')?;
                    let ty = self.ty()?;
                    attributes.by_value = Some(self.layout.padded(Value { ty, kind: ValueKind::Zero }).ty);
                    self.tokens.expect(')')?;
                }
                _ => {}
            }
            self.tokens.skip_parentheses();
        }
        attributes.not_kept &= !is_kept;
        Ok(attributes)
    }

    pub fn typed_value(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    pub fn value(&mut self, ty: Type) -> Result<Value> {
        let kind = self.nested(|this| this.value_kind(&ty))?;
        Ok(Value { ty, kind })
    }

    fn value_kind(&mut self, ty: &Type) -> Result<ValueKind> {
        let before = self.tokens;
        Ok(match self.tokens.advance() {
            Token::Local(name) => {
                ValueKind::Local(*self.locals.get(name).ok_or_else(|| format!("`%{name}` is not defined"))?)
            }
            Token::Global(name) => {
                ValueKind::Symbol(*self.symbols.get(name).ok_or_else(|| format!("`@{name}` is not declared"))?)
            }
            Token::Word("null" | "zeroinitializer" | "false") => ValueKind::Zero,
            Token::Word("true") => ValueKind::Bits(vec![1]),
            Token::Word("undef" | "poison") => ValueKind::Undefined,
            Token::Word(metadata) if metadata.starts_with('!') => ValueKind::Undefined,
            Token::Word("c") => match self.tokens.advance() {
                Token::Quoted(text) => ValueKind::Bytes(unescape(text)),
                _ => return before.unexpected("a string"),
            },
            Token::Word("splat") => {
                self.tokens.expect('(')?;
                ValueKind::Aggregate(self.list(')', Self::typed_value)?)
            }
            Token::Word(word) if EXPRESSIONS.contains(&word) => ValueKind::Expression(Box::new(self.expression(word)?)),
            Token::Word(word) => ValueKind::Bits(
                number_bits(word, ty).ok_or_else(|| format!("`{word}` is not a constant of type {ty}"))?,
            ),
            Token::Mark('[') => ValueKind::Aggregate(self.list(']', Self::typed_value)?),
            Token::Mark('{') => ValueKind::Aggregate(self.list('}', Self::typed_value)?),
            Token::Mark('<') if self.tokens.eat('{') => {
                let fields = self.list('}', Self::typed_value)?;
                self.tokens.expect('>')?;
                ValueKind::Aggregate(fields)
            }
            Token::Mark('<') => ValueKind::Aggregate(self.list('>', Self::typed_value)?),
            _ => return before.unexpected("a value"),
        })
    }
}

const EXPRESSIONS: [&str; 9] =
    ["getelementptr", "inttoptr", "ptrtoint", "ptrtoaddr", "bitcast", "trunc", "add", "sub", "xor"];

fn starts_value(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '!')
        || matches!(word, "null" | "zeroinitializer" | "true" | "false" | "undef" | "poison" | "c" | "splat")
        || EXPRESSIONS.contains(&word)
}

fn scalar_type(word: &str) -> Option<Type> {
    Some(match word {
        "void" | "metadata" | "opaque" => Type::Void,
        "ptr" => Type::Pointer,
        "half" => Type::Float(16),
        "float" => Type::Float(32),
        "double" => Type::Float(64),
        "fp128" => Type::Float(128),
        _ => Type::Int(word.strip_prefix('i')?.parse().ok().filter(|bits| (1..=MAX_INTEGER_BITS).contains(bits))?),
    })
}

fn number_bits(text: &str, ty: &Type) -> Option<Vec<u16>> {
    let bits = match ty {
        Type::Int(bits) => return integer_bits(text, *bits),
        Type::Float(16) => u128::from_str_radix(text.strip_prefix("0xH")?, 16).ok()?,
        Type::Float(128) => u128::from_str_radix(text.strip_prefix("0xL")?, 16).ok()?.rotate_left(64),
        Type::Float(width) => {
            let double = match text.strip_prefix("0x") {
                Some(hex) => u64::from_str_radix(hex, 16).ok()?,
                None => text.parse::<f64>().ok()?.to_bits(),
            };
            if *width == 64 { double.into() } else { single_bits(double).into() }
        }
        _ => return None,
    };
    Some((0..ty.bits()? / 16).map(|word| (bits >> (16 * word)) as u16).collect())
}

/// A `float` is printed as the `double` of equal value. A cast could change a NaN's payload.
fn single_bits(double: u64) -> u32 {
    let value = f64::from_bits(double);
    if value.is_nan() {
        (double >> 32) as u32 & 0x8000_0000 | 0x7F80_0000 | (double >> 29) as u32 & 0x007F_FFFF
    } else {
        (value as f32).to_bits()
    }
}

fn integer_bits(text: &str, bits: u32) -> Option<Vec<u16>> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let sign = if digits.len() < text.len() { -1 } else { 1 };
    let mut words = vec![0u16; bits.div_ceil(16) as usize];
    for digit in digits.chars() {
        let mut carry = sign * digit.to_digit(10)? as i32;
        for word in &mut words {
            carry += i32::from(*word) * 10;
            *word = carry as u16;
            carry >>= 16;
        }
    }
    *words.last_mut()? &= u16::MAX >> (bits.next_multiple_of(16) - bits);
    Some(words)
}
