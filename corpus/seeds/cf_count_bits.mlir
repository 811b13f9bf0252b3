// Counts bits by clearing the lowest, in a loop of blocks.
// input: 0x5A : i8
// expect: 4 : i8
func.func @main(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  cf.br ^test(%x, %zero : i8, i8)
^test(%rest: i8, %count: i8):
  %done = arith.cmpi eq, %rest, %zero : i8
  cf.cond_br %done, ^exit, ^clear
^clear:
  %below = arith.subi %rest, %one : i8
  %cleared = arith.andi %rest, %below : i8
  %counted = arith.addi %count, %one : i8
  cf.br ^test(%cleared, %counted : i8, i8)
^exit:
  return %count : i8
}
