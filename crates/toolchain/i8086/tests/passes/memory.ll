; A load from memory that nothing writes waits until after a call.
; after legalize
; has call
; has load
define i16 @f(ptr noalias readonly %p) minsize {
  %x = load i16, ptr %p
  call void @other()
  ret i16 %x
}
declare void @other()

; Not if the call could write there.
; after legalize
; has load
; has call
define i16 @f(ptr readonly %p) minsize {
  %x = load i16, ptr %p
  call void @other()
  ret i16 %x
}
declare void @other()

; A variable whose address nobody keeps is safe from calls.
; after legalize
; has fill
; has other
; has load
define i16 @f() minsize {
  %v = alloca i16
  call void @fill(ptr captures(none) %v)
  %x = load i16, ptr %v
  call void @other()
  ret i16 %x
}
declare void @fill(ptr)
declare void @other()

; One whose address may be kept is not.
; after legalize
; has load
; has other
define i16 @f() minsize {
  %v = alloca i16
  call void @fill(ptr captures(address, provenance) %v)
  %x = load i16, ptr %v
  call void @other()
  ret i16 %x
}
declare void @fill(ptr)
declare void @other()

; A variable that is read after its life has ended keeps its bytes to itself.
; after assemble
; has [bp-2]
; has [bp-4]
; has mov ax, [bp-2]
define i16 @f() optsize {
  %v = alloca i16
  %w = alloca i16
  call void @llvm.lifetime.start.p0(ptr %v)
  call void @fill(ptr captures(none) %v)
  %x = load i16, ptr %v
  call void @llvm.lifetime.end.p0(ptr %v)
  call void @llvm.lifetime.start.p0(ptr %w)
  call void @fill(ptr captures(none) %w)
  ret i16 %x
}
declare void @fill(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; Two bytes are copied as a word, and two constants stored as one.
; after select
; has 513
; lacks byte
define void @f(ptr noalias %to, ptr %from) optsize {
  %from1 = getelementptr i8, ptr %from, i16 1
  %to1 = getelementptr i8, ptr %to, i16 1
  %to4 = getelementptr i8, ptr %to, i16 4
  %to5 = getelementptr i8, ptr %to, i16 5
  %a = load i8, ptr %from
  store i8 %a, ptr %to
  %b = load i8, ptr %from1
  store i8 %b, ptr %to1
  store i8 2, ptr %to5
  store i8 1, ptr %to4
  ret void
}

; Not if the first store may change the second byte.
; after select
; has byte
define void @f(ptr %to, ptr %from) optsize {
  %from1 = getelementptr i8, ptr %from, i16 1
  %to1 = getelementptr i8, ptr %to, i16 1
  %a = load i8, ptr %from
  store i8 %a, ptr %to
  %b = load i8, ptr %from1
  store i8 %b, ptr %to1
  ret void
}

; A byte that is known to be 0 or 1 needs no mask.
; after select
; lacks and
define i1 @f(i8 %x) {
  %flag = trunc nuw i8 %x to i1
  ret i1 %flag
}

; Unless it is frozen, as it may be poison.
; after select
; has and
define i1 @f(i8 %x) {
  %flag = trunc nuw i8 %x to i1
  %settled = freeze i1 %flag
  ret i1 %settled
}
