// pipeline: canonicalize
// has: arith.shli %arg0
// lacks: muli
// lacks: scf.
// input: 5 : i32
// expect: 40 : i32
// Folding decides the branch, and rules gather what it leaves.
func.func @main(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %less = arith.cmpi slt, %two, %four : i32
  %r = scf.if %less -> (i32) {
    %eight = arith.muli %four, %two : i32
    %product = arith.muli %eight, %x : i32
    scf.yield %product : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// -----
// pipeline: canonicalize
// lacks: scf.for
// input: 5 : index
// expect: 8 : index
// One loop has no trip and the other has one.
func.func @main(%x: index) -> index {
  %three = arith.constant 3 : index
  %five = arith.constant 5 : index
  %none = scf.for %i = %five to %three step %three iter_args(%a = %x) -> (index) {
    %next = arith.muli %a, %i : index
    scf.yield %next : index
  }
  %once = scf.for %i = %three to %five step %three iter_args(%a = %none) -> (index) {
    %next = arith.addi %a, %i : index
    scf.yield %next : index
  }
  return %once : index
}

// -----
// pipeline: canonicalize
// has: stablehlo.add
// has: stablehlo.subtract
// input: dense<[-0.0, 0x7F800000]> : tensor<2xf32>
// expect: dense<[0.0, 0x7F800000]> : tensor<2xf32>
// expect: dense<[0.0, 0x7FC00000]> : tensor<2xf32>
// What is right for integers is left alone for floats.
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<2xf32>
  %sum = stablehlo.add %x, %zero : tensor<2xf32>
  %difference = stablehlo.subtract %x, %x : tensor<2xf32>
  return %sum, %difference : tensor<2xf32>, tensor<2xf32>
}

// -----
// pipeline: canonicalize
// has: dims = [2, 1, 0]
// lacks: stablehlo.compare
// input: dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
// expect: dense<[[[1, 3]], [[2, 4]]]> : tensor<2x1x2xi32>
// A comparison type that only repeats the operands' is as good as none.
func.func @main(%x: tensor<2x1x2xi32>) -> tensor<2x1x2xi32> {
  %same = stablehlo.compare EQ, %x, %x, SIGNED : (tensor<2x1x2xi32>, tensor<2x1x2xi32>) -> tensor<2x1x2xi1>
  %a = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<2x1x2xi32>) -> tensor<1x2x2xi32>
  %b = stablehlo.transpose %a, dims = [1, 0, 2] : (tensor<1x2x2xi32>) -> tensor<2x1x2xi32>
  %r = stablehlo.select %same, %b, %x : tensor<2x1x2xi1>, tensor<2x1x2xi32>
  return %r : tensor<2x1x2xi32>
}

// -----
// pipeline: canonicalize
// has: return %arg0
// lacks: ^bb
// input: 5 : i8
// expect: 5 : i8
// Each folded branch lets two blocks join, which decides the next.
func.func @main(%x: i8) -> i8 {
  %true = arith.constant true
  %false = arith.constant false
  cf.cond_br %true, ^first(%false : i1), ^spin
^spin:
  cf.br ^spin
^last(%r: i8):
  return %r : i8
^first(%p: i1):
  %twice = arith.addi %x, %x : i8
  cf.cond_br %p, ^last(%twice : i8), ^last(%x : i8)
}
