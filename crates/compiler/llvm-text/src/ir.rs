//! The parsed form of a module. Names and meanings are those of the LLVM language reference.

#![allow(missing_docs)]

use crate::{Position, Type};

/// An index into [`Module::symbols`].
pub type SymbolId = usize;
/// A parameter or an instruction's result, numbered from 0 in each function.
pub type LocalId = usize;
/// An index into [`Function::blocks`].
pub type BlockId = usize;

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub symbols: Vec<Symbol>,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    /// Whether other modules can refer to it.
    pub external: bool,
    pub definition: Definition,
}

#[derive(Clone, Debug)]
pub enum Definition {
    /// Defined elsewhere.
    Declared,
    Function(Function),
    Variable(Variable),
    Alias(Value),
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// In a section that is meant to be run, such as `.text`, this is an [`Operation::Unsupported`] that says so.
    pub initial: Value,
    pub constant: bool,
    pub align: u32,
}

/// What the `optsize` and `minsize` attributes ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    #[default]
    Speed,
    Size,
    MinimumSize,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Parameter `n` is local `n`.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub variadic: bool,
    pub goal: Goal,
    /// `hot`: its time counts, whatever the goal.
    pub is_hot: bool,
    pub local_count: usize,
    /// The entry block comes first.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub ty: Type,
    pub attributes: Attributes,
}

/// The attributes of a parameter, argument or result that change the code.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub sign_extend: bool,
    /// The pointer stands for a copy of a value of this type.
    pub by_value: Option<Type>,
    /// The pointer says where the result goes.
    pub result_pointer: bool,
    pub no_alias: bool,
    /// `readonly` or `readnone`.
    pub read_only: bool,
    /// `captures` without `provenance`: after the call, nothing is written through a copy of the pointer.
    pub not_kept_for_writing: bool,
    /// `captures(none)`: after the call, nothing depends on the pointer.
    pub not_kept: bool,
    /// So many bytes lie where the pointer points.
    pub dereferenceable: u32,
    /// The `dereferenceable` bytes of a parameter that is `dead_on_unwind`. That is how rustc marks the place for a
    /// result, and the function touches nothing beyond it.
    pub result_bytes: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Phis first; the last one is a terminator or is unsupported.
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub result: Option<LocalId>,
    pub operation: Operation,
    pub position: Position,
}

/// An operand with its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub ty: Type,
    pub kind: ValueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
    Local(LocalId),
    Symbol(SymbolId),
    /// The bits of an integer or float, in little-endian words that cover its width. Unused bits are zero.
    Bits(Vec<u16>),
    Zero,
    /// `undef` or `poison`.
    Undefined,
    Bytes(Vec<u8>),
    Aggregate(Vec<Value>),
    Expression(Box<Operation>),
}

impl Value {
    /// The value of an integer constant that fits 64 bits, read as unsigned.
    pub fn as_u64(&self) -> Option<u64> {
        match &self.kind {
            ValueKind::Zero => Some(0),
            ValueKind::Bits(words) if words.iter().skip(4).all(|&word| word == 0) => {
                Some(words.iter().take(4).rev().fold(0, |sum, &word| sum << 16 | u64::from(word)))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Value,
    pub attributes: Attributes,
}

impl PartialEq for Argument {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Callee {
    Value(Value),
    /// Inline assembly, with its template.
    Assembly(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Binary(Binary, Value, Value),
    NegateFloat(Value),
    Compare(Predicate, Value, Value),
    CompareFloats(FloatPredicate, Value, Value),
    Cast(Cast, Value, Type),
    Select {
        condition: Value,
        if_true: Value,
        if_false: Value,
    },
    Freeze(Value),
    Phi(Type, Vec<(Value, BlockId)>),
    Alloca {
        size: u32,
        align: u32,
    },
    Load {
        ty: Type,
        address: Value,
        volatile: bool,
    },
    Store {
        value: Value,
        address: Value,
        volatile: bool,
    },
    /// `getelementptr`, as `base + offset + index * stride + ...` modulo 65536. Of a far pointer it is `inbounds`, and
    /// changes only the offset.
    Offset {
        base: Value,
        offset: u16,
        scaled: Vec<(Value, u16)>,
    },
    /// Any other `getelementptr` of a far pointer. It may leave its object, so the sum has all 32 bits.
    WrappingOffset {
        base: Value,
        offset: u32,
        scaled: Vec<(Value, u32)>,
    },
    Extract(Value, Vec<u32>),
    Insert {
        aggregate: Value,
        member: Value,
        path: Vec<u32>,
    },
    Call {
        result: Type,
        callee: Callee,
        arguments: Vec<Argument>,
    },
    /// The ordering is not kept.
    Atomic {
        operation: Atomic,
        /// Of what lies at the address.
        ty: Type,
        address: Value,
        operands: Vec<Value>,
    },
    Fence,
    Return(Option<Value>),
    Jump(BlockId),
    Branch {
        condition: Value,
        if_true: BlockId,
        if_false: BlockId,
    },
    Switch {
        value: Value,
        default: BlockId,
        cases: Vec<(Value, BlockId)>,
    },
    Unreachable,
    /// An instruction that the reader does not know, by name.
    Unsupported(String),
}

impl Operation {
    /// The blocks that a terminator can go to.
    pub fn successors(&self) -> Vec<BlockId> {
        match self {
            Operation::Jump(target) => vec![*target],
            Operation::Branch { if_true, if_false, .. } => vec![*if_true, *if_false],
            Operation::Switch { default, cases, .. } => cases.iter().map(|case| case.1).chain([*default]).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    /// `or disjoint`: also a sum.
    DisjointOr,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
    /// `sub nuw`, in a module with far pointers: the result is not negative.
    SubWithoutBorrow,
    /// `udiv exact`, in a module with near pointers: there is no remainder.
    ExactUDiv,
}

/// An atomic `load` or `store`, a `cmpxchg`, or the operation of an `atomicrmw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Load,
    Store,
    /// Takes the expected value and the new one.
    CompareExchange,
    Exchange,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    Ult,
    Ule,
    Ugt,
    Uge,
    Slt,
    Sle,
    Sgt,
    Sge,
}

/// The outcomes of a float comparison for which it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatPredicate {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    pub unordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// Truncation, zero extension, and every cast that keeps the bits.
    Resize,
    /// `trunc nuw`: the bits that it drops are zero.
    Narrow,
    SignExtend,
    ResizeFloat,
    FloatToInt {
        signed: bool,
    },
    IntToFloat {
        signed: bool,
    },
}
