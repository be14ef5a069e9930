; Only the words that are used get computed.
; after simplify
; has w8 = add w0, w4
define i16 @f(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  %low = trunc i64 %sum to i16
  ret i16 %low
}

; A branch on `and` becomes two branches.
; after selects
; has branch sub.b w0, 10
; has branch sub.e w1, 3
; lacks test
define i16 @f(i16 %a, i16 %b) {
start:
  %small = icmp ult i16 %a, 10
  %three = icmp eq i16 %b, 3
  %both = and i1 %small, %three
  br i1 %both, label %yes, label %no
yes:
  ret i16 1
no:
  ret i16 2
}

; A masked comparison is one `test`, and a byte changes only its half.
; after combine
; has branch and.e w0, 12
; has aluonhalf(xor, low) w0, b1
define i16 @f(i16 %a, i8 %b) {
start:
  %bits = and i16 %a, 12
  %none = icmp eq i16 %bits, 0
  br i1 %none, label %yes, label %no
yes:
  %wide = zext i8 %b to i16
  %mixed = xor i16 %a, %wide
  ret i16 %mixed
no:
  ret i16 2
}

; Two registers and a displacement.
; after addressing
; has load w1, w0, 6
; lacks add
define i8 @f(ptr %p, i16 %i) {
  %element = getelementptr i8, ptr %p, i16 %i
  %field = getelementptr i8, ptr %element, i16 6
  %value = load i8, ptr %field
  ret i8 %value
}

; Work for one side of a select is done on that side.
; after sink
; has branch
; has multiply
define i16 @f(i16 %a, i16 %b) {
  %product = mul i16 %a, %b
  %zero = icmp eq i16 %a, 7
  %result = select i1 %zero, i16 %product, i16 9
  ret i16 %result
}

; The step follows the last use of the old value.
; after schedule
; has store
; has add
define i16 @f(ptr %p, i16 %i) {
  %next = add i16 %i, 1
  store i16 %i, ptr %p
  ret i16 %next
}

; A counter that nothing else reads counts down, in one word.
; after counters
; has jump L1(8)
; has add w0, -1
; has branch sub.ne w1, 0
; after assemble
; has loop
define void @f() {
start:
  br label %again
again:
  %round = phi i32 [ 0, %start ], [ %next, %again ]
  store volatile i8 0, ptr @cell
  %next = add i32 %round, 1
  %more = icmp ult i32 %round, 7
  br i1 %more, label %again, label %end
end:
  ret void
}
@cell = internal global i8 0

; An index counts up to zero, and the displacement makes up for it.
; after addressing
; has jump L1(-100)
; has store w0, 0, cells+100
; has branch sub.e w2, 0
define void @f() {
start:
  br label %again
again:
  %index = phi i16 [ 0, %start ], [ %next, %again ]
  %cell = getelementptr i8, ptr @cells, i16 %index
  store volatile i8 0, ptr %cell
  %next = add i16 %index, 1
  %done = icmp eq i16 %next, 100
  br i1 %done, label %end, label %again
end:
  ret void
}
@cells = internal global [100 x i8] zeroinitializer

; The bit that a shift drops decides the branch.
; after peephole
; has shl
; lacks test
; lacks cmp
define i16 @f(i16 %crc) {
  %shifted = shl i16 %crc, 1
  %mixed = xor i16 %shifted, 4129
  %negative = icmp slt i16 %crc, 0
  %result = select i1 %negative, i16 %mixed, i16 %shifted
  ret i16 %result
}
