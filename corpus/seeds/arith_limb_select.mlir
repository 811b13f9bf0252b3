// A sum of two limbs that saturates in constant time: the last carry becomes a mask.
// input: -1 : i64
// input: -2 : i64
// input: 1 : i64
// input: 1 : i64
// expect: -1 : i64
// expect: -1 : i64
func.func @main(%a0: i64, %a1: i64, %b0: i64, %b1: i64) -> (i64, i64) {
  %s0, %carry0 = arith.addui_extended %a0, %b0 : i64, i1
  %part, %carry1 = arith.addui_extended %a1, %b1 : i64, i1
  %in = arith.extui %carry0 : i1 to i64
  %s1, %carry2 = arith.addui_extended %part, %in : i64, i1
  %overflow = arith.ori %carry1, %carry2 : i1
  %mask = arith.extsi %overflow : i1 to i64
  %r0 = arith.ori %s0, %mask : i64
  %r1 = arith.ori %s1, %mask : i64
  return %r0, %r1 : i64, i64
}
