// Under relaxed a sum may be regrouped,
// input: dense<1.0> : tensor<1xf32>
// input: dense<1.0e8> : tensor<1xf32>
// input: dense<-1.0e8> : tensor<1xf32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<1.0> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xf32>
  %r = stablehlo.add %s, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// and under strict it may not.
// input: dense<1.0> : tensor<1xf32>
// input: dense<1.0e8> : tensor<1xf32>
// input: dense<-1.0e8> : tensor<1xf32>
// observed: dense<1.0> : tensor<1xf32>
// verdict: miscompile
// latitude: strict
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xf32>
  %r = stablehlo.add %s, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<0.1> : tensor<1xf32>
// input: dense<0.2> : tensor<1xf32>
// input: dense<0.4> : tensor<1xf32>
// observed: dense<0.7> : tensor<1xf32>
// verdict: agree
// sharpness: 1
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xf32>
  %r = stablehlo.add %s, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// Eight ULP is more than two additions can lose.
// input: dense<0.1> : tensor<1xf32>
// input: dense<0.2> : tensor<1xf32>
// input: dense<0.4> : tensor<1xf32>
// observed: dense<0.7000005> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xf32>
  %r = stablehlo.add %s, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// Here every order gives the same bits.
// input: dense<1.0> : tensor<1xf32>
// input: dense<2.0> : tensor<1xf32>
// input: dense<4.0> : tensor<1xf32>
// observed: dense<7.0000005> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xf32>
  %r = stablehlo.add %s, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<-0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// observed: dense<-0.0> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.add %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<-0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// observed: dense<-0.0> : tensor<1xf32>
// verdict: miscompile
// latitude: strict
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.add %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// A power of two is rounded like any other dividend.
// input: dense<1.0> : tensor<1xf32>
// input: dense<3.0> : tensor<1xf32>
// observed: dense<0.33333334> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.divide %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// This is 5 times the reciprocal of 3.
// input: dense<5.0> : tensor<1xf32>
// input: dense<3.0> : tensor<1xf32>
// observed: dense<1.66666675> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.divide %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<5.0> : tensor<1xf32>
// input: dense<4.0> : tensor<1xf32>
// observed: dense<1.2500001> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.divide %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// 41 times its reciprocal is below 1.
// input: dense<41.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %q = stablehlo.divide %a, %a : tensor<1xf32>
  %r = stablehlo.floor %q : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// The two large factors may be merged first.
// input: dense<1.0e-30> : tensor<1xf32>
// input: dense<1.0e30> : tensor<1xf32>
// observed: dense<0x7F800000> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %p = stablehlo.multiply %a, %b : tensor<1xf32>
  %r = stablehlo.multiply %p, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// A maximum that reads a subnormal as zero may hand it on,
// input: dense<-1.0e-39> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// observed: dense<-1.0e-39> : tensor<f32>
// verdict: inconclusive
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.maximum %a, %b : tensor<f32>
  return %r : tensor<f32>
}

// -----
// but not a normal number.
// input: dense<-1.0e-37> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// observed: dense<-1.0e-37> : tensor<f32>
// verdict: miscompile
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.maximum %a, %b : tensor<f32>
  return %r : tensor<f32>
}

// -----
// A subnormal may be flushed,
// input: dense<1.0e-39> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.add %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// but not under strict.
// input: dense<1.0e-39> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// verdict: miscompile
// latitude: strict
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.add %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// A certain domain error is NaN, and stays so.
// input: dense<-1.0> : tensor<1xf32>
// observed: dense<-1.0> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %l = stablehlo.log %a : tensor<1xf32>
  %r = stablehlo.add %l, %a : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<1.0> : tensor<1xf32>
// observed: dense<2.7182822> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.exponential %a : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<1.0> : tensor<1xf32>
// observed: dense<2.71829> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.exponential %a : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// The zero may have either sign,
// input: dense<0.0> : tensor<1xf32>
// input: dense<-1.0> : tensor<1xf32>
// observed: dense<-3.1415927> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.atan2 %a, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// but neither gives NaN.
// input: dense<0.0> : tensor<1xf32>
// observed: dense<0x7FC00000> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %r = stablehlo.atan2 %a, %a : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// Excess precision may outlive a conversion.
// input: dense<256.0> : tensor<1xbf16>
// input: dense<1.0> : tensor<1xbf16>
// expect: dense<256.0> : tensor<1xf32>
// observed: dense<257.0> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xbf16>, %b: tensor<1xbf16>) -> tensor<1xf32> {
  %s = stablehlo.add %a, %b : tensor<1xbf16>
  %r = stablehlo.convert %s : (tensor<1xbf16>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// A comparison is exact only where the whole interval decides it.
// input: dense<[0.5, 0.5]> : tensor<2xf32>
// input: dense<[0.4, 0.46211717]> : tensor<2xf32>
// sharpness: 0.5
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %e = stablehlo.tanh %a : tensor<2xf32>
  %r = stablehlo.compare GT, %e, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// An open element does not excuse its neighbour.
// input: dense<[6, 6]> : tensor<2xi32>
// input: dense<[0, 3]> : tensor<2xi32>
// observed: dense<3> : tensor<1xi32>
// verdict: miscompile
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<1xi32> {
  %q = stablehlo.divide %a, %b : tensor<2xi32>
  %r = stablehlo.slice %q [1:2] : (tensor<2xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// The two constants may be multiplied first, and zero times their infinity is NaN.
// input: dense<0.0> : tensor<1xf32>
// observed: dense<0x7FC00000> : tensor<f32>
// verdict: inconclusive
func.func @main(%x: tensor<1xf32>) -> tensor<f32> {
  %c = stablehlo.constant dense<1.5e24> : tensor<1xf32>
  %0 = stablehlo.multiply %x, %c : tensor<1xf32>
  %1 = stablehlo.dot_general %0, %0, contracting_dims = [0] x [0] : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return %1 : tensor<f32>
}
