// The product leaves both loops, and so is the function's first op.
// pipeline: loop-invariant-code-motion
// input: 3 : index
// input: 1 : index
// expect: 39 : index
// has: %0 = arith.muli %arg0, %arg0
func.func @main(%n: index, %one: index) -> index {
  %r = scf.for %i = %one to %n step %one iter_args(%a = %n) -> index {
    %s = scf.for %j = %one to %n step %one iter_args(%b = %a) -> index {
      %square = arith.muli %n, %n : index
      %c = arith.addi %b, %square : index
      scf.yield %c : index
    }
    scf.yield %s : index
  }
  return %r : index
}
// -----
// A division by zero stays in a loop that does not run.
// pipeline: loop-invariant-code-motion
// input: 0 : index
// input: 1 : index
// expect: 1 : index
func.func @main(%n: index, %one: index) -> index {
  %r = scf.for %i = %one to %n step %one iter_args(%a = %one) -> index {
    %q = arith.divui %one, %n : index
    scf.yield %q : index
  }
  return %r : index
}
// -----
// x stays 1 only because the branch that would change it is never reached.
// pipeline: sccp
// input: 5 : i32
// expect: 1 : i32
// expect: 5 : i32
// lacks: cmpi eq
// has: cmpi slt
func.func @main(%n: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  cf.br ^test(%one, %one : i32, i32)
^test(%x: i32, %i: i32):
  %go = arith.cmpi slt, %i, %n : i32
  cf.cond_br %go, ^body, ^exit
^body:
  %same = arith.cmpi eq, %x, %one : i32
  %y = scf.if %same -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %n : i32
  }
  %next = arith.addi %i, %one : i32
  cf.br ^test(%y, %next : i32, i32)
^exit:
  return %x, %i : i32, i32
}
// -----
// pipeline: sccp
// input: 4 : index
// expect: 1 : index
// lacks: scf.
func.func @main(%n: index) -> index {
  %one = arith.constant 1 : index
  %r = scf.for %i = %one to %n step %one iter_args(%a = %one) -> index {
    %b = arith.muli %a, %a : index
    scf.yield %b : index
  }
  %s = scf.while (%x = %r) : (index) -> index {
    %go = arith.cmpi ne, %x, %one : index
    scf.condition(%go) %x : index
  } do {
  ^bb0(%y: index):
    scf.yield %n : index
  }
  return %s : index
}
// -----
// The two zeros are different constants.
// pipeline: sccp
// input: false
// expect: -0.0 : f32
// has: scf.if
func.func @main(%c: i1) -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %r = scf.if %c -> f32 {
    scf.yield %plus : f32
  } else {
    scf.yield %minus : f32
  }
  return %r : f32
}
// -----
// pipeline: loop-unroll
// input: dense<3> : tensor<i32>
// expect: dense<24> : tensor<i32>
// lacks: while
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %r:2 = stablehlo.while(%i = %one, %y = %x) : tensor<i32>, tensor<i32>
  cond {
    %go = stablehlo.compare LT, %i, %four : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %twice = stablehlo.add %y, %y : tensor<i32>
    stablehlo.return %next, %twice : tensor<i32>, tensor<i32>
  }
  return %r#1 : tensor<i32>
}
// -----
// 100 + 1 + 3 + 5, and then doubled while below 400. Only the for has constant trips.
// pipeline: loop-unroll
// input: 100 : i32
// expect: 436 : i32
// lacks: scf.for
// has: scf.while
func.func @main(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c6 = arith.constant 6 : i32
  %limit = arith.constant 400 : i32
  %r = scf.for %i = %c1 to %c6 step %c2 iter_args(%a = %x) -> i32 : i32 {
    %b = arith.addi %a, %i : i32
    scf.yield %b : i32
  }
  %s = scf.while (%a = %r) : (i32) -> i32 {
    %go = arith.cmpi slt, %a, %limit : i32
    scf.condition(%go) %a : i32
  } do {
  ^bb0(%a: i32):
    %b = arith.addi %a, %a : i32
    scf.yield %b : i32
  }
  return %s : i32
}
// -----
// Four steps of 50 overflow an i8, and so does the distance between the bounds.
// -128 - 78 - 28 + 22 + 72 = -140, which wraps to 116.
// pipeline: loop-unroll{unroll-factor=4}
// input: -128 : i8
// input: 100 : i8
// input: 50 : i8
// expect: 116 : i8
// has: arith.ceildivui
func.func @main(%lower: i8, %upper: i8, %step: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r = scf.for %i = %lower to %upper step %step iter_args(%a = %zero) -> i8 : i8 {
    %b = arith.addi %a, %i : i8
    scf.yield %b : i8
  }
  return %r : i8
}
// -----
// pipeline: loop-unroll{unroll-factor=0}
// error: takes unroll-factor=N, from 1 to 64
func.func @main() {
  return
}
