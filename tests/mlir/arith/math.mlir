// input: dense<[0.75]> : tensor<1xf32>
// expect: dense<[0.722734248]> : tensor<1xf32>
// expect: dense<[0.848062079]> : tensor<1xf32>
// expect: dense<[0.693147181]> : tensor<1xf32>
// expect: dense<[0.643501109]> : tensor<1xf32>
// expect: dense<[0.972955075]> : tensor<1xf32>
// expect: dense<[0.908560296]> : tensor<1xf32>
// expect: dense<[0.731688869]> : tensor<1xf32>
// expect: dense<[1.29468328]> : tensor<1xf32>
// expect: dense<[0.711155634]> : tensor<1xf32>
// expect: dense<[0.288844366]> : tensor<1xf32>
// expect: dense<[2.11700002]> : tensor<1xf32>
// expect: dense<[1.68179283]> : tensor<1xf32>
// expect: dense<[1.11700002]> : tensor<1xf32>
// expect: dense<[-0.287682072]> : tensor<1xf32>
// expect: dense<[-0.124938737]> : tensor<1xf32>
// expect: dense<[0.559615788]> : tensor<1xf32>
// expect: dense<[-0.415037499]> : tensor<1xf32>
// expect: dense<[1.15470054]> : tensor<1xf32>
// expect: dense<[0.68163876]> : tensor<1xf32>
// expect: dense<[0.822316732]> : tensor<1xf32>
// expect: dense<[0.866025404]> : tensor<1xf32>
// expect: dense<[0.93159646]> : tensor<1xf32>
// expect: dense<[0.635148952]> : tensor<1xf32>
func.func @main(%a: tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %r0 = math.acos %a : tensor<1xf32>
  %r1 = math.asin %a : tensor<1xf32>
  %r2 = math.asinh %a : tensor<1xf32>
  %r3 = math.atan %a : tensor<1xf32>
  %r4 = math.atanh %a : tensor<1xf32>
  %r5 = math.cbrt %a : tensor<1xf32>
  %r6 = math.cos %a : tensor<1xf32>
  %r7 = math.cosh %a : tensor<1xf32>
  %r8 = math.erf %a : tensor<1xf32>
  %r9 = math.erfc %a : tensor<1xf32>
  %r10 = math.exp %a : tensor<1xf32>
  %r11 = math.exp2 %a : tensor<1xf32>
  %r12 = math.expm1 %a : tensor<1xf32>
  %r13 = math.log %a : tensor<1xf32>
  %r14 = math.log10 %a : tensor<1xf32>
  %r15 = math.log1p %a : tensor<1xf32>
  %r16 = math.log2 %a : tensor<1xf32>
  %r17 = math.rsqrt %a : tensor<1xf32>
  %r18 = math.sin %a : tensor<1xf32>
  %r19 = math.sinh %a : tensor<1xf32>
  %r20 = math.sqrt %a : tensor<1xf32>
  %r21 = math.tan %a : tensor<1xf32>
  %r22 = math.tanh %a : tensor<1xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22 : tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>
}

// -----
// input: dense<[2.0]> : tensor<1xf32>
// input: dense<[3.0]> : tensor<1xf32>
// expect: dense<[8.0]> : tensor<1xf32>
// expect: dense<[0.588002604]> : tensor<1xf32>
// expect: dense<[1.3169579]> : tensor<1xf32>
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %r0 = math.powf %a, %b : tensor<1xf32>
  %r1 = math.atan2 %a, %b : tensor<1xf32>
  %r2 = math.acosh %a : tensor<1xf32>
  return %r0, %r1, %r2 : tensor<1xf32>, tensor<1xf32>, tensor<1xf32>
}

// -----
// input: dense<[2.5, -0.5, -1.75]> : tensor<3xf32>
// expect: dense<[2.5, 0.5, 1.75]> : tensor<3xf32>
// expect: dense<[3.0, -0.0, -1.0]> : tensor<3xf32>
// expect: dense<[2.0, -1.0, -2.0]> : tensor<3xf32>
// expect: dense<[3.0, -1.0, -2.0]> : tensor<3xf32>
// expect: dense<[2.0, -0.0, -2.0]> : tensor<3xf32>
// expect: dense<[2.0, -0.0, -1.0]> : tensor<3xf32>
func.func @main(%a: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %r0 = math.absf %a : tensor<3xf32>
  %r1 = math.ceil %a : tensor<3xf32>
  %r2 = math.floor %a : tensor<3xf32>
  %r3 = math.round %a : tensor<3xf32>
  %r4 = math.roundeven %a : tensor<3xf32>
  %r5 = math.trunc %a : tensor<3xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----
// input: dense<[1.0, 1.0e-40, 0x7F800000, 0x7FC00000]> : tensor<4xf32>
// expect: dense<[true, true, false, false]> : tensor<4xi1>
// expect: dense<[false, false, true, false]> : tensor<4xi1>
// expect: dense<[false, false, false, true]> : tensor<4xi1>
// expect: dense<[true, false, false, false]> : tensor<4xi1>
func.func @main(%a: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %r0 = math.isfinite %a : tensor<4xf32>
  %r1 = math.isinf %a : tensor<4xf32>
  %r2 = math.isnan %a : tensor<4xf32>
  %r3 = math.isnormal %a : tensor<4xf32>
  return %r0, %r1, %r2, %r3 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// -----
// input: dense<[0, -128, 12, -1]> : tensor<4xi8>
// expect: dense<[0, -128, 12, 1]> : tensor<4xi8>
// expect: dense<[8, 0, 4, 0]> : tensor<4xi8>
// expect: dense<[8, 7, 2, 0]> : tensor<4xi8>
// expect: dense<[0, 1, 2, 8]> : tensor<4xi8>
func.func @main(%a: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %r0 = math.absi %a : tensor<4xi8>
  %r1 = math.ctlz %a : tensor<4xi8>
  %r2 = math.cttz %a : tensor<4xi8>
  %r3 = math.ctpop %a : tensor<4xi8>
  return %r0, %r1, %r2, %r3 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -----
// input: dense<[3, -1, 2, 0, 3]> : tensor<5xi8>
// input: dense<[4, -3, -1, 0, 5]> : tensor<5xi8>
// expect: dense<[81, -1, 0, 1, -13]> : tensor<5xi8>
func.func @main(%a: tensor<5xi8>, %b: tensor<5xi8>) -> (tensor<5xi8>) {
  %r0 = math.ipowi %a, %b : tensor<5xi8>
  return %r0 : tensor<5xi8>
}

// -----
// input: dense<[2.0, -3.0]> : tensor<2xf32>
// input: dense<[-0.0, 1.0]> : tensor<2xf32>
// expect: dense<[-2.0, 3.0]> : tensor<2xf32>
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>) {
  %r0 = math.copysign %a, %b : tensor<2xf32>
  return %r0 : tensor<2xf32>
}

// -----
// input: 2.0 : f32
// input: 0x7FC00000 : f32
// latitude: strict
// observed: -2.0 : f32
// verdict: inconclusive
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = math.copysign %a, %b : f32
  return %r : f32
}

// -----
// input: 2.0 : f32
// input: -0.0 : f32
// latitude: strict
// observed: 2.0 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32) -> (f32) {
  %r = math.copysign %a, %b : f32
  return %r : f32
}

// -----
// (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24, which a rounded product loses.
// input: 0x3F800800 : f32
// input: 0x3F800800 : f32
// input: 0xBF801000 : f32
// latitude: strict
// observed: 0.0 : f32
// verdict: miscompile
func.func @main(%a: f32, %b: f32, %c: f32) -> (f32) {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

// -----
// input: 0x3F800800 : f32
// input: 0x3F800800 : f32
// input: 0xBF801000 : f32
// latitude: strict
// observed: 0x33800000 : f32
// verdict: agree
func.func @main(%a: f32, %b: f32, %c: f32) -> (f32) {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

// -----
// input: -2.0 : f32
// input: -3 : i32
// expect: -0.125 : f32
// has: fastmath<nsz>
func.func @main(%a: f32, %n: i32) -> (f32) {
  %r = math.fpowi %a, %n fastmath<nsz> : f32, i32
  return %r : f32
}

// -----
// input: 0.0 : f32
// expect: 0.0 : f32
// expect: 1.0 : f32
func.func @main(%a: f32) -> (f32, f32) {
  %s, %c = math.sincos %a : f32
  return %s, %c : f32, f32
}

// -----
// input: 5.0 : f32
// input: 1.0 : f32
// input: 3.0 : f32
// expect: 3.0 : f32
func.func @main(%a: f32, %b: f32, %c: f32) -> (f32) {
  %r = math.clampf %a to [%b, %c] : f32
  return %r : f32
}
