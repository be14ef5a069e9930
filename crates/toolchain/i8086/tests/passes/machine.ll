; Load, add and store are one instruction.
; after select
; has add [v16], 5
define void @f(ptr %p) {
  %old = load i16, ptr %p
  %new = add i16 %old, 5
  store i16 %new, ptr %p
  ret void
}

; A load does not pass a store that may change it.
; after select
; has , [v16]
; has mov [v17], 0
define i16 @f(ptr %p, ptr %q, i16 %x) {
  %old = load i16, ptr %p
  store i16 0, ptr %q
  %sum = add i16 %x, %old
  ret i16 %sum
}

; Two values outlive a call in SI and DI, and the third goes to the frame.
; after allocate
; has mov [spill0]
; lacks spill1
; after frame
; has push bp
; has push si
; has push di
; has pop bp
define i16 @f(i16 %a, i16 %b, i16 %c) {
  call void @other()
  %x = xor i16 %a, %b
  %y = sub i16 %x, %c
  ret i16 %y
}
declare void @other()

; A callee that is known leaves the caller's registers alone.
; after copies
; lacks si
; lacks spill
define internal i16 @next(i16 %x) {
  %y = add i16 %x, 1
  ret i16 %y
}
define i16 @f(i16 %a, i16 %b) {
  %x = call i16 @next(i16 %a)
  %y = sub i16 %x, %b
  ret i16 %y
}

; A last call becomes a jump.
; after frame
; has jmp other
; lacks ret
define void @f() {
  call void @other()
  ret void
}
declare void @other()

; Arms that end alike share their ending.
; after branches
; has call second
; has call first
; has mov [cell], 1234
define void @f(i1 %flag) #0 {
start:
  br i1 %flag, label %a, label %b
a:
  call void @second()
  store i16 1234, ptr @cell
  ret void
b:
  call void @first()
  store i16 1234, ptr @cell
  ret void
}
@cell = internal global i16 0
declare void @first()
declare void @second()
attributes #0 = { optsize }

; The step of a loop sets its flags, and the loop closes with one jump.
; after peephole
; has dec
; lacks cmp
; lacks test
; after assemble
; has jne short
; lacks jmp
define void @f(i16 %count) {
start:
  br label %again
again:
  %left = phi i16 [ %count, %start ], [ %less, %again ]
  store volatile i16 %left, ptr @cell
  %less = add i16 %left, -1
  %done = icmp eq i16 %less, 0
  br i1 %done, label %end, label %again
end:
  ret void
}
@cell = internal global i16 0

; A panic goes last, out of the way.
; after layout
; has ret
; has call i8086.trap
define i16 @f(i16 %index) {
start:
  %outside = icmp ugt i16 %index, 9
  br i1 %outside, label %panic, label %fine
panic:
  call void @llvm.trap()
  unreachable
fine:
  ret i16 %index
}
declare void @llvm.trap()

; Small code shares a run that recurs.
; after outline
; has call i8086.shared
; has call i8086.shared
; has i8086.shared
; has mov [cell], 1234
; has ret
define void @f() optsize {
  store volatile i16 1234, ptr @cell
  store volatile i16 5678, ptr @cell
  call void @other()
  store volatile i16 1, ptr @cell
  store volatile i16 1234, ptr @cell
  store volatile i16 5678, ptr @cell
  ret void
}
@cell = internal global i16 0
declare void @other()
