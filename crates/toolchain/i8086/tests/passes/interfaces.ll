; Pascal order: the first argument first, and its high word first.
; after assemble
; has push dx
; has push ax
; has push bx
; has USER.76
define i16 @f(i32 %a, i16 %b) {
  %result = call i16 @USER.76(i32 %a, i16 %b)
  ret i16 %result
}
declare i16 @USER.76(i32, i16)

; A callback marks its frame as far, takes DS from SS, and pops its arguments.
; after assemble
; has Timer:
; has inc bp
; has push ss
; has pop ds
; has mov dx, [bp+6]
; has mov ax, [bp+0Ah]
; has dec bp
; has ret far 6
define i16 @callback.Timer(i16 %window, i32 %time) {
  ret i16 %window
}

; error `f` uses the instruction `atomicrmw`
define i16 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i16 1 seq_cst
  ret i16 %old
}

; error `f` uses `asm!`
define void @f() {
  call void asm sideeffect "nop", ""()
  ret void
}

; error `f` uses the vector type <4 x i8>
define void @f(<4 x i8> %lanes) {
  ret void
}

; error `f` uses the intrinsic `llvm.stacksave.p0`
define ptr @f() {
  %top = call ptr @llvm.stacksave.p0()
  ret ptr %top
}
declare ptr @llvm.stacksave.p0()

; error `f` uses a structure by value in the Pascal call GDI.1
define void @f(ptr %point) {
  call void @GDI.1(ptr byval([4 x i8]) %point)
  ret void
}
declare void @GDI.1(ptr)

; error `f` uses f128 arithmetic
define fp128 @f(fp128 %x) {
  %y = fadd fp128 %x, %x
  ret fp128 %y
}
