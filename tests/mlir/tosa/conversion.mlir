// To the nearest, with ties to even, and saturating.
// input: dense<[0.5, 1.5, -2.7, 300.0, 0xFF800000]> : tensor<5xf32>
// expect: dense<[0, 2, -3, 127, -128]> : tensor<5xi8>
func.func @main(%a: tensor<5xf32>) -> tensor<5xi8> {
  %r = tosa.cast %a : (tensor<5xf32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// input: dense<[1.0e30, -1.0e30]> : tensor<2xf32>
// expect: dense<[9223372036854775807, -9223372036854775808]> : tensor<2xi64>
func.func @main(%a: tensor<2xf32>) -> tensor<2xi64> {
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// input: dense<[0x7FC00000]> : tensor<1xf32>
// error: a NaN
func.func @main(%a: tensor<1xf32>) -> tensor<1xi32> {
  %r = tosa.cast %a : (tensor<1xf32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[true, false]> : tensor<2xi1>
// expect: dense<[1.0, 0.0]> : tensor<2xf32>
func.func @main(%a: tensor<2xi1>) -> tensor<2xf32> {
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[2, 0]> : tensor<2xi32>
// expect: dense<[true, false]> : tensor<2xi1>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi1> {
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// input: dense<[257, 200]> : tensor<2xi32>
// expect: dense<[1, -56]> : tensor<2xi8>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi8> {
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// A quarter of each. Ties go up.
// input: dense<[1, 2, -2, -3, 4000]> : tensor<5xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[32]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[1, 2, 1, 0, 127]> : tensor<5xi8>
func.func @main(%a: tensor<5xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi8>) -> tensor<5xi8> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<5xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// Rounding twice adds a quarter away from zero.
// input: dense<[1, 2, -2, -1]> : tensor<4xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[32]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// expect: dense<[1, 1, -1, 0]> : tensor<4xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<4xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[1, 2, -2, -1]> : tensor<4xi32>
// expect: dense<[1, 1, -1, 0]> : tensor<4xi32>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = tosa.rescale %a {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 32>, scale32 = true, double_round = true, per_channel = false} : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[[10, 10]]> : tensor<1x2xi8>
// input: dense<[16384, 3]> : tensor<2xi16>
// input: dense<[14, 2]> : tensor<2xi8>
// input: dense<[2]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[[8, 6]]> : tensor<1x2xi8>
func.func @main(%a: tensor<1x2xi8>, %b: tensor<2xi16>, %c: tensor<2xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x2xi8> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<1x2xi8>, tensor<2xi16>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2xi8>
  return %r : tensor<1x2xi8>
}

// -----

// 255 less a zero point of 128.
// input: dense<[-1]> : tensor<1xi8>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[30]> : tensor<1xi8>
// input: dense<[-128]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[127]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// Clipped to 0 and 255.
// input: dense<[-5, 300]> : tensor<2xi16>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[30]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi16>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[0, -1]> : tensor<2xi8>
func.func @main(%a: tensor<2xi16>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi16>, %e: tensor<1xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// input: dense<[8]> : tensor<1xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[4]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// error: a value too large for its shift
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[8]> : tensor<1xi32>
// input: dense<[-1]> : tensor<1xi32>
// input: dense<[30]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// error: a multiplier out of range
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// An inexact rounding may take a tie either way, but nothing else.
// observed: dense<[0, 2]> : tensor<2xi32>
// verdict: agree
// input: dense<[2, 7]> : tensor<2xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[32]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// expect: dense<[1, 2]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<2xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = INEXACT_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// An inexact rounding may take a tie either way, but nothing else.
// observed: dense<[1, 2]> : tensor<2xi32>
// verdict: agree
// input: dense<[2, 7]> : tensor<2xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[32]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// expect: dense<[1, 2]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<2xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = INEXACT_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// An inexact rounding may take a tie either way, but nothing else.
// observed: dense<[1, 1]> : tensor<2xi32>
// verdict: miscompile
// input: dense<[2, 7]> : tensor<2xi32>
// input: dense<[1073741824]> : tensor<1xi32>
// input: dense<[32]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// expect: dense<[1, 2]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi32>) -> tensor<2xi32> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = INEXACT_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// It takes what mul gives it: a negative multiplier, and a shift of 1.
// input: dense<[5]> : tensor<1xi32>
// input: dense<[-3]> : tensor<1xi32>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[-7]> : tensor<1xi32>
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) -> tensor<1xi32> {
  %r = tosa.apply_scale %a, %b, %c {double_round = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[-128, 0, 127]> : tensor<3xi8>
// input: dense<"0xFFFEFDFCFBFAF9F8F7F6F5F4F3F2F1F0EFEEEDECEBEAE9E8E7E6E5E4E3E2E1E0DFDEDDDCDBDAD9D8D7D6D5D4D3D2D1D0CFCECDCCCBCAC9C8C7C6C5C4C3C2C1C0BFBEBDBCBBBAB9B8B7B6B5B4B3B2B1B0AFAEADACABAAA9A8A7A6A5A4A3A2A1A09F9E9D9C9B9A999897969594939291908F8E8D8C8B8A898887868584838281807F7E7D7C7B7A797877767574737271706F6E6D6C6B6A696867666564636261605F5E5D5C5B5A595857565554535251504F4E4D4C4B4A494847464544434241403F3E3D3C3B3A393837363534333231302F2E2D2C2B2A292827262524232221201F1E1D1C1B1A191817161514131211100F0E0D0C0B0A09080706050403020100"> : tensor<256xi8>
// expect: dense<[-1, 127, 0]> : tensor<3xi8>
func.func @main(%a: tensor<3xi8>, %b: tensor<256xi8>) -> tensor<3xi8> {
  %r = tosa.table %a, %b : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// Between entries 0 and 1, which are 10 and 20.
// input: dense<[-32768, -32704]> : tensor<2xi16>
// input: dense<"0x0A0014000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"> : tensor<513xi16>
// expect: dense<[1280, 1920]> : tensor<2xi32>
func.func @main(%a: tensor<2xi16>, %b: tensor<513xi16>) -> tensor<2xi32> {
  %r = tosa.table %a, %b : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
