// input: dense<[7, -7, 7, -7, -128, 127]> : tensor<6xi8>
// input: dense<[2, 2, -2, -2, 5, 127]> : tensor<6xi8>
// expect: dense<[9, -5, 5, -9, -123, -2]> : tensor<6xi8>
// expect: dense<[5, -9, 9, -5, 123, 0]> : tensor<6xi8>
// expect: dense<[14, -14, -14, 14, -128, 1]> : tensor<6xi8>
// expect: dense<[3, -3, -3, 3, -25, 1]> : tensor<6xi8>
// expect: dense<[3, 124, 0, 0, 25, 1]> : tensor<6xi8>
// expect: dense<[4, -3, -3, 4, -25, 1]> : tensor<6xi8>
// expect: dense<[4, 125, 1, 1, 26, 1]> : tensor<6xi8>
// expect: dense<[3, -4, -4, 3, -26, 1]> : tensor<6xi8>
// expect: dense<[1, -1, 1, -1, -3, 0]> : tensor<6xi8>
// expect: dense<[1, 1, 7, -7, 3, 0]> : tensor<6xi8>
// expect: dense<[7, 2, 7, -2, 5, 127]> : tensor<6xi8>
// expect: dense<[7, -7, -2, -2, -128, 127]> : tensor<6xi8>
// expect: dense<[2, -7, -2, -7, -128, 127]> : tensor<6xi8>
// expect: dense<[2, 2, 7, -7, 5, 127]> : tensor<6xi8>
// expect: dense<[2, 0, 6, -8, 0, 127]> : tensor<6xi8>
// expect: dense<[7, -5, -1, -1, -123, 127]> : tensor<6xi8>
// expect: dense<[5, -5, -7, 7, -123, 0]> : tensor<6xi8>
func.func @main(%a: tensor<6xi8>, %b: tensor<6xi8>) -> (tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>) {
  %r0 = arith.addi %a, %b : tensor<6xi8>
  %r1 = arith.subi %a, %b : tensor<6xi8>
  %r2 = arith.muli %a, %b : tensor<6xi8>
  %r3 = arith.divsi %a, %b : tensor<6xi8>
  %r4 = arith.divui %a, %b : tensor<6xi8>
  %r5 = arith.ceildivsi %a, %b : tensor<6xi8>
  %r6 = arith.ceildivui %a, %b : tensor<6xi8>
  %r7 = arith.floordivsi %a, %b : tensor<6xi8>
  %r8 = arith.remsi %a, %b : tensor<6xi8>
  %r9 = arith.remui %a, %b : tensor<6xi8>
  %r10 = arith.maxsi %a, %b : tensor<6xi8>
  %r11 = arith.maxui %a, %b : tensor<6xi8>
  %r12 = arith.minsi %a, %b : tensor<6xi8>
  %r13 = arith.minui %a, %b : tensor<6xi8>
  %r14 = arith.andi %a, %b : tensor<6xi8>
  %r15 = arith.ori %a, %b : tensor<6xi8>
  %r16 = arith.xori %a, %b : tensor<6xi8>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16 : tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>, tensor<6xi8>
}

// -----
// input: dense<[-3, 9, -16]> : tensor<3xi5>
// input: dense<[1, 1, 4]> : tensor<3xi5>
// expect: dense<[-6, -14, 0]> : tensor<3xi5>
// expect: dense<[-2, 4, -1]> : tensor<3xi5>
// expect: dense<[14, 4, 1]> : tensor<3xi5>
func.func @main(%a: tensor<3xi5>, %b: tensor<3xi5>) -> (tensor<3xi5>, tensor<3xi5>, tensor<3xi5>) {
  %r0 = arith.shli %a, %b : tensor<3xi5>
  %r1 = arith.shrsi %a, %b : tensor<3xi5>
  %r2 = arith.shrui %a, %b : tensor<3xi5>
  return %r0, %r1, %r2 : tensor<3xi5>, tensor<3xi5>, tensor<3xi5>
}

// -----
// input: dense<[-1, 1, 1]> : tensor<3xi8>
// input: dense<[1, 1, -1]> : tensor<3xi8>
// expect: dense<[false, true, false]> : tensor<3xi1>
// expect: dense<[true, false, true]> : tensor<3xi1>
// expect: dense<[true, false, false]> : tensor<3xi1>
// expect: dense<[true, true, false]> : tensor<3xi1>
// expect: dense<[false, false, true]> : tensor<3xi1>
// expect: dense<[false, true, true]> : tensor<3xi1>
// expect: dense<[false, false, true]> : tensor<3xi1>
// expect: dense<[false, true, true]> : tensor<3xi1>
// expect: dense<[true, false, false]> : tensor<3xi1>
// expect: dense<[true, true, false]> : tensor<3xi1>
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>) {
  %r0 = arith.cmpi eq, %a, %b : tensor<3xi8>
  %r1 = arith.cmpi ne, %a, %b : tensor<3xi8>
  %r2 = arith.cmpi slt, %a, %b : tensor<3xi8>
  %r3 = arith.cmpi sle, %a, %b : tensor<3xi8>
  %r4 = arith.cmpi sgt, %a, %b : tensor<3xi8>
  %r5 = arith.cmpi sge, %a, %b : tensor<3xi8>
  %r6 = arith.cmpi ult, %a, %b : tensor<3xi8>
  %r7 = arith.cmpi ule, %a, %b : tensor<3xi8>
  %r8 = arith.cmpi ugt, %a, %b : tensor<3xi8>
  %r9 = arith.cmpi uge, %a, %b : tensor<3xi8>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>
}

// -----
// An i1 that is true is -1 when it is read as signed.
// input: dense<[true, true, false, false]> : tensor<4xi1>
// input: dense<[true, false, true, false]> : tensor<4xi1>
// expect: dense<[false, true, true, false]> : tensor<4xi1>
// expect: dense<[true, false, false, false]> : tensor<4xi1>
// expect: dense<[false, true, false, false]> : tensor<4xi1>
func.func @main(%a: tensor<4xi1>, %b: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %r0 = arith.addi %a, %b : tensor<4xi1>
  %r1 = arith.maxsi %a, %b : tensor<4xi1>
  %r2 = arith.cmpi slt, %a, %b : tensor<4xi1>
  return %r0, %r1, %r2 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// -----
// input: -1 : i64
// input: -2 : i64
// expect: 2 : i64
// expect: 0 : i64
// expect: 2 : i64
// expect: -3 : i64
// expect: -3 : i64
// expect: true
func.func @main(%a: i64, %b: i64) -> (i64, i64, i64, i64, i64, i1) {
  %s:2 = arith.mulsi_extended %a, %b : i64
  %u:2 = arith.mului_extended %a, %b : i64
  %c:2 = arith.addui_extended %a, %b : i64, i1
  return %s#0, %s#1, %u#0, %u#1, %c#0, %c#1 : i64, i64, i64, i64, i64, i1
}

// -----
// input: dense<[-2, 100]> : tensor<2xi8>
// expect: dense<[-2, 100]> : tensor<2xi33>
// expect: dense<[254, 100]> : tensor<2xi33>
// expect: dense<[-2, 4]> : tensor<2xi4>
// expect: dense<[-2, 100]> : tensor<2xindex>
// expect: dense<[254, 100]> : tensor<2xindex>
// expect: dense<[-2.0, 100.0]> : tensor<2xf16>
// expect: dense<[254.0, 100.0]> : tensor<2xf32>
func.func @main(%a: tensor<2xi8>) -> (tensor<2xi33>, tensor<2xi33>, tensor<2xi4>, tensor<2xindex>, tensor<2xindex>, tensor<2xf16>, tensor<2xf32>) {
  %r0 = arith.extsi %a : tensor<2xi8> to tensor<2xi33>
  %r1 = arith.extui %a : tensor<2xi8> to tensor<2xi33>
  %r2 = arith.trunci %a : tensor<2xi8> to tensor<2xi4>
  %r3 = arith.index_cast %a : tensor<2xi8> to tensor<2xindex>
  %r4 = arith.index_castui %a : tensor<2xi8> to tensor<2xindex>
  %r5 = arith.sitofp %a : tensor<2xi8> to tensor<2xf16>
  %r6 = arith.uitofp %a : tensor<2xi8> to tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : tensor<2xi33>, tensor<2xi33>, tensor<2xi4>, tensor<2xindex>, tensor<2xindex>, tensor<2xf16>, tensor<2xf32>
}

// -----
// input: dense<[true, false]> : tensor<2xi1>
// expect: dense<[-1, 0]> : tensor<2xi8>
// expect: dense<[-1.0, 0.0]> : tensor<2xf32>
// expect: dense<[1.0, 0.0]> : tensor<2xf32>
func.func @main(%a: tensor<2xi1>) -> (tensor<2xi8>, tensor<2xf32>, tensor<2xf32>) {
  %r0 = arith.extsi %a : tensor<2xi1> to tensor<2xi8>
  %r1 = arith.sitofp %a : tensor<2xi1> to tensor<2xf32>
  %r2 = arith.uitofp %a : tensor<2xi1> to tensor<2xf32>
  return %r0, %r1, %r2 : tensor<2xi8>, tensor<2xf32>, tensor<2xf32>
}

// -----
// input: 1 : ui8
// input: 2 : ui8
// error: operand 0 must hold
func.func @main(%a: ui8, %b: ui8) -> (ui8) {
  %r = arith.addi %a, %b : ui8
  return %r : ui8
}

// -----
// input: 1 : si8
// input: 2 : si8
// error: only signless
func.func @main(%a: si8, %b: si8) -> (si8) {
  %r = arith.addi %a, %b : si8
  return %r : si8
}

// -----
// input: 1 : i8
// error: cannot cast i8 to i4
func.func @main(%a: i8) -> (i4) {
  %r = arith.extsi %a : i8 to i4
  return %r : i4
}

// -----
// input: 1 : i8
// error: cannot cast i8 to i16
func.func @main(%a: i8) -> (i16) {
  %r = arith.index_cast %a : i8 to i16
  return %r : i16
}

// -----
// input: 5 : i8
// expect: 2 : i8
// has: arith.divsi %arg0, %0 exact
// has: overflow<nsw, nuw>
func.func @main(%a: i8) -> (i8) {
  %five = "arith.constant"() <{value = 5 : i8}> : () -> i8
  %q = "arith.divsi"(%a, %five) <{isExact}> : (i8, i8) -> i8
  %r = "arith.addi"(%q, %q) {overflowFlags = #arith.overflow<nsw, nuw>} : (i8, i8) -> i8
  return %r : i8
}

// -----
// expect: dense<[1, -2]> : tensor<2xi33>
func.func @main() -> tensor<2xi33> {
  %r = arith.constant dense<"0x0100000000FEFFFFFF01"> : tensor<2xi33>
  return %r : tensor<2xi33>
}
