; A parameter that has no register is pushed into its slot.
; after frame
; has mov bp, sp
; has push
; has push si
; lacks sub sp
; lacks mov [
define i16 @f(i16 %a, i16 %b, i16 %c, i16 %d) {
  call void @other()
  %x = xor i16 %a, %b
  %y = sub i16 %x, %c
  %z = or i16 %y, %d
  ret i16 %z
}
declare void @other()

; A loop that must run once starts with its body.
; after layout
; has call other
; has cmp
; has else L1
define void @f() minsize {
start:
  br label %top
top:
  %i = phi i16 [ 0, %start ], [ %next, %body ]
  %done = icmp eq i16 %i, 9
  br i1 %done, label %end, label %body
body:
  call void @other(i16 %i)
  %next = add i16 %i, 1
  br label %top
end:
  ret void
}
declare void @other(i16)

; What both sides begin with is done before the branch.
; after shortcuts
; has mov ax, 77
; has else
define void @f(i16 %unused, i16 %x) minsize {
start:
  %zero = icmp eq i16 %x, 0
  br i1 %zero, label %left, label %right
left:
  call void @one(i16 77)
  ret void
right:
  call void @two(i16 77)
  ret void
}
declare void @one(i16)
declare void @two(i16)

; The cases of a switch set their value first, and then need no jump of their own.
; after assemble
; lacks jmp
define i16 @f(i16 %unused, i16 %x) minsize {
start:
  switch i16 %x, label %end [
    i16 100, label %a
    i16 2000, label %b
  ]
a:
  br label %end
b:
  br label %end
end:
  %y = phi i16 [ 7, %start ], [ 8, %a ], [ 9, %b ]
  ret i16 %y
}

; Functions share their ending, and calls with their pushes.
; after outline
; has f:
; has jmp i8086.shared
; has g:
; has jmp i8086.shared
; has push
; has callfar USER.1
; has ret
define void @f() minsize {
  store volatile i16 1, ptr @cell
  call void @USER.1(i16 1000, i16 2000)
  ret void
}
define void @g() minsize {
  store volatile i16 2, ptr @cell
  call void @USER.1(i16 1000, i16 2000)
  ret void
}
@cell = internal global i16 0
declare void @USER.1(i16, i16)

; A shared run that leaves words on the stack keeps its return address elsewhere.
; after outline
; has pop [i8086.return_address]
; has push
; has resume [i8086.return_address]
define void @f() minsize {
  call void @USER.1(i16 1000, i16 2000, i16 3000, i16 4000)
  call void @USER.2(i16 1000, i16 2000, i16 3000, i16 4000)
  call void @USER.3(i16 1000, i16 2000, i16 3000, i16 4000)
  ret void
}
declare void @USER.1(i16, i16, i16, i16)
declare void @USER.2(i16, i16, i16, i16)
declare void @USER.3(i16, i16, i16, i16)

; A function that is shorter than a call is not called.
; after outline
; has f:
; has inc
; lacks call
define i16 @f(i16 %x) minsize {
  %y = call i16 @next(i16 %x)
  %z = xor i16 %y, 85
  ret i16 %z
}
define internal i16 @next(i16 %x) minsize {
  %y = add i16 %x, 1
  ret i16 %y
}
