// input: dense<[11.0, -11.0, 0x7FC00000, 1.0]> : tensor<4xf32>
// input: dense<[4.0, 4.0, 2.0, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[15.0, -7.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[7.0, -15.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[44.0, -44.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[2.75, -2.75, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[3.0, -3.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[11.0, 4.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[4.0, -11.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[11.0, 4.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[4.0, -11.0, 0x7FC00000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[11.0, 4.0, 2.0, 1.0]> : tensor<4xf32>
// expect: dense<[4.0, -11.0, 2.0, 1.0]> : tensor<4xf32>
// expect: dense<[-11.0, 11.0, 0x7FC00000, -1.0]> : tensor<4xf32>
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %r0 = arith.addf %a, %b : tensor<4xf32>
  %r1 = arith.subf %a, %b : tensor<4xf32>
  %r2 = arith.mulf %a, %b : tensor<4xf32>
  %r3 = arith.divf %a, %b : tensor<4xf32>
  %r4 = arith.remf %a, %b : tensor<4xf32>
  %r5 = arith.maximumf %a, %b : tensor<4xf32>
  %r6 = arith.minimumf %a, %b : tensor<4xf32>
  %r7 = arith.maxf %a, %b : tensor<4xf32>
  %r8 = arith.minf %a, %b : tensor<4xf32>
  %r9 = arith.maxnumf %a, %b : tensor<4xf32>
  %r10 = arith.minnumf %a, %b : tensor<4xf32>
  %r11 = arith.negf %a : tensor<4xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----
// input: dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
// input: dense<[2.0, 2.0, 2.0, 2.0]> : tensor<4xf32>
// expect: dense<[false, false, false, false]> : tensor<4xi1>
// expect: dense<[false, true, false, false]> : tensor<4xi1>
// expect: dense<[false, false, true, false]> : tensor<4xi1>
// expect: dense<[false, true, true, false]> : tensor<4xi1>
// expect: dense<[true, false, false, false]> : tensor<4xi1>
// expect: dense<[true, true, false, false]> : tensor<4xi1>
// expect: dense<[true, false, true, false]> : tensor<4xi1>
// expect: dense<[true, true, true, false]> : tensor<4xi1>
// expect: dense<[false, true, false, true]> : tensor<4xi1>
// expect: dense<[false, false, true, true]> : tensor<4xi1>
// expect: dense<[false, true, true, true]> : tensor<4xi1>
// expect: dense<[true, false, false, true]> : tensor<4xi1>
// expect: dense<[true, true, false, true]> : tensor<4xi1>
// expect: dense<[true, false, true, true]> : tensor<4xi1>
// expect: dense<[false, false, false, true]> : tensor<4xi1>
// expect: dense<[true, true, true, true]> : tensor<4xi1>
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %r0 = arith.cmpf false, %a, %b : tensor<4xf32>
  %r1 = arith.cmpf oeq, %a, %b : tensor<4xf32>
  %r2 = arith.cmpf ogt, %a, %b : tensor<4xf32>
  %r3 = arith.cmpf oge, %a, %b : tensor<4xf32>
  %r4 = arith.cmpf olt, %a, %b : tensor<4xf32>
  %r5 = arith.cmpf ole, %a, %b : tensor<4xf32>
  %r6 = arith.cmpf one, %a, %b : tensor<4xf32>
  %r7 = arith.cmpf ord, %a, %b : tensor<4xf32>
  %r8 = arith.cmpf ueq, %a, %b : tensor<4xf32>
  %r9 = arith.cmpf ugt, %a, %b : tensor<4xf32>
  %r10 = arith.cmpf uge, %a, %b : tensor<4xf32>
  %r11 = arith.cmpf ult, %a, %b : tensor<4xf32>
  %r12 = arith.cmpf ule, %a, %b : tensor<4xf32>
  %r13 = arith.cmpf une, %a, %b : tensor<4xf32>
  %r14 = arith.cmpf uno, %a, %b : tensor<4xf32>
  %r15 = arith.cmpf true, %a, %b : tensor<4xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// -----
// input: dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
// expect: dense<[2048.0, -2048.0, 2052.0, 0x7C00]> : tensor<4xf16>
// expect: dense<[2048.0, -2050.0, 2050.0, 65504.0]> : tensor<4xf16>
// expect: dense<[2050.0, -2048.0, 2052.0, 0x7C00]> : tensor<4xf16>
// expect: dense<[2048.0, -2048.0, 2050.0, 65504.0]> : tensor<4xf16>
// expect: dense<[2050.0, -2050.0, 2052.0, 0x7C00]> : tensor<4xf16>
func.func @main(%a: tensor<4xf32>) -> (tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>) {
  %r0 = arith.truncf %a : tensor<4xf32> to tensor<4xf16>
  %r1 = arith.truncf %a downward : tensor<4xf32> to tensor<4xf16>
  %r2 = arith.truncf %a upward : tensor<4xf32> to tensor<4xf16>
  %r3 = arith.truncf %a toward_zero : tensor<4xf32> to tensor<4xf16>
  %r4 = arith.truncf %a to_nearest_away : tensor<4xf32> to tensor<4xf16>
  return %r0, %r1, %r2, %r3, %r4 : tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>
}

// -----
// input: dense<[1.0, -0.0]> : tensor<2xf32>
// expect: dense<[1065353216, -2147483648]> : tensor<2xi32>
// expect: dense<[1.0, -0.0]> : tensor<2xf64>
func.func @main(%a: tensor<2xf32>) -> (tensor<2xi32>, tensor<2xf64>) {
  %r0 = arith.bitcast %a : tensor<2xf32> to tensor<2xi32>
  %r1 = arith.extf %a : tensor<2xf32> to tensor<2xf64>
  return %r0, %r1 : tensor<2xi32>, tensor<2xf64>
}

// -----
// input: 0.0 : f32
// input: -0.0 : f32
// latitude: strict
// observed: -0.0 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// -----
// input: 0.0 : f32
// input: -0.0 : f32
// latitude: strict
// observed: -0.0 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.maxnumf %a, %b : f32
  return %r : f32
}

// -----
// input: 0.0 : f32
// input: 0.0 : f32
// latitude: strict
// observed: -0.0 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.minnumf %a, %b : f32
  return %r : f32
}

// -----
// input: -0.0 : f32
// input: 0.0 : f32
// latitude: strict
// observed: -0.0 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.addf %a, %b : f32
  return %r : f32
}

// -----
// input: -0.0 : f32
// input: 0.0 : f32
// latitude: strict
// observed: -0.0 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.addf %a, %b fastmath<nsz> : f32
  return %r : f32
}

// -----
// input: 5.0 : f32
// input: 3.0 : f32
// latitude: strict
// observed: 1.66666675 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.divf %a, %b : f32
  return %r : f32
}

// -----
// input: 5.0 : f32
// input: 3.0 : f32
// latitude: strict
// observed: 1.66666675 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.divf %a, %b fastmath<arcp> : f32
  return %r : f32
}

// -----
// input: 5.0 : f32
// input: 3.0 : f32
// latitude: strict
// observed: 1.667 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.divf %a, %b fastmath<fast> : f32
  return %r : f32
}

// -----
// input: 0x7FC00000 : f32
// input: 1.0 : f32
// latitude: strict
// observed: 1.0 : f32
// verdict: inconclusive
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.minnumf %a, %b fastmath<nnan> : f32
  return %r : f32
}

// -----
// input: 0x7F800000 : f32
// input: 1.0 : f32
// latitude: strict
// observed: 1.0 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.minnumf %a, %b fastmath<nnan> : f32
  return %r : f32
}

// -----
// input: 3.0e38 : f32
// input: 3.0e38 : f32
// latitude: strict
// observed: 1.0 : f32
// verdict: inconclusive
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.addf %a, %b fastmath<ninf> : f32
  return %r : f32
}

// -----
// input: 1.0 : f32
// input: 2.0 : f32
// latitude: strict
// observed: 3.0 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = arith.addf %a, %b fastmath<ninf> : f32
  return %r : f32
}
