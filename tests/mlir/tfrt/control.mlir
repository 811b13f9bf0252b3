// A region knows its arguments by the names of the operands.
// input: false
// input: 7 : i32
// input: 2 : i32
// expect: 1 : i32
// has: tfrt.if %arg0, %arg1, %arg2 : (i32, i32) -> (i32) {
func.func @main(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = tfrt.if %c, %x, %y : (i32, i32) -> i32 {
    tfrt.return %x : i32
  } else {
    %quotient, %rest = tfrt.div.i32 %x, %y
    tfrt.return %rest : i32
  }
  tfrt.return %r : i32
}

// -----

// input: 1 : i32
// expect: 16 : i32
func.func @main(%x: i32) -> i32 {
  %yes = tfrt.constant.i1 true
  %r = tfrt.while %yes @double(%x) : (i32) -> (i32)
  tfrt.return %r : i32
}
func.func private @double(%x: i32) -> (i32, i1) {
  %ten = tfrt.constant.i32 10
  %twice = tfrt.add.i32 %x, %x
  %more = tfrt.lessequal.i32 %twice, %ten
  tfrt.return %twice, %more : i32, i1
}

// -----

// error: does not have the types of @main
func.func @main(%x: i32) -> i32 {
  %r = tfrt.call @main() : () -> i32
  tfrt.return %r : i32
}
