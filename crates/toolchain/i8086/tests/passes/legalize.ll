; A wide sum keeps its words together, for the carry.
; after legalize
; has w4, w5 = add w0, w1, w2, w3
define i32 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}

; Two extended words need one multiplication.
; after simplify
; has multiply.signed w0, w1
; lacks shift
define i32 @f(i16 %a, i16 %b) {
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %product = mul i32 %x, %y
  ret i32 %product
}

; A 16-bit divisor needs no helper.
; after simplify
; has divide w1, 0, 10
; has divide w0,
; lacks call
define i32 @f(i32 %a) {
  %quotient = udiv i32 %a, 10
  ret i32 %quotient
}

; LLVM's spelling of a remainder shares the division.
; after simplify
; has w2, w3 = divide
; has return w3
; lacks multiply
define i16 @f(i16 %a, i16 %b) {
  %quotient = udiv i16 %a, %b
  %product = mul i16 %quotient, %b
  %rest = sub i16 %a, %product
  ret i16 %rest
}

; Whole bytes move without shifting.
; after simplify
; has pack
; lacks shift
define i32 @f(i32 %a) {
  %shifted = lshr i32 %a, 8
  ret i32 %shifted
}

; Variables that are never alive together share their bytes.
; after assemble
; has sub sp, 64h
define void @f() {
  %a = alloca [100 x i8], align 2
  %b = alloca [100 x i8], align 2
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @use(ptr %b)
  ret void
}
declare void @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; Dense cases become a table; an impossible default needs no test.
; after simplify
; has table
; lacks branch
define i16 @f(i8 %key) {
start:
  switch i8 %key, label %never [
    i8 0, label %a
    i8 1, label %b
    i8 2, label %c
    i8 3, label %a
    i8 4, label %b
  ]
a:
  ret i16 5
b:
  ret i16 6
c:
  ret i16 9
never:
  unreachable
}
