//! The functions that are known by name: LLVM's, and our own `i8086.*`.

use llvm_text::{Goal, Type, Value};

use super::{Legalizer, Parts, Pointer, Result, integer_shape, shape, width};
use crate::condition::Condition;
use crate::error::Unsupported;
use crate::word::{
    Address, Alu, Base, Block, Bulk, Exit, ExitKind, FALSE, MemoryAccess, Op, Operand, Size, Target, ZERO,
};

/// They tell the optimiser something and generate no code.
const HINTS: [&str; 8] =
    ["lifetime", "assume", "experimental.noalias", "dbg", "donothing", "sideeffect", "prefetch", "invariant"];

/// LLVM's name and the C library's.
const FLOAT_FUNCTIONS: [(&str, &str); 15] = [
    ("sqrt", "sqrt"),
    ("floor", "floor"),
    ("ceil", "ceil"),
    ("trunc", "trunc"),
    ("round", "round"),
    ("roundeven", "roundeven"),
    ("rint", "rint"),
    ("fma", "fma"),
    ("fmuladd", "fma"),
    ("minnum", "fmin"),
    ("maxnum", "fmax"),
    ("minimumnum", "fmin"),
    ("maximumnum", "fmax"),
    ("minimum", "fminimum"),
    ("maximum", "fmaximum"),
];
/// Those that have one name in both.
const TRANSCENDENTAL_FUNCTIONS: [&str; 16] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "exp2", "log", "log2",
    "log10", "pow",
];

/// The bits of each argument and of the result, with 0 for none. A name that ends in `.` stands for all that start so.
const OWN_SIGNATURES: [(&str, &[u32], u32); 25] = [
    ("far_address.", &[], 32),
    ("data_segment", &[], 16),
    ("disable_interrupts", &[], 16),
    ("restore_interrupts", &[16], 0),
    ("port_in8", &[16], 8),
    ("port_in16", &[16], 16),
    ("port_out8", &[8, 16], 0),
    ("port_out16", &[16, 16], 0),
    ("far_load8", &[16, 16], 8),
    ("far_load16", &[16, 16], 16),
    ("far_store8", &[16, 16, 8], 0),
    ("far_store16", &[16, 16, 16], 0),
    ("far_copy", &[16; 5], 0),
    ("compare_bytes", &[16; 3], 16),
    ("divide", &[32, 16], 32),
    ("divide_signed", &[32, 16], 32),
    ("copy_up", &[16; 3], 0),
    ("copy_down", &[16; 3], 0),
    ("copy_far_up", &[16; 5], 0),
    ("copy_far_down", &[16; 5], 0),
    ("fill_far", &[16, 8, 16, 16], 0),
    ("compare_far", &[16; 5], 16),
    ("copy_rows", &[16; 6], 0),
    ("fill_rows", &[16, 8, 8, 16, 16, 16], 0),
    ("mask_column", &[16, 8, 16, 16, 16, 16], 0),
];

/// rustc believes any declaration. Bytes and words are compared, so a `u32` may stand for two words.
fn check_signature(name: &str, result: &Type, arguments: &[&Value]) -> Result<()> {
    let is_meant = |known: &str| if known.ends_with('.') { name.starts_with(known) } else { name == known };
    let Some(&(_, wanted, gives)) = OWN_SIGNATURES.iter().find(|(known, ..)| is_meant(known)) else { return Ok(()) };
    let sizes =
        |widths: &[u32]| Vec::from_iter(widths.iter().filter(|&&bits| bits > 0).flat_map(|&it| integer_shape(it)));
    let passed = arguments.iter().map(|value| shape(&value.ty)).collect::<Result<Vec<_>>>()?.concat();
    if passed == sizes(wanted) && shape(result)? == sizes(&[gives]) {
        return Ok(());
    }
    let parameters = Vec::from_iter(wanted.iter().map(|bits| format!("u{bits}"))).join(", ");
    let result = if gives == 0 { String::new() } else { format!(" -> u{gives}") };
    Err(Unsupported::new(format!("`i8086.{name}` with another signature than `fn({parameters}){result}`")))
}

impl Legalizer<'_, '_> {
    /// `None` if the name is that of an ordinary function.
    pub(super) fn intrinsic(&mut self, name: &str, result: &Type, arguments: &[&Value]) -> Result<Option<Parts>> {
        let known = match name.split_once('.') {
            Some(("llvm", name)) => self.llvm_intrinsic(name, result, arguments)?,
            Some(("i8086", own)) if own.starts_with("interrupt.") => Some(match (result, arguments) {
                (Type::Void, [registers, rest @ ..])
                    if matches!(registers.ty, Type::Pointer | Type::FarPointer | Type::Int(16))
                        && matches!(
                            (rest, own.ends_with(".ds")),
                            ([], false) | ([Value { ty: Type::Int(16), .. }], true)
                        ) =>
                {
                    let data_segment = rest.first().map(|segment| self.word(segment, false)).transpose()?;
                    let registers = self.pointer(registers)?;
                    self.interrupt(name, registers, data_segment)?
                }
                _ => {
                    let more = if own.ends_with(".ds") { ", u16" } else { "" };
                    return Err(Unsupported::new(format!(
                        "`{name}` with another signature than `fn(&mut Registers{more})`"
                    )));
                }
            }),
            Some(("i8086", "handler_entry")) => self.handler_entry(arguments)?,
            Some(("i8086", own)) => {
                check_signature(own, result, arguments)?;
                self.own_intrinsic(own, arguments)?
            }
            _ if let ("memcmp" | "bcmp", [left, right, length]) = (name, arguments) => {
                let (left, right, length) = (self.pointer(left)?, self.pointer(right)?, self.word(length, false)?);
                let order = self.compare_bytes(left, right, length)?;
                Some(self.resize(&[order], 16, width(result)?, true))
            }
            // With a length of 32 bits, that of `compiler_builtins` will not do.
            _ if let ("strlen", [text], Type::Int(32)) = (name, arguments, result) => {
                let text = self.pointer(text)?;
                let (arguments, helper) = (vec![text.offset, self.segment(text)], "helper.far_text_length");
                let target = Target::Near(self.symbols.named(helper)?);
                Some(vec![self.build.emit_one(Op::Call(target), arguments, Size::Word), ZERO])
            }
            _ => return Ok(None),
        };
        let sizes = shape(result)?;
        let fits = |parts: &Parts| parts.iter().map(|&part| self.build.size(part)).eq(sizes.iter().copied());
        known.filter(fits).map(Some).ok_or_else(|| Unsupported::new(format!("the intrinsic `{name}` in this form")))
    }

    fn compare_bytes(&mut self, left: Pointer, right: Pointer, length: Operand) -> Result<Operand> {
        let near = vec![left.offset, right.offset, length];
        let (op, arguments) = match self.source.goal {
            _ if left.is_far() || right.is_far() => {
                let helper = self.symbols.named("helper.compare_far_bytes")?;
                (Op::Call(Target::Near(helper)), self.far_operands(right, left, length))
            }
            Goal::Speed => (Op::Bulk(Bulk::Compare), near),
            _ => (Op::Call(Target::Near(self.symbols.named("helper.compare_bytes")?)), near),
        };
        Ok(self.build.emit_one(op, arguments, Size::Word))
    }

    fn own_intrinsic(&mut self, name: &str, arguments: &[&Value]) -> Result<Option<Parts>> {
        let parts = arguments.iter().map(|value| self.parts(value)).collect::<Result<Vec<_>>>()?.concat();
        let far = |segment, offset, stored| MemoryAccess {
            address: Address::new(offset, 0),
            stored,
            segment: Some(segment),
            volatile: true,
        };
        let (byte, word) = (&[Size::Byte][..], &[Size::Word][..]);
        let (op, arguments, results) = match (name, &parts[..]) {
            ("data_segment", []) => (Op::DataSegment, Vec::new(), word),
            ("disable_interrupts", _) => (Op::DisableInterrupts, parts, word),
            ("restore_interrupts", _) => (Op::RestoreInterrupts, parts, &[][..]),
            ("port_in8" | "port_in16" | "port_out8" | "port_out16", _) => {
                let stub = Target::Near(self.symbols.supplied(&format!("i8086.{name}")));
                let results = [("port_in8", byte), ("port_in16", word)].into_iter().find(|it| it.0 == name);
                (Op::Call(stub), parts, results.map_or(&[][..], |it| it.1))
            }
            ("far_load8", &[segment, offset]) => return Ok(Some(self.build.access(far(segment, offset, None), byte))),
            ("far_load16", &[segment, offset]) => return Ok(Some(self.build.access(far(segment, offset, None), word))),
            ("far_store8" | "far_store16", &[segment, offset, value]) => {
                return Ok(Some(self.build.access(far(segment, offset, Some(value)), &[])));
            }
            ("far_copy", &[to_segment, to, from_segment, from, length]) => {
                (Op::Bulk(Bulk::CopyFar), vec![to, from, to_segment, from_segment, length], &[][..])
            }
            ("compare_bytes", [_, _, _]) => (Op::Bulk(Bulk::Compare), parts, word),
            ("divide", [_, _, _]) => (Op::Divide { signed: false }, parts, &[Size::Word; 2][..]),
            ("divide_signed", [_, _, _]) => (Op::Divide { signed: true }, parts, &[Size::Word; 2][..]),
            ("copy_up", [_, _, _]) => (Op::Bulk(Bulk::CopyPairs), parts, &[][..]),
            ("copy_down", [_, _, _]) => (Op::Bulk(Bulk::CopyDown), self.start_at_last_bytes(parts), &[][..]),
            ("copy_far_up", _) => (Op::Bulk(Bulk::CopyFarPairs), parts, &[][..]),
            ("copy_far_down", _) => (Op::Bulk(Bulk::CopyFarDown), self.start_at_last_bytes(parts), &[][..]),
            ("fill_far", &[to, byte, segment, length]) => {
                (Op::Bulk(Bulk::FillFar), vec![to, self.build.pack(byte, byte), segment, length], &[][..])
            }
            ("copy_rows", _) => (Op::Bulk(Bulk::CopyRows), parts, &[][..]),
            ("fill_rows", &[to, first, second, segment, gap, shape]) => {
                let [first, second] = [first, second].map(|byte| self.build.pack(byte, byte));
                (Op::Bulk(Bulk::FillRows), vec![to, first, second, segment, gap, shape], &[][..])
            }
            ("mask_column", _) => (Op::Bulk(Bulk::MaskColumn), parts, &[][..]),
            ("compare_far", _) => (Op::Bulk(Bulk::CompareFar), parts, word),
            // Only the loader knows an address that stays good when the code moves.
            (_, []) if name.starts_with("far_address.") && self.symbols.code_moves() => {
                let pointer = Operand::Address(Base::Symbol(self.symbols.supplied(&format!("i8086.{name}"))), 0);
                return Ok(Some([0, 2].map(|at| self.load_part(Pointer::near(pointer), at, Size::Word, false)).into()));
            }
            (_, []) if name.starts_with("far_address.") => {
                let stub = self.symbols.supplied(&name["far_address.".len()..]);
                let segment = self.build.emit_one(Op::CodeSegment, Vec::new(), Size::Word);
                return Ok(Some(vec![Operand::Address(Base::Symbol(stub), 0), segment]));
            }
            _ => return Ok(None),
        };
        Ok(Some(self.build.emit(op, arguments, results)))
    }

    fn llvm_intrinsic(&mut self, name: &str, result: &Type, arguments: &[&Value]) -> Result<Option<Parts>> {
        // Not where a life ends, because `memory` moves loads past that.
        if let (true, [.., variable]) = (name.starts_with("lifetime.start"), arguments) {
            let variable = self.pointer(variable)?;
            if super::scalars::is_scalar(variable.offset) {
                self.store_part(variable, 0, Operand::Undefined(Size::Byte), true);
            }
        }
        if HINTS.iter().any(|hint| name.starts_with(hint)) {
            return Ok(Some(Vec::new()));
        }
        // Leave out the types, which end the name.
        let is_type = |piece: &&str| {
            piece.ends_with(|last: char| last.is_ascii_digit()) && piece.starts_with(['i', 'p', 'f', 'v'])
        };
        let name = name.split('.').take_while(|piece| !is_type(piece)).collect::<Vec<_>>().join(".");
        let parts = arguments.iter().map(|value| self.parts(value)).collect::<Result<Vec<_>>>()?;
        let bits = arguments.first().map_or(Ok(0), |first| width(&first.ty))?;
        let signed = name.starts_with('s');
        let alu = if name.contains("add") { Alu::Add } else { Alu::Sub };
        let with_flag = |(parts, flag): (Parts, Operand)| [parts, vec![flag]].concat();
        Ok(Some(match (name.as_str(), &parts[..]) {
            ("trap" | "debugtrap" | "ubsantrap", _) => {
                self.finish_block(Exit { kind: ExitKind::Trap, ..Exit::default() });
                self.build.block = self.build.function.add_block(Block::default());
                Vec::new()
            }
            ("expect" | "expect.with.probability" | "launder.invariant.group", [value, ..]) => value.clone(),
            ("is.constant", _) => vec![FALSE],
            ("memcpy" | "memcpy.inline" | "memmove", [to, from, length, _]) => {
                let length = self.build.widen(length[0], false);
                self.copy(Pointer::of(to), Pointer::of(from), length, name == "memmove")?;
                Vec::new()
            }
            ("memset" | "memset.inline", [to, byte, length, _]) => {
                let length = self.build.widen(length[0], false);
                self.fill(Pointer::of(to), byte[0], length)?;
                Vec::new()
            }
            ("ptrmask", [pointer, mask]) => self.alu(Alu::And, pointer, mask, bits),
            ("uadd.with.overflow" | "sadd.with.overflow" | "usub.with.overflow" | "ssub.with.overflow", [a, b]) => {
                with_flag(self.overflowing(alu, a, b, bits, signed))
            }
            ("umul.with.overflow" | "smul.with.overflow", [a, b]) => {
                with_flag(self.overflowing_multiply(a, b, bits, signed)?)
            }
            ("uadd.sat" | "sadd.sat" | "usub.sat" | "ssub.sat", [a, b]) => self.saturating(alu, a, b, bits, signed),
            ("umin", [a, b]) => self.extreme(Condition::Below, a, b, bits),
            ("umax", [a, b]) => self.extreme(Condition::Above, a, b, bits),
            ("smin", [a, b]) => self.extreme(Condition::Less, a, b, bits),
            ("smax", [a, b]) => self.extreme(Condition::Greater, a, b, bits),
            ("abs", [a, _]) => {
                let (negative, negated) = (self.is_negative(a, bits), self.negate(a, bits));
                self.build.wide_select(negative, &negated, a)
            }
            ("ucmp" | "scmp", [a, b]) => {
                let less = self.compare(if signed { Condition::Less } else { Condition::Below }, a, b, bits);
                let differ = self.compare(Condition::NotEqual, a, b, bits);
                let order = self.build.select(less, Operand::Byte(0xFF), differ);
                self.resize(&[order], 8, width(result)?, true)
            }
            ("fshl" | "fshr", [high, low, count]) => self.funnel(name == "fshl", high, low, count[0], bits)?,
            ("bswap", [a]) => self.swap_bytes(a),
            ("bitreverse", [a]) => self.reverse_bits(a, bits)?,
            ("ctpop", [a]) => self.count_ones(a, bits)?,
            ("ctlz" | "cttz", [a, _]) => self.count_zeros(name == "ctlz", a, bits)?,
            ("clmul", [a, b]) => self.carryless_multiply(a, b, bits)?,
            ("powi", [base, exponent]) => self.integer_power(base, exponent, width(&arguments[1].ty)?)?,
            ("fabs", [_]) => self.change_sign(arguments[0], Alu::And)?,
            ("copysign", [_, sign]) => self.copy_sign(arguments[0], sign)?,
            ("fptosi.sat" | "fptoui.sat", [a]) => {
                self.float_to_integer(a.clone(), width(result)?, name == "fptosi.sat", true)?
            }
            ("is.fpclass", [_, _]) => vec![self.is_in_float_class(arguments[0], arguments[1].as_u64().unwrap_or(0))?],
            (_, [_, ..]) if let Some((_, function)) = FLOAT_FUNCTIONS.iter().find(|(known, _)| *known == name) => {
                self.float_function(function, &parts)?
            }
            (_, [_, ..]) if TRANSCENDENTAL_FUNCTIONS.contains(&name.as_str()) => self.float_function(&name, &parts)?,
            // LLVM makes this of a power of two. Its exponent is as wide as the target's `int`.
            ("ldexp", [value, exponent]) => {
                let exponent = self.resize(exponent, width(&arguments[1].ty)?, 32, true);
                self.float_function(&name, &[value.clone(), exponent])?
            }
            _ => return Ok(None),
        }))
    }
}
