//! Reads instructions and constant expressions.

use crate::layout::Layout;
use crate::operand::Reader;
use crate::tokens::{Result, Token};
use crate::{Argument, Atomic, Binary, BlockId, Callee, Cast, FloatPredicate, Operation, Predicate, Type, Value};

/// Stands for an entry block that has no label. No real label holds a quotation mark.
pub const UNLABELLED: &str = "\"";

impl Reader<'_> {
    /// Reads an instruction, from its opcode on.
    pub fn operation(&mut self) -> Result<Operation> {
        let opcode = self.tokens.word()?;
        if let Some(mut binary) = binary(opcode) {
            if self.tokens.eat_word("disjoint") {
                binary = Binary::DisjointOr;
            } else if binary == Binary::Sub && self.layout == Layout::Far && self.tokens.eat_word("nuw") {
                binary = Binary::SubWithoutBorrow;
            } else if binary == Binary::UDiv && self.layout == Layout::Near && self.tokens.eat_word("exact") {
                binary = Binary::ExactUDiv;
            }
            let (left, right) = self.pair()?;
            return Ok(Operation::Binary(binary, left, right));
        }
        if let Some(mut cast) = cast(opcode) {
            if opcode == "trunc" && self.tokens.eat_word("nuw") {
                cast = Cast::Narrow;
            }
            self.attributes()?;
            return self.cast(cast);
        }
        Ok(match opcode {
            "icmp" => {
                self.tokens.eat_word("samesign");
                let predicate = predicate(self.tokens.word()?)?;
                let (left, right) = self.pair()?;
                Operation::Compare(predicate, left, right)
            }
            "fcmp" => {
                let predicate = loop {
                    if let Some(predicate) = float_predicate(self.tokens.word()?) {
                        break predicate;
                    }
                };
                let (left, right) = self.pair()?;
                Operation::CompareFloats(predicate, left, right)
            }
            "fneg" => Operation::NegateFloat(self.first()?),
            "freeze" => Operation::Freeze(self.first()?),
            "select" => Operation::Select { condition: self.first()?, if_true: self.next()?, if_false: self.next()? },
            "phi" => self.phi()?,
            "alloca" => self.alloca()?,
            "load" => {
                let (is_atomic, volatile) = (self.tokens.eat_word("atomic"), self.tokens.eat_word("volatile"));
                let (ty, address) = (self.ty()?, self.next()?);
                match is_atomic {
                    _ if self.layout.pads(&ty) => Operation::Unsupported(format!("load {ty}")),
                    true => Operation::Atomic { operation: Atomic::Load, ty, address, operands: Vec::new() },
                    false => Operation::Load { ty, address, volatile },
                }
            }
            "store" => {
                let (is_atomic, volatile) = (self.tokens.eat_word("atomic"), self.tokens.eat_word("volatile"));
                let (value, address) = (self.typed_value()?, self.next()?);
                if self.layout.pads(&value.ty) {
                    Operation::Unsupported(format!("store {}", value.ty))
                } else if is_atomic {
                    atomic(Atomic::Store, address, vec![value])
                } else {
                    Operation::Store { value, address, volatile }
                }
            }
            "cmpxchg" => atomic(Atomic::CompareExchange, self.first()?, vec![self.next()?, self.next()?]),
            "atomicrmw" => {
                self.tokens.eat_word("volatile");
                let name = self.tokens.word()?;
                match update(name) {
                    Some(operation) => atomic(operation, self.typed_value()?, vec![self.next()?]),
                    None => Operation::Unsupported(format!("atomicrmw {name}")),
                }
            }
            "getelementptr" => {
                let in_bounds = self.tokens.eat_word("inbounds");
                self.attributes()?;
                self.element_pointer(in_bounds)?
            }
            "extractvalue" => Operation::Extract(self.first()?, self.path()?),
            "insertvalue" => Operation::Insert { aggregate: self.first()?, member: self.next()?, path: self.path()? },
            "call" | "tail" | "notail" | "musttail" => self.call()?,
            "fence" => Operation::Fence,
            "ret" if self.tokens.eat_word("void") => Operation::Return(None),
            "ret" => Operation::Return(Some(self.typed_value()?)),
            "br" if self.tokens.current == Token::Word("label") => Operation::Jump(self.target()?),
            "br" => Operation::Branch { condition: self.first()?, if_true: self.target()?, if_false: self.target()? },
            "switch" => {
                let (value, default) = (self.first()?, self.target()?);
                self.tokens.expect('[')?;
                let mut cases = Vec::new();
                while !self.tokens.eat(']') {
                    cases.push((self.typed_value()?, self.target()?));
                }
                Operation::Switch { value, default, cases }
            }
            "unreachable" => Operation::Unreachable,
            other => Operation::Unsupported(other.into()),
        })
    }

    /// Reads a constant expression, after its opcode.
    pub fn expression(&mut self, opcode: &str) -> Result<Operation> {
        let in_bounds = self.tokens.eat_word("inbounds");
        while let Token::Word(flag) = self.tokens.current {
            self.tokens.advance();
            if flag == "inrange" {
                self.tokens.skip_parentheses();
            }
        }
        self.tokens.expect('(')?;
        let operation = match (binary(opcode), cast(opcode)) {
            (Some(binary), _) => Operation::Binary(binary, self.typed_value()?, self.next()?),
            (_, Some(cast)) => self.cast(cast)?,
            _ => self.element_pointer(in_bounds)?,
        };
        self.tokens.expect(')')?;
        Ok(operation)
    }

    fn first(&mut self) -> Result<Value> {
        self.attributes()?;
        self.typed_value()
    }

    fn next(&mut self) -> Result<Value> {
        self.tokens.expect(',')?;
        self.typed_value()
    }

    fn pair(&mut self) -> Result<(Value, Value)> {
        let left = self.first()?;
        self.tokens.expect(',')?;
        let right = self.value(left.ty.clone())?;
        Ok((left, right))
    }

    /// Takes a comma, unless only metadata follows it.
    fn more_operands(&mut self) -> bool {
        self.tokens.eat(',') && !matches!(self.tokens.current, Token::Word(word) if word.starts_with('!'))
    }

    fn target(&mut self) -> Result<BlockId> {
        self.tokens.eat(',');
        self.tokens.expect_word("label")?;
        self.label()
    }

    fn label(&mut self) -> Result<BlockId> {
        let Token::Local(name) = self.tokens.current else { return self.tokens.unexpected("a label") };
        self.tokens.advance();
        // An entry block with no label has the number after the last unnamed parameter.
        let is_entry =
            || name.parse::<usize>().is_ok() && !self.locals.contains_key(name) && self.labels.contains_key(UNLABELLED);
        self.labels
            .get(name)
            .copied()
            .or_else(|| is_entry().then_some(0))
            .ok_or_else(|| format!("the label `%{name}` is not defined"))
    }

    fn cast(&mut self, cast: Cast) -> Result<Operation> {
        let value = self.typed_value()?;
        self.tokens.expect_word("to")?;
        Ok(Operation::Cast(cast, value, self.ty()?))
    }

    fn path(&mut self) -> Result<Vec<u32>> {
        let mut path = Vec::new();
        while self.more_operands() {
            path.push(self.tokens.number()?);
        }
        Ok(path)
    }

    fn phi(&mut self) -> Result<Operation> {
        self.attributes()?;
        let ty = self.ty()?;
        let mut incoming = Vec::new();
        while self.tokens.eat('[') {
            let value = self.value(ty.clone())?;
            self.tokens.expect(',')?;
            incoming.push((value, self.label()?));
            self.tokens.expect(']')?;
            self.tokens.eat(',');
        }
        Ok(Operation::Phi(ty, incoming))
    }

    fn alloca(&mut self) -> Result<Operation> {
        let ty = self.ty()?;
        if self.more_operands() && self.tokens.current != Token::Word("align") {
            return Ok(Operation::Unsupported("alloca with a count".into()));
        }
        let align = self.tokens.trailing_alignment()?.unwrap_or(self.layout.align(&ty));
        Ok(Operation::Alloca { size: self.layout.size(&ty), align })
    }

    fn element_pointer(&mut self, in_bounds: bool) -> Result<Operation> {
        // The first index steps over whole values, as if through an array of them.
        let mut ty = Type::Array(0, self.ty()?.into());
        let base = self.next()?;
        let (mut offset, mut scaled) = (0u32, Vec::new());
        while self.more_operands() {
            let index = self.typed_value()?;
            ty = match (&ty, index.as_u64()) {
                (Type::Array(_, element) | Type::Vector(_, element), constant) => {
                    let stride = self.layout.size(element);
                    match constant.filter(|_| index.ty.bits() >= self.layout.pointer().bits()) {
                        Some(constant) => offset = offset.wrapping_add(stride.wrapping_mul(constant as u32)),
                        None => scaled.push((index, stride)),
                    }
                    (**element).clone()
                }
                (Type::Struct { .. }, Some(field)) => {
                    let (at, field) =
                        self.layout.field(&ty, field as usize).ok_or(format!("{ty} has no field {field}"))?;
                    offset = offset.wrapping_add(at);
                    field.clone()
                }
                _ => return Err(format!("{ty} cannot be indexed this way")),
            };
        }
        if self.layout == Layout::Far && !in_bounds {
            return Ok(Operation::WrappingOffset { base, offset, scaled });
        }
        let scaled = scaled.into_iter().map(|(index, stride)| (index, stride as u16)).collect();
        Ok(Operation::Offset { base, offset: offset as u16, scaled })
    }

    fn call(&mut self) -> Result<Operation> {
        self.attributes()?;
        let result = self.ty()?;
        if self.tokens.current == Token::Mark('(') {
            return Ok(Operation::Unsupported("call with variable arguments".into()));
        }
        let callee = if self.tokens.eat_word("asm") {
            self.attributes()?;
            let Token::Quoted(template) = self.tokens.advance() else { return self.tokens.unexpected("a template") };
            self.tokens.expect(',')?;
            self.tokens.advance();
            Callee::Assembly(template.into())
        } else {
            Callee::Value(self.value(self.layout.pointer())?)
        };
        self.tokens.expect('(')?;
        let arguments = self.list(')', |this| {
            let ty = this.ty()?;
            Ok(Argument { attributes: this.attributes()?, value: this.value(ty)? })
        })?;
        Ok(Operation::Call { result, callee, arguments })
    }
}

fn binary(opcode: &str) -> Option<Binary> {
    Some(match opcode {
        "add" => Binary::Add,
        "sub" => Binary::Sub,
        "mul" => Binary::Mul,
        "udiv" => Binary::UDiv,
        "sdiv" => Binary::SDiv,
        "urem" => Binary::URem,
        "srem" => Binary::SRem,
        "shl" => Binary::Shl,
        "lshr" => Binary::LShr,
        "ashr" => Binary::AShr,
        "and" => Binary::And,
        "or" => Binary::Or,
        "xor" => Binary::Xor,
        "fadd" => Binary::FAdd,
        "fsub" => Binary::FSub,
        "fmul" => Binary::FMul,
        "fdiv" => Binary::FDiv,
        "frem" => Binary::FRem,
        _ => return None,
    })
}

fn atomic(operation: Atomic, address: Value, operands: Vec<Value>) -> Operation {
    Operation::Atomic { operation, ty: operands[0].ty.clone(), address, operands }
}

fn update(name: &str) -> Option<Atomic> {
    Some(match name {
        "xchg" => Atomic::Exchange,
        "add" => Atomic::Add,
        "sub" => Atomic::Sub,
        "and" => Atomic::And,
        "nand" => Atomic::Nand,
        "or" => Atomic::Or,
        "xor" => Atomic::Xor,
        "max" => Atomic::Max,
        "min" => Atomic::Min,
        "umax" => Atomic::UMax,
        "umin" => Atomic::UMin,
        _ => return None,
    })
}

fn cast(opcode: &str) -> Option<Cast> {
    Some(match opcode {
        "trunc" | "zext" | "bitcast" | "ptrtoint" | "ptrtoaddr" | "inttoptr" => Cast::Resize,
        "sext" => Cast::SignExtend,
        "fpext" | "fptrunc" => Cast::ResizeFloat,
        "fptosi" | "fptoui" => Cast::FloatToInt { signed: opcode == "fptosi" },
        "sitofp" | "uitofp" => Cast::IntToFloat { signed: opcode == "sitofp" },
        _ => return None,
    })
}

fn predicate(word: &str) -> Result<Predicate> {
    Ok(match word {
        "eq" => Predicate::Eq,
        "ne" => Predicate::Ne,
        "ult" => Predicate::Ult,
        "ule" => Predicate::Ule,
        "ugt" => Predicate::Ugt,
        "uge" => Predicate::Uge,
        "slt" => Predicate::Slt,
        "sle" => Predicate::Sle,
        "sgt" => Predicate::Sgt,
        "sge" => Predicate::Sge,
        _ => return Err(format!("`{word}` is not a comparison")),
    })
}

fn float_predicate(word: &str) -> Option<FloatPredicate> {
    // In LLVM's own order, where the position's bits are the outcomes.
    const NAMES: [&str; 16] = [
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
        "true",
    ];
    let bits = NAMES.iter().position(|&name| name == word)?;
    Some(FloatPredicate { equal: bits & 1 != 0, greater: bits & 2 != 0, less: bits & 4 != 0, unordered: bits & 8 != 0 })
}
