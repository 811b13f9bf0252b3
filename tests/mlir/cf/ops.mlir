// Euclid's algorithm, whose back edge swaps the block's own arguments.
// input: 84 : i32
// input: 36 : i32
// expect: 12 : i32
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = scf.execute_region -> i32 no_inline {
    cf.br ^test(%x, %y : i32, i32)
  ^test(%a: i32, %b: i32):
    %done = arith.cmpi eq, %b, %zero : i32
    cf.cond_br %done weights([1, 9]), ^exit(%a : i32), ^step
  ^step:
    %rest = arith.remui %a, %b : i32
    cf.br ^test(%b, %rest : i32, i32)
  ^exit(%divisor: i32):
    scf.yield %divisor : i32
  }
  return %r : i32
}
// -----
// MLIR prints a negative case as unsigned.
// input: -3 : i8
// expect: 2 : i8
// has: -3: ^bb1
func.func @main(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  cf.switch %x : i8, [
    default: ^exit(%x : i8),
    3: ^exit(%one : i8),
    253: ^exit(%two : i8)
  ]
^exit(%r: i8):
  return %r : i8
}
// -----
// MLIR 16's generic form, with one case as a splat.
// input: 4 : i32
// input: 9 : i32
// expect: 9 : i32
func.func @main(%x: i32, %y: i32) -> i32 {
  "cf.switch"(%x, %x, %y)[^exit, ^exit] {case_operand_segments = array<i32: 1>, case_values = dense<4> : vector<1xi32>, operand_segment_sizes = array<i32: 1, 1, 1>} : (i32, i32, i32) -> ()
^exit(%r: i32):
  return %r : i32
}
// -----
// input: false
// error: fails: out of range
func.func @main(%c: i1) -> i1 {
  cf.assert %c, "out of range"
  return %c : i1
}
// -----
// error: has a condition that is poison
func.func @main() -> i1 {
  %p = ub.poison : i1
  cf.cond_br %p, ^exit, ^exit
^exit:
  return %p : i1
}
// -----
// error: passes 0 values to successor 0, which takes 1
func.func @main() -> i1 {
  cf.br ^exit
^exit(%r: i1):
  return %r : i1
}
// -----
// error: must be an array of 3 i32 that add up to 1
func.func @main(%c: i1) {
  "cf.cond_br"(%c)[^exit, ^exit] <{operandSegmentSizes = array<i32: 1, -1, 1>}> : (i1) -> ()
^exit:
  return
}
