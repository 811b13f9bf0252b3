// Written by tests/linalg_rows.py, with results from upstream MLIR.
// expect: dense<[[2, -3, -4], [-12, 14, -3]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-5, -7, -1], [-6, 7, 6]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[7, 4, -3], [-6, 7, -9]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[4, 5, -9], [6, -1, -2]]> : tensor<2x3xi32>
  %r = linalg.add ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[-10, 5, -14], [0, -17, -7]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-6, 2, -9], [-9, -9, -9]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[4, -3, 5], [-9, 8, -2]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[6, 7, -2], [3, -2, -2]]> : tensor<2x3xi32>
  %r = linalg.sub ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[6, -6, -18], [40, -30, -32]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[6, 1, -9], [5, -6, -4]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[1, -6, 2], [8, 5, 8]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[-3, 1, 1], [7, 8, 4]]> : tensor<2x3xi32>
  %r = linalg.mul ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[-2, 2, 0], [0, 0, 0]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-8, 7, -2], [4, 5, -4]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[3, 3, -7], [6, 8, -6]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[-4, 8, 4], [3, 7, -9]]> : tensor<2x3xi32>
  %r = linalg.div ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[0, 0, 0], [0, 0, 1073741823]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[7, -8, 1], [4, -4, -4]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[8, -2, -9], [-3, -2, 4]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[8, 3, 3], [6, -1, -9]]> : tensor<2x3xi32>
  %r = linalg.div_unsigned ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[4, 8, 3], [8, 8, 5]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[4, 8, -5], [8, -3, 5]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[-8, 7, 3], [-3, 8, 5]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[7, 3, 5], [3, -9, 2]]> : tensor<2x3xi32>
  %r = linalg.max ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[-1, -9, -7], [-7, -9, -7]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[6, -9, -2], [-4, -4, -7]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[-1, -8, -7], [-7, -9, 6]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[-9, -1, -2], [-1, -6, -4]]> : tensor<2x3xi32>
  %r = linalg.min ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[0xC0400000, 0xC0200000, 0xBF400000], [0xBFC00000, 0xBFC00000, 0xC0100000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[3.0, 2.5, 0.75], [1.5, 1.5, 2.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[4.25, 1.5, 2.25], [2.5, 3.75, 2.75]]> : tensor<2x3xf32>
  %r = linalg.negf ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x40800000, 0x40800000, 0x3F800000], [0x3E800000, 0x40200000, 0x40500000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.0, 4.0, 1.0], [0.25, 2.5, 3.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[2.75, 3.5, 1.75], [2.25, 1.0, 2.25]]> : tensor<2x3xf32>
  %r = linalg.abs ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x40A00000, 0x40000000, 0x40800000], [0x3F800000, 0x40000000, 0x3F800000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.25, 1.75, 3.5], [0.25, 2.0, 0.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[3.25, 1.25, 0.5], [1.5, 3.75, 4.25]]> : tensor<2x3xf32>
  %r = linalg.ceil ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x40400000, 0x40800000, 0x40000000], [0x40800000, 0x40400000, 0x40000000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[3.5, 4.5, 2.0], [4.25, 3.75, 2.0]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[4.25, 0.25, 3.25], [4.75, 2.75, 3.5]]> : tensor<2x3xf32>
  %r = linalg.floor ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x3F800000, 0x40400000, 0x3F800000], [0x40000000, 0x3F800000, 0x40400000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[0.5, 2.5, 1.25], [1.75, 0.5, 2.5]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[0.75, 0.75, 2.5], [2.5, 1.5, 3.5]]> : tensor<2x3xf32>
  %r = linalg.round ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x41B48000, 0x40A20000, 0x3FC80000], [0x3D800000, 0x41A20000, 0x3E800000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.75, 2.25, 1.25], [0.25, 4.5, 0.5]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[4.75, 1.75, 4.75], [3.75, 1.5, 4.25]]> : tensor<2x3xf32>
  %r = linalg.square ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3FD3094C, 0x41CE529E, 0x40B825B5], [0x41A0AF2E, 0x402DF854, 0x40B825B5]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[0.5, 3.25, 1.75], [3.0, 1.0, 1.75]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[4.75, 3.5, 4.75], [1.75, 4.0, 1.0]]> : tensor<2x3xf32>
  %r = linalg.exp ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3F96DE2B, 0x3F6A9208, 0x3FB934A4], [0x3FB17218, 0xBFB17218, 0x3F817C24]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[3.25, 2.5, 4.25], [4.0, 0.25, 2.75]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[3.25, 2.5, 0.25], [1.5, 1.75, 2.75]]> : tensor<2x3xf32>
  %r = linalg.log ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x400B7C1A, 0x3F8F1BBD, 0x3FD44395], [0x3FEF7751, 0x3FA953FD, 0x3FC00000]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.75, 1.25, 2.75], [3.5, 1.75, 2.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[1.0, 3.25, 4.5], [3.0, 4.5, 4.0]]> : tensor<2x3xf32>
  %r = linalg.sqrt ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3EF15BF0, 0x3F3504F3, 0x3F93CD3A], [0x3FB504F3, 0x3F93CD3A, 0x3F64F92E]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.5, 2.0, 0.75], [0.5, 0.75, 1.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[1.5, 1.5, 4.5], [1.75, 2.25, 2.75]]> : tensor<2x3xf32>
  %r = linalg.rsqrt ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3F7FE556, 0x3F7A5FEB, 0x3F7EBBE9], [0x3F7DEA85, 0x3F7DEA85, 0x3F42F7D6]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[4.25, 2.25, 3.0], [2.75, 2.75, 1.0]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[2.5, 2.0, 4.0], [1.25, 4.75, 4.5]]> : tensor<2x3xf32>
  %r = linalg.tanh ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3F57BB3D, 0x3F7FF968, 0x3F053F7B], [0x3F7FFFF4, 0x3F360E4C, 0x3F7FFFB8]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[1.0, 2.75, 0.5], [3.5, 0.75, 3.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[1.25, 1.25, 2.75], [1.0, 4.75, 3.25]]> : tensor<2x3xf32>
  %r = linalg.erf ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3FAAAAAB, 0x3E579436, 0x3E638E39], [0x3F000000, 0x3E579436, 0x3FAAAAAB]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[0.75, 4.75, 4.5], [2.0, 4.75, 0.75]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[2.25, 3.0, 2.5], [4.75, 4.5, 1.0]]> : tensor<2x3xf32>
  %r = linalg.reciprocal ins(%a0 : tensor<2x3xf32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// observed: dense<[[0x3FB21F41, 0x3FEB26A9, 0x3F800000], [0x3F000000, 0x3FCA62C2, 0x3DB504F3]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[3.75, 2.25, 1.0], [0.5, 2.5, 0.25]]> : tensor<2x3xf32>
  %a1 = arith.constant dense<[[0.25, 0.75, 3.5], [1.0, 0.5, 1.75]]> : tensor<2x3xf32>
  %a2 = arith.constant dense<[[2.0, 4.75, 3.5], [1.5, 1.0, 3.75]]> : tensor<2x3xf32>
  %r = linalg.powf ins(%a0, %a1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a2 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[1, -1, 7], [2, 1, 2]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[true, true, true], [true, false, false]]> : tensor<2x3xi1>
  %a1 = arith.constant dense<[[1, -1, 7], [2, -6, -3]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[2, -8, -9], [-9, 1, 2]]> : tensor<2x3xi32>
  %a3 = arith.constant dense<[[6, 4, 2], [4, -7, -7]]> : tensor<2x3xi32>
  %r = linalg.select ins(%a0, %a1, %a2 : tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi32>) outs(%a3 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[2, 2, 2], [2, 2, 2]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant 2 : i32
  %a1 = arith.constant dense<[[6, -6, -1], [-3, 7, 3]]> : tensor<2x3xi32>
  %r = linalg.fill ins(%a0 : i32) outs(%a1 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[0xBF800000, 0xC0800000, 0xC0400000], [0x3F800000, 0xC0400000, 0xC0000000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[-1, -4, -3], [1, -3, -2]]> : tensor<2x3xi8>
  %a1 = arith.constant dense<[[3.0, 0.75, 2.25], [0.75, 3.75, 0.75]]> : tensor<2x3xf32>
  %r = linalg.copy ins(%a0 : tensor<2x3xi8>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0x4048B48F, 0x4093E8B4, 0x40837720], [0x40676342, 0x4046801B, 0x4092CE7A]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant 4.75 : f64
  %a1 = arith.constant 2.75 : f64
  %a2 = arith.constant -2 : i32
  %a3 = arith.constant dense<[[3.25, 2.5, 0.5], [2.75, 1.5, 2.75]]> : tensor<2x3xf32>
  %r = linalg.fill_rng_2d ins(%a0, %a1, %a2 : f64, f64, i32) outs(%a3 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[0xBF800000, 0x40000000, 0xC0000000], [0x40C00000, 0x40E00000, 0x40000000]]> : tensor<2x3xf32>
func.func @main() -> tensor<2x3xf32> {
  %a0 = arith.constant dense<[[1, -2, 2], [-6, -7, -2]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[2.0, 0.25, 2.0], [3.25, 0.75, 2.25]]> : tensor<2x3xf32>
  %r = linalg.elemwise_unary {fun = #linalg.unary_fn<negf>} ins(%a0 : tensor<2x3xi32>) outs(%a1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// expect: dense<[[-7, -7, -5], [-6, 8, 3]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-7, -7, -9], [-9, 1, 3]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[7, 7, -5], [-6, 8, 2]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[-7, 8, -4], [-4, -5, -5]]> : tensor<2x3xi32>
  %r = linalg.elemwise_binary {fun = #linalg.binary_fn<max_unsigned>} ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[5, 6, 2], [6, 4, -1]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[2, 1, -6], [8, 1, -5]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[-3, -5, -8], [2, -3, -4]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[1, 5, -4], [-8, -2, -1]]> : tensor<2x3xi32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[2, 2, 3], [3, 7, -1]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-7, 6, 5], [-1, 6, 6]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[-9, 4, 2], [-4, -1, 7]]> : tensor<2x3xi32>
  %a2 = arith.constant dense<[[-9, 5, -9], [-8, 3, -5]]> : tensor<2x3xi32>
  %r = linalg.map { arith.subi } ins(%a0, %a1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a2 : tensor<2x3xi32>) 
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[-15, 0]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a0 = arith.constant dense<[[-5, -5, -1], [-1, 4, 4]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[-4, -7]> : tensor<2xi32>
  %r = linalg.reduce { arith.addi } ins(%a0 : tensor<2x3xi32>) outs(%a1 : tensor<2xi32>) dimensions = [1]
  return %r : tensor<2xi32>
}
// -----
// expect: dense<[[[-2, 7, -9], [-2, 7, -9]], [[-4, 8, 2], [-4, 8, 2]]]> : tensor<2x2x3xi32>
func.func @main() -> tensor<2x2x3xi32> {
  %a0 = arith.constant dense<[[-2, 7, -9], [-4, 8, 2]]> : tensor<2x3xi32>
  %a1 = arith.constant dense<[[[8, 6, -2], [-2, 2, 7]], [[7, -2, 5], [2, -1, -2]]]> : tensor<2x2x3xi32>
  %r = linalg.broadcast ins(%a0 : tensor<2x3xi32>) outs(%a1 : tensor<2x2x3xi32>) dimensions = [1]
  return %r : tensor<2x2x3xi32>
}
// -----
// expect: dense<[[[-8, 6], [-7, -7], [8, -6], [3, 8]], [[-4, 4], [8, -4], [-3, -5], [1, -1]], [[1, 5], [1, -3], [3, -8], [-4, 7]]]> : tensor<3x4x2xi32>
func.func @main() -> tensor<3x4x2xi32> {
  %a0 = arith.constant dense<[[[-8, -7, 8, 3], [-4, 8, -3, 1], [1, 1, 3, -4]], [[6, -7, -6, 8], [4, -4, -5, -1], [5, -3, -8, 7]]]> : tensor<2x3x4xi32>
  %a1 = arith.constant dense<[[[4, 3], [4, 8], [-4, -8], [8, -7]], [[-1, -6], [-1, -7], [-5, -7], [6, -2]], [[4, 5], [4, -4], [2, 6], [-5, 7]]]> : tensor<3x4x2xi32>
  %r = linalg.transpose ins(%a0 : tensor<2x3x4xi32>) outs(%a1 : tensor<3x4x2xi32>) permutation = [1, 2, 0]
  return %r : tensor<3x4x2xi32>
}
// -----
// expect: dense<[[-1, 9, -16], [-59, 29, 8], [45, -29, -12]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[-3, -6, 5], [5, -6, 1]]> : tensor<2x3xi8>
  %a1 = arith.constant dense<[[-1, -2], [4, -9], [-3, 8]]> : tensor<3x2xi8>
  %a2 = arith.constant dense<[[6, -9, -9], [-2, -1, -3], [-4, 1, -5]]> : tensor<3x3xi32>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>] ins(%a0, %a1 : tensor<2x3xi8>, tensor<3x2xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[22, -42], [-23, 9], [-24, -21]]> : tensor<3x2xi32>
func.func @main() -> tensor<3x2xi32> {
  %a0 = arith.constant dense<[[-3, -1, 1], [-1, 6, -4], [3, 7, 5]]> : tensor<3x3xi32>
  %a1 = arith.constant dense<[-6, -3]> : tensor<2xi32>
  %a2 = arith.constant dense<[[4, -3], [1, -6], [-9, -6]]> : tensor<3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i + k, 2 - j)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a0, %a1 : tensor<3x3xi32>, tensor<2xi32>) outs(%a2 : tensor<3x2xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %j = linalg.index 1 : index
    %w = arith.index_cast %j : index to i32
    %p = arith.muli %x, %y : i32
    %q = arith.subi %p, %sum : i32
    %s = arith.addi %q, %w : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// -----
// expect: dense<46> : tensor<i32>
func.func @main() -> tensor<i32> {
  %a0 = arith.constant dense<[-9, 1]> : tensor<2xi8>
  %a1 = arith.constant dense<[-5, -7]> : tensor<2xi8>
  %a2 = arith.constant dense<8> : tensor<i32>
  %r = linalg.dot ins(%a0, %a1 : tensor<2xi8>, tensor<2xi8>) outs(%a2 : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// -----
// expect: dense<[-9, -56, -60]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %a0 = arith.constant dense<[[3, 1], [5, 8], [3, 8]]> : tensor<3x2xi8>
  %a1 = arith.constant dense<[2, -9]> : tensor<2xi8>
  %a2 = arith.constant dense<[-6, 6, 6]> : tensor<3xi32>
  %r = linalg.matvec ins(%a0, %a1 : tensor<3x2xi8>, tensor<2xi8>) outs(%a2 : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// expect: dense<[3, 1, 24]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %a0 = arith.constant dense<[3, 1]> : tensor<2xi8>
  %a1 = arith.constant dense<[[4, 2, 7], [-6, 4, 4]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[-3, -9, -1]> : tensor<3xi32>
  %r = linalg.vecmat ins(%a0, %a1 : tensor<2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// expect: dense<[[-32, 43, 45], [-44, 62, 105], [-16, 31, 49]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[8, -3], [6, 8], [5, 1]]> : tensor<3x2xi8>
  %a1 = arith.constant dense<[[-4, 6, 8], [-3, 3, 8]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[-9, 4, 5], [4, 2, -7], [7, -2, 1]]> : tensor<3x3xi32>
  %r = linalg.matmul ins(%a0, %a1 : tensor<3x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[62773, 61040, 745], [63526, 62013, 763], [127763, 64237, 1016]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[-9, 5], [-5, 4], [-1, -4]]> : tensor<3x2xi8>
  %a1 = arith.constant dense<[[-7, -9, 3], [-1, 5, 1]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[-5, 6, -1], [7, -4, 6], [8, -8, -1]]> : tensor<3x3xi32>
  %r = linalg.matmul_unsigned ins(%a0, %a1 : tensor<3x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[-4, -45, 18], [-15, 50, 0], [-28, -15, 28]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[8, -6, 5], [-7, 3, -7]]> : tensor<2x3xi8>
  %a1 = arith.constant dense<[[6, -9, -4], [8, -4, -7]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[4, -1, 1], [-3, 8, -3], [-2, 2, -1]]> : tensor<3x3xi32>
  %r = linalg.matmul_transpose_a ins(%a0, %a1 : tensor<2x3xi8>, tensor<2x3xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[88, 4, -11], [-69, 4, 20], [-82, -3, 0]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[-7, -7], [8, 3], [6, 8]]> : tensor<3x2xi8>
  %a1 = arith.constant dense<[[-8, -4], [1, -1], [3, -2]]> : tensor<3x2xi8>
  %a2 = arith.constant dense<[[4, 4, -4], [7, -1, 2], [-2, -1, -2]]> : tensor<3x3xi32>
  %r = linalg.matmul_transpose_b ins(%a0, %a1 : tensor<3x2xi8>, tensor<3x2xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[-27, 58, -17], [48, -10, 23]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[[-9, 4], [2, 5], [-2, -1]], [[-3, -7], [-4, 6], [-5, -1]]]> : tensor<2x3x2xi8>
  %a1 = arith.constant dense<[[6, 8], [-4, -5]]> : tensor<2x2xi8>
  %a2 = arith.constant dense<[[-5, 6, 3], [1, 4, -2]]> : tensor<2x3xi32>
  %r = linalg.batch_matvec ins(%a0, %a1 : tensor<2x3x2xi8>, tensor<2x2xi8>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[37, -1, 0], [61, 12, 42]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %a0 = arith.constant dense<[[-6, -3], [1, -7]]> : tensor<2x2xi8>
  %a1 = arith.constant dense<[[[-6, -2, 4], [2, 7, -6]], [[-4, -8, -8], [-9, -3, -8]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[7, 8, 6], [2, -1, -6]]> : tensor<2x3xi32>
  %r = linalg.batch_vecmat ins(%a0, %a1 : tensor<2x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// expect: dense<[[[-69, -3, 2], [16, -11, 11], [34, -19, 15]], [[5, -77, -50], [-19, 32, 34], [-22, -1, -10]]]> : tensor<2x3x3xi32>
func.func @main() -> tensor<2x3x3xi32> {
  %a0 = arith.constant dense<[[[-4, -6], [-2, 4], [-2, 7]], [[6, 4], [-4, -2], [-2, 1]]]> : tensor<2x3x2xi8>
  %a1 = arith.constant dense<[[[6, 4, -3], [6, -1, 2]], [[7, -6, -3], [-7, -8, -9]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[-9, 7, 2], [4, 1, -3], [4, -4, -5]], [[-9, -9, 4], [-5, -8, 4], [-1, -5, -7]]]> : tensor<2x3x3xi32>
  %r = linalg.batch_matmul ins(%a0, %a1 : tensor<2x3x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}
// -----
// expect: dense<[[[20, -54, 62], [40, 4, 39], [-21, 76, -82]], [[-27, -9, -5], [-54, -44, -27], [-3, -3, 7]]]> : tensor<2x3x3xi32>
func.func @main() -> tensor<2x3x3xi32> {
  %a0 = arith.constant dense<[[[6, 1, -9], [-8, -8, 8]], [[-5, -8, -1], [-6, 5, -7]]]> : tensor<2x2x3xi8>
  %a1 = arith.constant dense<[[[-3, -9, 7], [-5, -1, -3]], [[6, 4, 2], [-1, -1, -2]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[-2, -8, -4], [3, 5, 8], [-8, 3, 5]], [[-3, 5, -7], [-1, -7, -1], [-4, -6, -5]]]> : tensor<2x3x3xi32>
  %r = linalg.batch_matmul_transpose_a ins(%a0, %a1 : tensor<2x2x3xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}
// -----
// expect: dense<[[[81, 39, 29], [-8, -84, -65], [98, 24, 7]], [[-16, 61, -69], [22, 55, -54], [-56, -42, 37]]]> : tensor<2x3x3xi32>
func.func @main() -> tensor<2x3x3xi32> {
  %a0 = arith.constant dense<[[[-8, -3], [5, -8], [-8, -7]], [[8, 7], [8, 3], [-6, 2]]]> : tensor<2x3x2xi8>
  %a1 = arith.constant dense<[[[-8, -5], [-8, 6], [-5, 4]], [[6, -9], [8, -1], [-7, -1]]]> : tensor<2x3x2xi8>
  %a2 = arith.constant dense<[[[2, -7, 1], [-8, 4, -8], [-1, 2, -5]], [[-1, 4, -6], [1, -6, 5], [-2, 8, -3]]]> : tensor<2x3x3xi32>
  %r = linalg.batch_matmul_transpose_b ins(%a0, %a1 : tensor<2x3x2xi8>, tensor<2x3x2xi8>) outs(%a2 : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}
// -----
// expect: dense<[[1, -55, -48], [-103, -6, -5], [-4, -119, -18]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[[2, 2], [8, 4], [7, -6]], [[-5, 6], [8, 8], [-9, 1]]]> : tensor<2x3x2xi8>
  %a1 = arith.constant dense<[[[-4, -3, 3], [4, 8, 2]], [[-6, 5, 3], [-5, -7, -8]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[1, 2, 5], [1, 2, 3], [-1, 2, 8]]> : tensor<3x3xi32>
  %r = linalg.batch_reduce_matmul ins(%a0, %a1 : tensor<2x3x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[[[5, 25], [-25, -60], [-4, -55]], [[-56, 20], [-50, 55], [-5, 36]]], [[[3, -64], [22, 72], [-40, -60]], [[-79, 57], [-23, -25], [100, 42]]]]> : tensor<2x2x3x2xi32>
func.func @main() -> tensor<2x2x3x2xi32> {
  %a0 = arith.constant dense<[[[[8, -9], [8, -6], [-5, 2]], [[2, 2], [-7, 6], [-1, 7]]], [[[6, 3], [4, -7], [-8, -5]], [[-8, 8], [7, -1], [-2, 2]]]]> : tensor<2x2x3x2xi8>
  %a1 = arith.constant dense<[[[[3, 3], [4, 1]], [[6, 2], [8, -4]]], [[[-9, -5], [-1, -2]], [[-5, -6], [-4, 5]]]]> : tensor<2x2x2x2xi8>
  %a2 = arith.constant dense<[[[[-8, -6], [-1, -6], [-3, -1]], [[-7, 8], [-7, -7], [-3, -4]]], [[[8, 5], [-9, 3], [7, 1]], [[-2, -3], [7, -2], [5, 6]]]]> : tensor<2x2x3x2xi32>
  %r = linalg.mmt4d ins(%a0, %a1 : tensor<2x2x3x2xi8>, tensor<2x2x2x2xi8>) outs(%a2 : tensor<2x2x3x2xi32>) -> tensor<2x2x3x2xi32>
  return %r : tensor<2x2x3x2xi32>
}
// -----
// expect: dense<[[[[[-44, -66], [51, -67], [-72, -6]], [[-37, 25], [64, -47], [-90, 73]]], [[[-99, -5], [-39, -98], [-57, 10]], [[73, 43], [-57, 25], [68, 22]]]], [[[[33, -101], [-46, -76], [19, -50]], [[61, 92], [22, 55], [-24, 36]]], [[[65, 13], [-14, 25], [-97, 55]], [[-1, 13], [-4, 7], [-42, -85]]]]]> : tensor<2x2x2x3x2xi32>
func.func @main() -> tensor<2x2x2x3x2xi32> {
  %a0 = arith.constant dense<[[[[[3, -3], [7, -7], [-1, 5]], [[-3, -9], [4, 8], [7, -7]]], [[[4, 8], [5, -8], [3, 6]], [[-9, -3], [1, -9], [-6, 1]]]], [[[[8, 2], [1, 8], [5, 8]], [[5, 1], [6, 1], [-5, 8]]], [[[6, -5], [-4, -1], [-9, 5]], [[-8, 3], [5, 4], [1, -9]]]]]> : tensor<2x2x2x3x2xi8>
  %a1 = arith.constant dense<[[[[[-7, -7], [-9, 4]], [[-1, 6], [-1, 3]]], [[[7, 2], [4, 6]], [[-6, 7], [3, -5]]]], [[[[5, -5], [-9, -4]], [[-1, 3], [-5, 1]]], [[[5, -1], [8, 1]], [[5, -1], [5, 2]]]]]> : tensor<2x2x2x2x2xi8>
  %a2 = arith.constant dense<[[[[[7, -3], [7, 4], [5, -7]], [[-7, -5], [-3, -5], [-2, -9]]], [[[-6, -1], [-5, 7], [-6, 4]], [[-4, -9], [-7, 5], [-8, -3]]]], [[[[5, 3], [-8, -6], [5, -6]], [[-1, -1], [-4, 7], [-8, -3]]], [[[-7, 4], [-6, 6], [1, 8]], [[7, 4], [-6, 7], [-6, -5]]]]]> : tensor<2x2x2x3x2xi32>
  %r = linalg.batch_mmt4d ins(%a0, %a1 : tensor<2x2x2x3x2xi8>, tensor<2x2x2x2x2xi8>) outs(%a2 : tensor<2x2x2x3x2xi32>) -> tensor<2x2x2x3x2xi32>
  return %r : tensor<2x2x2x3x2xi32>
}
// -----
// expect: dense<[[-33, 68, -126], [-26, 82, -185], [-22, 87, -175]]> : tensor<3x3xi32>
func.func @main() -> tensor<3x3xi32> {
  %a0 = arith.constant dense<[[4, -3], [-4, 8], [-1, 5]]> : tensor<3x2xi8>
  %a1 = arith.constant dense<[[1, 7, -3], [2, 7, -6]]> : tensor<2x3xi8>
  %a2 = arith.constant -9 : i32
  %a3 = arith.constant 3 : i32
  %a4 = arith.constant dense<[[-1, -8, 6], [1, -6, -2], [8, -1, -1]]> : tensor<3x3xi32>
  %r = linalg.quantized_matmul ins(%a0, %a1, %a2, %a3 : tensor<3x2xi8>, tensor<2x3xi8>, i32, i32) outs(%a4 : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// -----
// expect: dense<[[[-82, 3, -83], [16, 6, 9], [-31, 6, -17]], [[48, -9, 43], [15, -37, 21], [-17, -46, -29]]]> : tensor<2x3x3xi32>
func.func @main() -> tensor<2x3x3xi32> {
  %a0 = arith.constant dense<[[[-2, 5], [-5, -5], [-1, -3]], [[5, -8], [8, -5], [5, -1]]]> : tensor<2x3x2xi8>
  %a1 = arith.constant dense<[[[-1, 7, 1], [-1, 7, -3]], [[7, 3, 7], [-2, 2, -4]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant -4 : i32
  %a3 = arith.constant 6 : i32
  %a4 = arith.constant dense<[[[-5, -8, 8], [2, 8, -5], [-3, 2, 7]], [[7, 2, -6], [-5, -5, -1], [-2, -7, -8]]]> : tensor<2x3x3xi32>
  %r = linalg.quantized_batch_matmul ins(%a0, %a1, %a2, %a3 : tensor<2x3x2xi8>, tensor<2x2x3xi8>, i32, i32) outs(%a4 : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}
// -----
// expect: dense<[-46, -74]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a0 = arith.constant dense<[-4, -6, -2, -3]> : tensor<4xi8>
  %a1 = arith.constant dense<[8, 1, 5]> : tensor<3xi8>
  %a2 = arith.constant dense<[2, -9]> : tensor<2xi32>
  %r = linalg.conv_1d ins(%a0, %a1 : tensor<4xi8>, tensor<3xi8>) outs(%a2 : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// expect: dense<[[[72, 73], [27, -139], [25, -59]], [[90, -33], [-25, 91], [43, 58]]]> : tensor<2x3x2xi32>
func.func @main() -> tensor<2x3x2xi32> {
  %a0 = arith.constant dense<[[[-9, 1, -2, -7, -2], [-1, 2, -1, 8, 4]], [[-9, -6, 2, 3, -5], [-6, -1, -5, -8, 3]]]> : tensor<2x2x5xi8>
  %a1 = arith.constant dense<[[[-7, -7, -6], [1, 2, -2]], [[-1, 8, -8], [3, -9, -7]], [[-5, 4, 3], [-2, -6, 2]]]> : tensor<3x2x3xi8>
  %a2 = arith.constant dense<[[[-1, -9], [8, 2], [-6, 3]], [[-5, -1], [4, -7], [8, 7]]]> : tensor<2x3x2xi32>
  %r = linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x2x5xi8>, tensor<3x2x3xi8>) outs(%a2 : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}
// -----
// expect: dense<[[[-58, -26, -30], [-18, 99, -59]], [[85, 11, 36], [139, -50, 25]]]> : tensor<2x2x3xi32>
func.func @main() -> tensor<2x2x3xi32> {
  %a0 = arith.constant dense<[[[5, 4], [1, -2], [1, -5], [-8, 8], [-6, -4]], [[-2, -3], [5, -1], [-9, -1], [-1, 8], [-1, 7]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[[[-5, 4, -6], [3, -7, 3]], [[8, -9, 1], [6, -5, -5]], [[-7, -5, -3], [7, 2, 3]]]> : tensor<3x2x3xi8>
  %a2 = arith.constant dense<[[[1, -4, -5], [4, 6, 4]], [[-6, -5, -1], [1, -9, -9]]]> : tensor<2x2x3xi32>
  %r = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3x2x3xi8>) outs(%a2 : tensor<2x2x3xi32>) -> tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}
// -----
// expect: dense<[[-45, -36], [-16, -193]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %a0 = arith.constant dense<[[-5, 4, -6, 6], [-9, 5, 5, -1], [3, 5, 4, 6]]> : tensor<3x4xi8>
  %a1 = arith.constant dense<[[-8, -6, 7], [-8, -9, -8]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[-6, -5], [8, 8]]> : tensor<2x2xi32>
  %r = linalg.conv_2d ins(%a0, %a1 : tensor<3x4xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// -----
// expect: dense<[[[[16, -67], [54, -145]], [[96, -219], [-26, -114]], [[57, -199], [77, -120]]], [[[-70, 35], [-20, -137]], [[109, -156], [52, 109]], [[196, -130], [19, -25]]]]> : tensor<2x3x2x2xi32>
func.func @main() -> tensor<2x3x2x2xi32> {
  %a0 = arith.constant dense<[[[[3, -1, 3, 7, -2], [-2, -6, 3, -4, -6], [-8, 2, 5, 3, -1], [-8, 5, 5, 4, 3]], [[1, 2, 6, -2, 8], [-5, -8, 2, -6, 8], [-4, 7, 2, -6, -9], [7, -3, 4, -4, 4]]], [[[-2, -6, -2, 2, 2], [-2, 6, 7, 3, 7], [-3, 5, 6, 4, -6], [7, -1, -5, -5, -9]], [[4, 5, -6, -9, -7], [-4, 6, 4, 8, 1], [-5, -5, 8, -6, -1], [-9, 6, 4, -2, 4]]]]> : tensor<2x2x4x5xi8>
  %a1 = arith.constant dense<[[[[-9, -2, 5], [-4, -4, 2]], [[-2, -7, -4], [-4, 4, -9]]], [[[8, -3, 5], [-2, -8, 8]], [[-3, 8, -7], [-2, 4, 6]]], [[[-6, -8, 4], [-7, -6, 7]], [[-8, 8, -2], [-9, -9, 1]]]]> : tensor<3x2x2x3xi8>
  %a2 = arith.constant dense<[[[[6, -1], [5, -4]], [[-5, 2], [6, 8]], [[5, -4], [4, 4]]], [[[-3, 7], [-1, 3]], [[-5, -1], [-1, -4]], [[-7, 3], [2, -5]]]]> : tensor<2x3x2x2xi32>
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x4x5xi8>, tensor<3x2x2x3xi8>) outs(%a2 : tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32>
  return %r : tensor<2x3x2x2xi32>
}
// -----
// expect: dense<[[[[-345, -206], [-219, -99]], [[-229, -92], [-50, -70]], [[-351, -344], [8, 18]]], [[[-286, -110], [-325, 19]], [[-110, -45], [-209, 73]], [[-233, -222], [-272, -252]]]]> : tensor<2x3x2x2xi32>
func.func @main() -> tensor<2x3x2x2xi32> {
  %a0 = arith.constant dense<[[[[-1, -1, -1, 3, 4], [-1, 6, -9, -5, -5], [-1, -2, -3, -7, -3], [5, -2, -5, 6, 4]], [[-3, -7, -7, -5, -8], [-9, 4, 4, 5, -5], [-5, -7, -2, 4, -5], [1, -3, 4, 3, -4]]], [[[-2, 1, -5, 3, 7], [1, -7, 8, 1, -3], [6, -9, 1, -6, 3], [6, -1, -8, -8, 2]], [[-4, -5, -6, -6, 5], [-2, -3, 8, 8, 4], [-6, -3, 4, 8, -5], [-1, -9, -6, -3, 4]]]]> : tensor<2x2x4x5xi8>
  %a1 = arith.constant dense<[[[[7, -2, -1], [-8, -4, 8]], [[-2, 5, -1], [5, 4, -1]]], [[[7, -6, -5], [-4, -9, 6]], [[-8, 7, -3], [4, 2, -2]]], [[[-6, -7, -8], [5, 6, -3]], [[-4, 8, -3], [8, 4, 8]]]]> : tensor<3x2x2x3xi8>
  %a2 = arith.constant 3 : i32
  %a3 = arith.constant -3 : i32
  %a4 = arith.constant dense<[[[[-2, 3], [-7, 2]], [[-8, 6], [-8, -4]], [[-5, 1], [7, -8]]], [[[8, -7], [4, -7]], [[4, 8], [1, 4]], [[-1, 3], [7, -8]]]]> : tensor<2x3x2x2xi32>
  %r = linalg.conv_2d_nchw_fchw_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x2x4x5xi8>, tensor<3x2x2x3xi8>, i32, i32) outs(%a4 : tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32>
  return %r : tensor<2x3x2x2xi32>
}
// -----
// expect: dense<[[[[[-17, -131], [-94, 96]], [[-97, 88], [214, -134]], [[-22, 21], [-107, -38]]], [[[56, 17], [114, 111]], [[-115, -66], [39, -91]], [[126, 114], [-1, -40]]]], [[[[42, -129], [-125, -29]], [[-138, 110], [87, -55]], [[-107, 110], [75, 97]]], [[[-154, -136], [-35, 23]], [[174, -19], [50, 91]], [[-39, 171], [70, -76]]]]]> : tensor<2x2x3x2x2xi32>
func.func @main() -> tensor<2x2x3x2x2xi32> {
  %a0 = arith.constant dense<[[[[[7, -9, 5, 1, 2], [-5, -1, -7, 3, 5], [4, 8, -9, -6, -8], [8, -9, -6, 2, 2]], [[3, -8, 3, -7, 7], [-7, 6, 2, 8, -9], [-4, 2, 3, -3, -5], [-5, -6, 4, 2, 8]]], [[[5, 3, 2, -1, 3], [-8, -7, -2, -1, 4], [1, -7, -7, -4, -1], [5, -7, -5, 1, -1]], [[-2, -3, -6, -1, 7], [-8, 8, 1, -3, -7], [2, 2, 1, 8, -5], [-8, 6, 3, -8, -9]]]], [[[[2, 5, -4, -8, 8], [5, -4, -3, -2, -6], [-5, 8, -6, -1, 6], [-3, -8, 3, 6, 2]], [[3, -2, -9, -9, 7], [-8, -4, -1, -8, -9], [-2, -7, 8, -4, -8], [8, -3, -3, 6, 1]]], [[[-2, 7, 8, 3, 2], [4, -7, -3, -4, -3], [1, 5, 7, 3, -9], [7, -9, -6, 5, 2]], [[2, -7, 5, -3, 8], [7, 8, 7, 6, 7], [-4, -1, 8, 1, 4], [-1, -1, 1, -9, -8]]]]]> : tensor<2x2x2x4x5xi8>
  %a1 = arith.constant dense<[[[[[6, 6, 3], [-2, 8, 6]], [[-3, 7, 2], [-5, 4, 5]]], [[[-8, -6, 3], [-9, -1, -8]], [[1, 4, -9], [2, 2, 1]]]], [[[[-8, -3, -7], [2, -6, -7]], [[-5, 1, 5], [2, -2, -9]]], [[[-4, 8, 3], [1, 1, 4]], [[5, 8, 6], [-7, -3, 5]]]], [[[[-2, -8, -2], [-2, -2, 4]], [[4, -3, -5], [1, 3, -9]]], [[[1, 6, 7], [-4, -5, -9]], [[3, 5, 2], [8, 7, 2]]]]]> : tensor<3x2x2x2x3xi8>
  %a2 = arith.constant dense<[[[[[-6, 1], [-1, 5]], [[-9, 1], [-7, 7]], [[-6, 8], [-2, -1]]], [[[5, 3], [-2, -8]], [[-6, 8], [8, 8]], [[-4, -5], [1, -8]]]], [[[[-7, -3], [-9, -8]], [[5, -9], [-7, -8]], [[-9, -8], [2, 2]]], [[[-9, -9], [-3, 7]], [[-3, -1], [1, 8]], [[-1, -2], [-4, -3]]]]]> : tensor<2x2x3x2x2xi32>
  %r = linalg.conv_2d_ngchw_fgchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x2x4x5xi8>, tensor<3x2x2x2x3xi8>) outs(%a2 : tensor<2x2x3x2x2xi32>) -> tensor<2x2x3x2x2xi32>
  return %r : tensor<2x2x3x2x2xi32>
}
// -----
// expect: dense<[[[[[240, 43], [-13, 115]], [[45, 143], [28, 142]], [[-172, 2], [26, -24]]], [[[-9, -4], [-132, -178]], [[-94, -121], [-48, -14]], [[-43, -56], [5, 51]]]], [[[[-44, -41], [88, 145]], [[261, 5], [16, -103]], [[98, -52], [-13, -100]]], [[[-101, -135], [-149, 35]], [[-95, 21], [-128, -91]], [[116, 14], [54, -33]]]]]> : tensor<2x2x3x2x2xi32>
func.func @main() -> tensor<2x2x3x2x2xi32> {
  %a0 = arith.constant dense<[[[[[4, -8, -2, 6, -8], [2, 2, 5, -6, -9], [-4, 8, -7, -4, -3], [-2, -4, 1, -6, -8]], [[2, -5, -7, 6, -5], [-2, -8, 1, 3, -8], [-7, 6, -3, -2, -4], [-6, -8, -3, -8, -6]]], [[[-7, -2, 1, -1, 8], [5, -2, -8, -1, -3], [2, 3, 3, 6, 4], [4, -7, 5, -2, 7]], [[2, -4, -6, -2, -7], [5, -1, 1, 2, 3], [5, 6, 3, 3, 2], [4, 7, 8, -9, 3]]]], [[[[-5, 1, -4, 1, -5], [-5, -4, 6, -5, -5], [-4, -7, -1, -2, 3], [2, -4, -1, 7, 1]], [[-7, 5, -5, 3, 6], [-6, -5, 2, -7, -4], [7, -8, -8, -3, 3], [3, 8, 3, 8, 3]]], [[[2, -6, -4, 4, -8], [-1, -3, -8, -2, 1], [2, 4, -2, 3, -8], [-2, 1, -9, -3, -6]], [[-5, -2, 3, 8, -1], [-5, -4, -2, -7, 1], [8, 8, 5, 6, 8], [7, -4, 8, 3, -3]]]]]> : tensor<2x2x2x4x5xi8>
  %a1 = arith.constant dense<[[[[[5, -7, -1], [-3, -2, -5]], [[-5, -3, -9], [-4, 7, 3]]], [[[-4, -8, 3], [-7, -2, -3]], [[-7, 6, -3], [2, -4, -9]]], [[[-3, 2, 7], [-8, -8, 3]], [[7, 3, -5], [7, -7, 8]]]], [[[[2, 1, 2], [-7, 7, 2]], [[5, -7, -1], [-7, 2, -9]]], [[[-4, 2, -2], [2, -1, -1]], [[1, 7, 5], [-9, 1, -4]]], [[[1, -8, -6], [5, 5, -3]], [[-1, 3, 7], [1, -1, -4]]]]]> : tensor<2x3x2x2x3xi8>
  %a2 = arith.constant dense<[[[[[2, -5], [3, -6]], [[4, 3], [8, -3]], [[4, 6], [-5, 7]]], [[[-2, -8], [-2, -7]], [[-7, -8], [8, 8]], [[7, 7], [2, 8]]]], [[[[-4, 7], [4, -9]], [[4, 6], [-4, 3]], [[-8, 3], [3, 6]]], [[[-2, 1], [-7, 6]], [[3, -3], [-4, -5]], [[6, -8], [3, 2]]]]]> : tensor<2x2x3x2x2xi32>
  %r = linalg.conv_2d_ngchw_gfchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x2x4x5xi8>, tensor<2x3x2x2x3xi8>) outs(%a2 : tensor<2x2x3x2x2xi32>) -> tensor<2x2x3x2x2xi32>
  return %r : tensor<2x2x3x2x2xi32>
}
// -----
// expect: dense<[[[[[-136, -50], [-181, -154]], [[-246, -54], [-363, -202]], [[-209, -360], [-266, -75]]], [[[-229, -155], [-284, -212]], [[-5, -3], [46, -22]], [[-319, -189], [-149, -177]]]], [[[[-113, -174], [-94, -79]], [[-141, 15], [-174, -156]], [[-247, -7], [-265, -145]]], [[[-150, -70], [-270, -100]], [[-55, -140], [-133, 78]], [[-148, -37], [-173, -25]]]]]> : tensor<2x2x3x2x2xi32>
func.func @main() -> tensor<2x2x3x2x2xi32> {
  %a0 = arith.constant dense<[[[[[-4, 7, 7, -9, -2], [-8, 6, -4, 8, -3], [4, 6, -6, 2, -1], [-5, -4, 2, -5, -4]], [[8, 1, -2, 5, 6], [6, 8, 1, -4, 8], [8, 1, -3, 1, -5], [-9, 2, -6, 5, 4]]], [[[8, -4, 6, 6, 6], [3, -3, -8, -7, -6], [-6, 4, -5, 6, 4], [-4, 7, 6, 8, -8]], [[-3, 6, 7, 4, 1], [3, -4, -1, -4, -9], [-8, -7, -2, 6, 2], [6, 2, -6, 4, -8]]]], [[[[6, -1, 5, 6, 2], [8, -6, -4, 4, 5], [7, 8, -5, 2, -5], [3, -5, -3, -2, -3]], [[6, -5, -6, -6, 5], [-8, 6, -5, 3, 2], [-1, 4, -9, 4, 7], [6, 1, 1, 4, 2]]], [[[1, -4, -6, 7, -4], [6, -5, 6, -6, -6], [2, 2, 7, 2, 2], [6, 2, 7, 4, -3]], [[-4, -2, -3, -2, -8], [2, -8, 2, 5, -9], [3, 3, 3, 5, -3], [1, -2, 2, 4, 4]]]]]> : tensor<2x2x2x4x5xi8>
  %a1 = arith.constant dense<[[[[[-4, -9, 4], [3, -2, -2]], [[-7, 2, 4], [-3, 1, -6]]], [[[5, -9, 3], [-7, 5, -5]], [[-6, -4, 2], [-5, 4, 5]]], [[[2, 8, -1], [-3, -3, -4]], [[-4, -4, -5], [-6, 6, 8]]]], [[[[-5, 5, -5], [2, 2, -5]], [[-9, 3, -4], [-2, -2, 7]]], [[[7, -8, -7], [-5, 7, -5]], [[-3, 3, -5], [-1, 3, -7]]], [[[4, 7, -9], [8, 6, -3]], [[-2, -3, -9], [1, -8, -1]]]]]> : tensor<2x3x2x2x3xi8>
  %a2 = arith.constant 8 : i32
  %a3 = arith.constant -3 : i32
  %a4 = arith.constant dense<[[[[[-7, -6], [-6, 4]], [[2, -6], [6, 8]], [[7, -1], [-5, 5]]], [[[3, 3], [4, 5]], [[5, 3], [-3, -3]], [[-7, -5], [-2, -2]]]], [[[[-9, -2], [4, 6]], [[6, -6], [-8, -4]], [[8, -9], [-8, 5]]], [[[-1, 5], [-5, -2]], [[3, 5], [2, -8]], [[8, 6], [-5, 8]]]]]> : tensor<2x2x3x2x2xi32>
  %r = linalg.conv_2d_ngchw_gfchw_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x2x2x4x5xi8>, tensor<2x3x2x2x3xi8>, i32, i32) outs(%a4 : tensor<2x2x3x2x2xi32>) -> tensor<2x2x3x2x2xi32>
  return %r : tensor<2x2x3x2x2xi32>
}
// -----
// expect: dense<[[[[9, -130, 24], [46, -228, -172]], [[10, -9, 49], [-177, -71, 135]]], [[[25, -36, -25], [-86, -145, -72]], [[62, -43, -13], [136, -6, -31]]]]> : tensor<2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[3, -8], [3, -6], [-2, -6], [5, -5], [-9, 3]], [[-5, -5], [1, -9], [7, -9], [7, -7], [5, -7]], [[7, 8], [-6, -5], [4, 5], [-2, 8], [4, 7]], [[2, 6], [-6, -7], [-3, 3], [-6, -6], [3, -6]]], [[[-3, -6], [-7, -9], [8, 5], [-2, -7], [1, 7]], [[-8, 5], [1, 4], [-8, -9], [-1, 7], [6, -2]], [[-1, 2], [7, 6], [-8, -1], [8, -4], [6, 6]], [[1, -4], [2, 8], [4, 5], [4, 7], [-2, 1]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[-9, -7], [-5, 7], [-6, 3]], [[-1, 1], [1, -5], [-6, 8]]], [[[-5, 6], [-8, 6], [7, 2]], [[3, -5], [-9, -3], [-1, -7]]], [[[6, 1], [-9, -1], [8, -9]], [[4, -6], [-6, 2], [6, -7]]]]> : tensor<3x2x3x2xi8>
  %a2 = arith.constant dense<[[[[7, 8, 2], [-8, -3, -4]], [[-8, -6, -8], [-6, 8, 1]]], [[[-3, -4, -5], [-2, -3, -7]], [[8, 3, 5], [-1, -5, 1]]]]> : tensor<2x2x2x3xi32>
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<3x2x3x2xi8>) outs(%a2 : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  return %r : tensor<2x2x2x3xi32>
}
// -----
// expect: dense<[[[[-139, -47, -327], [-409, -350, -438]], [[-460, -160, -430], [-233, -696, -438]]], [[[-187, -201, -317], [-433, -302, -414]], [[-47, -301, -424], [-309, -313, -477]]]]> : tensor<2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[-2, -7], [-1, -8], [-9, 5], [1, 7], [5, 5]], [[-7, -4], [-3, -8], [5, 5], [3, 3], [8, -5]], [[-4, -2], [-2, -8], [3, -7], [6, 2], [-3, -2]], [[-1, -5], [8, 4], [-6, 7], [-9, 7], [1, -1]]], [[[1, -3], [-5, 4], [-8, 4], [6, -9], [-5, -2]], [[7, -6], [1, 5], [-3, 8], [2, -6], [-2, -2]], [[7, -6], [-4, 7], [3, 5], [4, 5], [-9, 4]], [[-5, 5], [-5, -8], [1, 4], [5, -6], [-3, -1]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[7, 5], [-1, 8], [-6, 2]], [[-5, -1], [-9, -6], [3, 6]]], [[[-1, -6], [1, -5], [-7, 5]], [[4, -9], [7, -5], [4, 7]]], [[[-2, 8], [-9, 4], [-8, 5]], [[-7, -2], [-8, 6], [-7, 1]]]]> : tensor<3x2x3x2xi8>
  %a2 = arith.constant -8 : i32
  %a3 = arith.constant 3 : i32
  %a4 = arith.constant dense<[[[[-8, -7, -7], [-8, 1, 3]], [[1, -7, 7], [3, 2, -4]]], [[[3, 8, -2], [2, -2, -2]], [[-3, 1, 1], [2, 1, -9]]]]> : tensor<2x2x2x3xi32>
  %r = linalg.conv_2d_nhwc_fhwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x4x5x2xi8>, tensor<3x2x3x2xi8>, i32, i32) outs(%a4 : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  return %r : tensor<2x2x2x3xi32>
}
// -----
// expect: dense<[[[[-171, -62, 142], [182, -193, 47]], [[-48, 111, 22], [-108, -21, 141]]], [[[203, -135, 60], [66, 17, -73]], [[-78, -58, -207], [8, -50, -146]]]]> : tensor<2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[7, -1], [-2, -5], [-2, -4], [-7, -1], [4, -3]], [[-5, -4], [-7, 2], [4, -3], [-4, -8], [6, -3]], [[4, -6], [1, -2], [1, 8], [6, 2], [-7, -7]], [[-7, -2], [-6, 8], [6, 6], [-9, -4], [6, 5]]], [[[-6, -3], [-9, -2], [1, -3], [8, 1], [1, -1]], [[3, -1], [1, -8], [-9, -9], [6, -8], [-3, -7]], [[2, 6], [1, -6], [-2, -6], [-3, -9], [-3, -5]], [[-9, 6], [-9, -2], [7, -4], [-9, -2], [-5, -7]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[-9, -5, 2], [-7, 8, -1]], [[-3, 4, -9], [-1, 3, -1]], [[4, 4, 8], [8, 6, -1]]], [[[-7, -4, 7], [4, -5, -3]], [[8, -9, 8], [-8, 2, -5]], [[-2, 2, 4], [-8, 5, 7]]]]> : tensor<2x3x2x3xi8>
  %a2 = arith.constant dense<[[[[8, -7, -8], [-5, 5, 4]], [[-1, -8, -3], [-3, 1, 4]]], [[[1, 8, -9], [-1, -3, 8]], [[-4, -2, -7], [-3, 7, -4]]]]> : tensor<2x2x2x3xi32>
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3x2x3xi8>) outs(%a2 : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  return %r : tensor<2x2x2x3xi32>
}
// -----
// expect: dense<[[[[374, 277, 286], [407, 333, 613]], [[155, 139, 164], [318, 50, 439]]], [[[447, 522, 499], [35, 366, 239]], [[222, 381, 314], [553, 571, 764]]]]> : tensor<2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[-8, 4], [1, -9], [-5, -6], [-8, 5], [7, -4]], [[-3, 6], [-6, 4], [-2, -7], [-5, 2], [8, 7]], [[7, 8], [3, 5], [-2, 6], [-1, 4], [3, 4]], [[-2, 4], [-6, -4], [3, -7], [-9, 5], [7, -8]]], [[[6, -6], [-2, 6], [3, 8], [-7, 2], [-8, -1]], [[8, 2], [-5, -4], [5, 1], [6, -2], [7, 4]], [[-9, 8], [-1, -6], [1, -1], [-9, -7], [2, 8]], [[-4, -2], [1, -7], [-4, 6], [3, 4], [6, 7]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[-6, 7, -7], [-8, -8, -9]], [[-1, -8, -1], [1, -4, 7]], [[2, -9, 6], [2, -2, -2]]], [[[3, -8, -9], [6, 8, -3]], [[4, -5, -4], [-2, -7, 4]], [[-8, -4, 2], [-9, 6, 8]]]]> : tensor<2x3x2x3xi8>
  %a2 = arith.constant -4 : i32
  %a3 = arith.constant -8 : i32
  %a4 = arith.constant dense<[[[[5, -2, -1], [8, 6, -3]], [[-8, 4, 5], [4, 8, 5]]], [[[-1, 6, 2], [-9, -7, 7]], [[5, -4, 5], [-4, 8, 8]]]]> : tensor<2x2x2x3xi32>
  %r = linalg.conv_2d_nhwc_hwcf_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x4x5x2xi8>, tensor<2x3x2x3xi8>, i32, i32) outs(%a4 : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  return %r : tensor<2x2x2x3xi32>
}
// -----
// expect: dense<[[[[[98, 112, 89], [-6, -163, -35]], [[-115, -57, 43], [-65, -20, 42]]], [[[-99, -21, -18], [39, 166, -165]], [[65, -7, -132], [48, 14, 16]]]], [[[[-23, 67, 56], [21, 43, 56]], [[-82, -81, -159], [-12, 110, 64]]], [[[55, 26, 184], [47, 46, 79]], [[-160, -11, -42], [6, 94, -38]]]]]> : tensor<2x2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[[8, -4], [-1, 5]], [[7, 1], [3, 6]], [[4, 4], [1, -2]], [[3, 8], [-2, -1]], [[-9, -7], [-1, 4]]], [[[-4, -1], [-1, 7]], [[-9, -4], [7, -6]], [[-2, -5], [-6, 4]], [[-8, -4], [-7, -6]], [[6, 6], [-9, -8]]], [[[-1, -8], [8, 7]], [[-3, 3], [6, -6]], [[2, 2], [4, 4]], [[1, -7], [-2, 6]], [[3, 5], [5, 5]]], [[[-1, -4], [-5, -8]], [[2, 3], [4, -7]], [[2, -4], [-5, -6]], [[-3, 7], [-2, 3]], [[8, -4], [-3, 1]]]], [[[[-4, -5], [4, 5]], [[7, 3], [-8, -7]], [[-9, 3], [-2, -5]], [[-3, 4], [6, 8]], [[-1, 5], [2, 7]]], [[[2, -7], [-8, -5]], [[7, -4], [-7, -9]], [[-7, -9], [-4, -1]], [[-3, 6], [4, 8]], [[-1, -1], [4, -6]]], [[[4, 6], [-2, -7]], [[2, -5], [-9, 4]], [[-8, 1], [3, -9]], [[6, 2], [-9, 2]], [[4, -8], [6, -6]]], [[[5, 4], [-6, -9]], [[-9, 5], [3, -4]], [[4, -8], [-5, 1]], [[8, 5], [-4, 7]], [[1, -1], [-8, 4]]]]]> : tensor<2x4x5x2x2xi8>
  %a1 = arith.constant dense<[[[[[5, -5], [2, -4], [6, 4]], [[-5, 8], [-7, 4], [-1, 4]]], [[[7, -8], [1, -4], [-1, 4]], [[-1, -6], [-1, -9], [-6, -6]]], [[[6, -5], [6, -2], [-2, -8]], [[-2, -7], [-6, -6], [-8, -6]]]], [[[[-8, -1], [5, -5], [3, -6]], [[-8, 4], [-2, -4], [7, -4]]], [[[3, 4], [8, -4], [2, 8]], [[-7, -8], [-9, 1], [-6, 6]]], [[[-7, -9], [-8, -1], [1, -1]], [[6, 4], [-6, -2], [1, -5]]]]]> : tensor<2x3x2x3x2xi8>
  %a2 = arith.constant dense<[[[[[8, 8, -9], [3, 6, -6]], [[5, -5, -1], [-6, 3, -1]]], [[[-3, 2, -5], [-2, -9, -2]], [[7, 3, -5], [5, 2, 5]]]], [[[[6, -6, -1], [-8, 8, 1]], [[8, 2, -3], [-3, -2, -2]]], [[[4, 3, -1], [-9, 7, 8]], [[-5, 5, 7], [-7, 8, -1]]]]]> : tensor<2x2x2x2x3xi32>
  %r = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2x2xi8>, tensor<2x3x2x3x2xi8>) outs(%a2 : tensor<2x2x2x2x3xi32>) -> tensor<2x2x2x2x3xi32>
  return %r : tensor<2x2x2x2x3xi32>
}
// -----
// expect: dense<[[[[[276, 421, 456], [138, 256, 199]], [[372, 350, 213], [129, 122, 61]]], [[[264, 77, -114], [313, 344, 420]], [[313, 466, 371], [92, 52, 232]]]], [[[[374, 384, 337], [176, 417, 504]], [[201, 366, 229], [151, 248, 197]]], [[[14, 127, -105], [476, 448, 507]], [[194, 288, 206], [193, 182, 270]]]]]> : tensor<2x2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[[-6, -2], [-6, 5]], [[4, -5], [-6, 6]], [[8, -3], [-4, -3]], [[-1, 3], [2, 3]], [[-1, -5], [-9, -2]]], [[[-1, 7], [-9, 2]], [[-9, -4], [-3, -1]], [[-2, -7], [5, 3]], [[3, -3], [-6, -9]], [[4, 2], [2, 5]]], [[[2, -1], [4, -1]], [[3, -7], [5, -2]], [[7, 3], [1, -9]], [[-6, 8], [-8, -4]], [[-2, 6], [1, 5]]], [[[4, -9], [-7, 4]], [[-5, -3], [7, 4]], [[7, -6], [5, -4]], [[7, -3], [1, -8]], [[1, 1], [-5, -1]]]], [[[[8, 1], [7, -5]], [[5, 2], [8, 2]], [[-3, -1], [-8, 1]], [[8, 1], [7, 1]], [[-1, -4], [1, -1]]], [[[2, -5], [-1, 4]], [[6, 7], [-4, 4]], [[-8, -7], [-3, 2]], [[-8, 8], [1, -8]], [[5, -6], [2, -5]]], [[[-9, 3], [-2, 3]], [[8, 5], [-2, 8]], [[-7, -8], [2, -9]], [[6, -9], [-4, -1]], [[-3, 5], [1, -4]]], [[[-8, -8], [7, 4]], [[-6, 4], [1, 5]], [[-8, -2], [2, 5]], [[7, -3], [8, -7]], [[2, 4], [-4, -2]]]]]> : tensor<2x4x5x2x2xi8>
  %a1 = arith.constant dense<[[[[[8, 7], [-7, 5], [4, -3]], [[-1, -9], [1, -8], [-1, -7]]], [[[-4, -1], [6, 5], [1, -6]], [[1, -8], [7, -4], [-1, -3]]], [[[-5, -8], [4, -9], [8, 1]], [[-9, 4], [2, -6], [-1, -4]]]], [[[[-3, -7], [-4, 4], [8, -9]], [[-2, 4], [-9, -9], [8, 5]]], [[[-4, -8], [4, 5], [-3, -4]], [[-2, -7], [6, 2], [-1, -3]]], [[[8, -1], [4, -2], [1, -1]], [[-5, -1], [3, -1], [8, -2]]]]]> : tensor<2x3x2x3x2xi8>
  %a2 = arith.constant -3 : i32
  %a3 = arith.constant -9 : i32
  %a4 = arith.constant dense<[[[[[-6, -3, -1], [-4, 2, -2]], [[-4, -8, -2], [4, -1, -1]]], [[[-3, -1, 4], [-8, -8, -5]], [[7, 5, 1], [3, 4, 3]]]], [[[[-3, 1, -1], [-1, 7, -5]], [[3, -5, 4], [-8, -7, -1]]], [[[-7, 7, -3], [6, 1, -8]], [[-1, 2, -9], [7, 5, 5]]]]]> : tensor<2x2x2x2x3xi32>
  %r = linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x4x5x2x2xi8>, tensor<2x3x2x3x2xi8>, i32, i32) outs(%a4 : tensor<2x2x2x2x3xi32>) -> tensor<2x2x2x2x3xi32>
  return %r : tensor<2x2x2x2x3xi32>
}
// -----
// expect: dense<[[[-96, 111], [-208, 108]]]> : tensor<1x2x2xi32>
func.func @main() -> tensor<1x2x2xi32> {
  %a0 = arith.constant dense<[[[5, 3, 7, -3], [5, 4, 1, -6], [-7, -4, 2, 3]], [[5, 4, -6, 4], [-8, 5, -3, -6], [-2, 7, 4, -4]]]> : tensor<2x3x4xi8>
  %a1 = arith.constant dense<[[[-5, -2, -6], [3, 2, 8]], [[6, -4, 4], [7, -4, -8]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[8, -3], [-2, -5]]]> : tensor<1x2x2xi32>
  %r = linalg.conv_3d ins(%a0, %a1 : tensor<2x3x4xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
// -----
// expect: dense<[[[[[95, -140], [-91, 112]]], [[[-132, 98], [-96, -3]]], [[[-103, -14], [20, -104]]]], [[[[267, -36], [17, 329]]], [[[106, 229], [322, 86]]], [[[-61, -78], [-78, -111]]]]]> : tensor<2x3x1x2x2xi32>
func.func @main() -> tensor<2x3x1x2x2xi32> {
  %a0 = arith.constant dense<[[[[[-6, -1, -9, -9, 3], [1, -3, -8, 1, -5], [-5, -7, -4, 5, -1], [-5, -7, -3, -4, 5]], [[-3, 4, 7, -4, -7], [7, -2, -3, -7, -5], [-2, -3, -5, -1, -7], [3, -7, 3, 8, -1]], [[-4, 7, 5, -2, -5], [-6, 5, 5, 3, -2], [6, 4, 2, -4, -8], [-8, 3, 6, -4, 6]]], [[[3, 3, -5, 6, -3], [7, 1, -3, -5, -2], [1, -6, -7, -2, 5], [8, -3, 1, 7, -8]], [[4, -3, -8, 1, 1], [-3, 5, -9, 6, 2], [5, -2, -6, -4, 8], [-8, 4, -4, -9, 8]], [[7, 7, 3, 5, -9], [5, 4, -2, 8, -9], [-8, -3, 2, -8, -5], [6, -4, 6, -5, -5]]]], [[[[-1, 8, 4, -7, 8], [-6, -7, 4, 7, 3], [-3, -8, 8, 5, -2], [7, -3, -4, -2, -3]], [[8, 2, 1, 7, 8], [-2, -3, 1, -6, -9], [-8, 2, -7, 8, -4], [6, -7, 5, -5, -8]], [[-5, 2, 3, 6, -3], [4, 6, -7, 4, 3], [-9, 1, -3, 3, 3], [-9, -6, 6, 4, 1]]], [[[-4, 1, -2, 2, 2], [-3, -8, -8, -9, -4], [6, 2, -8, -1, 8], [-1, -7, -2, -9, -5]], [[5, 3, -1, 7, -8], [4, -6, 1, 5, -2], [-2, 8, 5, -1, -9], [-9, -5, 7, -5, 3]], [[-7, -2, -5, -5, 4], [-5, 2, -3, -5, -5], [-6, -5, -8, -1, -1], [3, -9, -5, -9, -7]]]]]> : tensor<2x2x3x4x5xi8>
  %a1 = arith.constant dense<[[[[[6, 5, 4], [1, -5, 4]], [[5, 3, 6], [3, 1, 7]]], [[[-4, -1, -9], [1, -2, -8]], [[7, -8, -9], [-7, 6, -9]]]], [[[[-2, -5, 4], [4, -2, -1]], [[-4, -3, -4], [-7, 2, 3]]], [[[-7, -6, -2], [-3, 2, 6]], [[-7, 5, 3], [-4, -4, -6]]]], [[[[3, -4, 7], [-7, 6, 5]], [[-3, -7, -7], [-1, 2, 4]]], [[[3, 2, 5], [8, -7, -3]], [[5, 3, 8], [7, 3, -6]]]]]> : tensor<3x2x2x2x3xi8>
  %a2 = arith.constant dense<[[[[[6, 2], [-9, -2]]], [[[1, 5], [-5, -3]]], [[[-1, 8], [-8, -4]]]], [[[[1, -8], [-6, -1]]], [[[-6, -4], [6, -2]]], [[[6, 5], [-8, -5]]]]]> : tensor<2x3x1x2x2xi32>
  %r = linalg.conv_3d_ncdhw_fcdhw {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x2x3x4x5xi8>, tensor<3x2x2x2x3xi8>) outs(%a2 : tensor<2x3x1x2x2xi32>) -> tensor<2x3x1x2x2xi32>
  return %r : tensor<2x3x1x2x2xi32>
}
// -----
// expect: dense<[[[[[-61, 140, 274], [265, -121, -163]], [[-73, -182, -202], [110, 95, 193]]]], [[[[-86, -3, -57], [-82, -34, 72]], [[-95, -22, 68], [-42, 292, 89]]]]]> : tensor<2x1x2x2x3xi32>
func.func @main() -> tensor<2x1x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[[7, 3], [8, 1], [4, -7], [5, -5], [8, -2]], [[5, 7], [-7, 3], [8, -4], [-8, -3], [-3, -9]], [[3, -2], [-2, 8], [8, 5], [5, -4], [-2, -9]], [[-2, 8], [-8, -5], [-7, -9], [-5, -1], [-2, 3]]], [[[2, -5], [-6, -1], [5, 3], [-8, -8], [6, -8]], [[2, 1], [1, 4], [1, 4], [7, 1], [-6, -9]], [[-6, 5], [-7, -3], [-6, -9], [-2, 7], [-7, -3]], [[2, -3], [1, 1], [6, 6], [8, -3], [6, 4]]], [[[-7, -9], [-7, 1], [6, -3], [1, 5], [-4, 4]], [[4, 6], [-2, -2], [7, -9], [1, -1], [7, 7]], [[3, -6], [-6, -3], [6, 4], [-3, 5], [-8, -4]], [[4, 5], [3, 8], [-5, -7], [8, -4], [-8, -3]]]], [[[[8, 6], [1, 1], [7, -5], [-9, 6], [5, 3]], [[5, 3], [-3, -1], [-3, 6], [7, -1], [5, 1]], [[-1, 6], [-7, -6], [2, 6], [1, 8], [-2, 8]], [[2, -2], [-5, -4], [-1, -2], [5, -9], [5, 4]]], [[[-2, -5], [-7, -7], [-4, 6], [4, -2], [1, 4]], [[-1, -9], [1, -5], [-6, 5], [1, 1], [5, -8]], [[-5, -6], [-4, 8], [7, 5], [-6, -8], [3, 2]], [[1, -8], [1, 6], [-8, 3], [1, -3], [-1, -1]]], [[[-4, 1], [8, 2], [-7, -8], [-5, -5], [4, 2]], [[2, 7], [-4, 1], [-9, -1], [-9, -9], [5, 6]], [[-9, 8], [4, -6], [-6, -9], [4, -7], [7, -3]], [[3, -8], [5, 7], [2, -3], [-9, -5], [7, 7]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[[[-1, 5, 8], [-6, 5, 6]], [[8, 1, -7], [-8, 5, -5]], [[3, -3, -7], [6, 3, -6]]], [[[2, -6, -3], [2, -4, -4]], [[2, -7, -3], [1, -7, 7]], [[6, 8, 6], [4, 3, 8]]]], [[[[8, 7, -4], [-5, -9, -4]], [[1, -4, -5], [-3, -5, -2]], [[6, -5, -7], [7, 8, 4]]], [[[4, 5, 8], [5, 7, -1]], [[7, -5, -3], [4, -8, -1]], [[-5, 6, -3], [-5, 4, 6]]]]]> : tensor<2x2x3x2x3xi8>
  %a2 = arith.constant dense<[[[[[-8, 3, -2], [-5, 1, 7]], [[2, -5, -7], [4, -7, -7]]]], [[[[-9, -9, -7], [-7, -5, -1]], [[-8, -3, 5], [2, -1, 3]]]]]> : tensor<2x1x2x2x3xi32>
  %r = linalg.conv_3d_ndhwc_dhwcf {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3x2x3xi8>) outs(%a2 : tensor<2x1x2x2x3xi32>) -> tensor<2x1x2x2x3xi32>
  return %r : tensor<2x1x2x2x3xi32>
}
// -----
// expect: dense<[[[[[497, 428, 699], [117, 439, 291]], [[492, 692, 864], [385, 1057, 722]]]], [[[[413, 769, 670], [607, 878, 702]], [[408, 713, 737], [176, 451, 679]]]]]> : tensor<2x1x2x2x3xi32>
func.func @main() -> tensor<2x1x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[[-3, -4], [5, -7], [3, -6], [5, 6], [2, 8]], [[-6, -9], [-8, -5], [5, -3], [-3, -7], [-4, 6]], [[8, -9], [2, 1], [1, -5], [6, -8], [-8, 1]], [[-4, -9], [2, -9], [-5, -1], [-6, -2], [-1, 7]]], [[[7, -3], [-7, -5], [1, -9], [-2, -4], [-4, -2]], [[6, -6], [-9, -3], [3, -4], [-1, -6], [-7, 1]], [[-2, 4], [1, -5], [1, -5], [1, -6], [1, 8]], [[-6, -3], [6, 4], [-6, -9], [4, 7], [-9, 1]]], [[[7, 7], [3, -4], [-3, 7], [-3, 8], [-2, -5]], [[5, -3], [3, 7], [-2, -8], [-2, -6], [3, -7]], [[-8, -3], [5, 2], [5, 6], [6, 6], [6, 3]], [[-8, -3], [-1, -5], [8, -6], [5, -3], [2, -6]]]], [[[[-9, -2], [-3, 4], [-3, 1], [1, 3], [-2, -9]], [[-2, -1], [1, -4], [-6, -9], [3, -5], [4, 7]], [[6, -6], [-2, 3], [-8, -7], [-2, -4], [-3, 5]], [[-5, 4], [4, 3], [-7, -8], [6, 3], [1, 3]]], [[[2, 3], [-9, -6], [4, 1], [-1, -8], [8, 7]], [[-1, -8], [7, 2], [5, 6], [8, -2], [-4, 8]], [[-8, 4], [-1, -3], [2, -3], [-6, -4], [5, 5]], [[-1, -5], [-7, -1], [-2, -1], [-4, 6], [5, -9]]], [[[-5, 1], [8, -5], [-5, 5], [-8, 6], [8, 7]], [[8, -8], [4, -6], [1, 5], [6, -6], [5, 5]], [[-9, -1], [-8, 1], [-1, 2], [8, -9], [-5, -8]], [[-3, 2], [-6, -4], [1, 5], [8, -5], [-7, 8]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[[[7, 8, -7], [5, 3, -5]], [[6, 4, 2], [1, 7, -7]], [[8, -5, -9], [-7, -3, 3]]], [[[7, 8, -5], [-4, -5, 5]], [[-8, -7, 3], [1, -1, 3]], [[3, 1, 5], [4, 7, 6]]]], [[[[3, 2, 5], [-5, -5, 7]], [[-1, -1, 5], [7, -8, 1]], [[8, 7, 3], [7, -5, 6]]], [[[-5, 7, -5], [-2, 2, -7]], [[3, -4, 5], [5, 1, -1]], [[-2, -9, 7], [3, -7, -1]]]]]> : tensor<2x2x3x2x3xi8>
  %a2 = arith.constant 7 : i32
  %a3 = arith.constant 4 : i32
  %a4 = arith.constant dense<[[[[[6, -8, 5], [-1, 7, 8]], [[-5, 2, -5], [-3, 4, -6]]]], [[[[-6, 2, -5], [7, 8, 6]], [[8, -5, 7], [-5, -8, -3]]]]]> : tensor<2x1x2x2x3xi32>
  %r = linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x3x4x5x2xi8>, tensor<2x2x3x2x3xi8>, i32, i32) outs(%a4 : tensor<2x1x2x2x3xi32>) -> tensor<2x1x2x2x3xi32>
  return %r : tensor<2x1x2x2x3xi32>
}
// -----
// expect: dense<[[[-11, 10], [18, 58]], [[-14, -16], [-34, 7]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[4, 2, -1, 7, 1], [-8, 5, -7, -3, -9]], [[2, 4, 1, -2, 1], [5, 3, 6, 2, -1]]]> : tensor<2x2x5xi8>
  %a1 = arith.constant dense<[[-6, 3, -8], [1, -3, -6]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[-1, -9], [-1, 2]], [[-6, 4], [6, 1]]]> : tensor<2x2x2xi32>
  %r = linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x2x5xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[56, 4], [-15, 5]], [[38, -7], [-49, 6]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-1, 3], [-5, 7], [-8, -6], [4, 6], [2, -9]], [[6, -2], [-5, 2], [-5, -3], [7, -4], [1, 3]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[[-2, -3], [-8, 6], [-1, 6]]> : tensor<3x2xi8>
  %a2 = arith.constant dense<[[[6, 7], [3, 5]], [[5, -7], [-2, 3]]]> : tensor<2x2x2xi32>
  %r = linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3x2xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[[-3, 50, 116], [-1, -22, -28]], [[31, 24, -4], [25, -4, 40]]], [[[28, -120, -72], [-27, -88, 66]], [[-11, -50, -109], [-45, 20, 3]]]]> : tensor<2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[-8, 2], [-6, 4], [7, 2], [-5, -3], [-7, -1]], [[7, 7], [6, 2], [6, -7], [7, -1], [-6, -5]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[[[5, -7, -5], [4, -6, 5]], [[-3, -5, -9], [-6, -6, -7]], [[2, -6, 3], [5, 4, -7]]]> : tensor<3x2x3xi8>
  %a2 = arith.constant dense<[[[[5, 6, 1], [5, 6, 4]], [[-5, 6, 7], [4, -6, 2]]], [[[-1, -5, -1], [-8, -6, -4]], [[-8, -9, 2], [2, -8, -4]]]]> : tensor<2x2x2x3xi32>
  %r = linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3x2x3xi8>) outs(%a2 : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  return %r : tensor<2x2x2x3xi32>
}
// -----
// expect: dense<[[[[125, 34], [47, 26]], [[-61, 12], [-140, 0]]], [[[-32, 76], [27, 114]], [[-88, -43], [-42, 84]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[5, 6, -9, 5, 4], [-6, 4, -8, -9, -5], [-2, 8, 7, 4, 2], [-5, 1, -5, -5, -5]], [[-5, -2, -3, -9, -3], [7, 6, 3, 7, 5], [8, -9, 5, -2, 4], [-1, -9, 8, 2, -6]]], [[[8, -2, 5, -1, -5], [8, 6, 3, -1, -6], [-7, 3, 4, 6, 3], [5, 8, 6, 7, 4]], [[-9, -8, 7, 2, -2], [-6, -9, 3, -7, -4], [7, -6, -2, -5, 6], [-7, -4, -1, 7, 3]]]]> : tensor<2x2x4x5xi8>
  %a1 = arith.constant dense<[[[-4, -2, -8], [1, 6, 6]], [[1, -2, -9], [1, 7, -5]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[[-3, -3], [-4, 1]], [[-7, -1], [-4, 4]]], [[[1, -4], [6, 4]], [[-7, 3], [3, -2]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.depthwise_conv_2d_nchw_chw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x4x5xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[52, 59], [21, 74]], [[-57, -33], [-61, -79]]], [[[63, 125], [105, 45]], [[-71, 34], [-20, 109]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-9, -4], [6, -5], [1, 4], [-5, 2], [2, -1]], [[-9, -5], [-3, -1], [-3, -9], [-8, -8], [6, 1]], [[-2, 8], [-6, -7], [-5, -3], [-4, -9], [5, -4]], [[-4, 6], [2, -8], [6, 8], [3, 1], [-5, 8]]], [[[-8, -2], [-6, 6], [7, -2], [8, 2], [-6, 1]], [[-5, -1], [5, -1], [-6, -9], [-9, 3], [8, -4]], [[-8, 2], [-4, -8], [-8, -9], [-1, -2], [-9, 1]], [[7, 7], [2, -7], [-3, -4], [3, -7], [3, -5]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[3, -3], [6, 4], [6, 3]], [[-7, -2], [-2, -6], [-2, -7]]]> : tensor<2x3x2xi8>
  %a2 = arith.constant dense<[[[[1, 8], [3, -7]], [[-6, 3], [-2, 1]]], [[[1, -6], [-4, 5]], [[-3, 6], [-5, -3]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3x2xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[-124, -299], [-349, -334]], [[-462, -439], [-335, -506]]], [[[-303, -265], [-393, -323]], [[-289, -434], [-416, -324]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-7, 5], [-7, 4], [-5, -2], [1, -1], [8, 7]], [[4, -6], [-6, 3], [6, 7], [4, -3], [2, -5]], [[-1, 2], [-3, -8], [4, -1], [2, -6], [-5, -3]], [[3, 7], [2, -8], [-8, 6], [-5, 6], [7, 8]]], [[[-3, -1], [-1, -5], [1, -6], [2, -2], [2, 2]], [[-3, -6], [5, -3], [5, -5], [8, -7], [4, -9]], [[4, -5], [4, 3], [8, 4], [-5, -7], [8, -2]], [[-3, 7], [7, 4], [2, -1], [-9, 8], [8, -1]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[-9, 4], [8, 4], [-5, -4]], [[-1, -6], [5, -6], [7, 4]]]> : tensor<2x3x2xi8>
  %a2 = arith.constant -8 : i32
  %a3 = arith.constant 7 : i32
  %a4 = arith.constant dense<[[[[-7, -7], [-2, 2]], [[4, 2], [3, -1]]], [[[-2, 5], [-5, -2]], [[4, -8], [-2, -3]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x4x5x2xi8>, tensor<2x3x2xi8>, i32, i32) outs(%a4 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[[-32, -11, -116], [-23, 92, 132]], [[67, -131, -59], [-151, -187, -107]]], [[[61, -113, 115], [44, -13, 153]], [[63, -126, -39], [-4, -72, -124]]]], [[[[87, -55, -11], [200, 62, 86]], [[-2, -16, 86], [-11, 112, 21]]], [[[-34, 99, -70], [-60, -54, 79]], [[-138, 135, 9], [44, -23, -75]]]]]> : tensor<2x2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[-5, 2], [-4, -6], [-3, 5], [-8, 8], [2, 3]], [[3, 5], [-2, 3], [4, -7], [-2, 6], [-5, 3]], [[3, -7], [6, 8], [5, 4], [-1, -7], [6, 6]], [[-5, -1], [-9, 8], [3, 5], [-2, 3], [6, 2]]], [[[6, 8], [-9, -5], [-2, -6], [-2, -1], [3, -2]], [[-4, 6], [3, 3], [-8, -4], [4, 3], [3, 5]], [[1, 8], [-1, 6], [-7, -8], [-6, -1], [1, -3]], [[5, -3], [-2, -1], [-7, 5], [4, 8], [1, 1]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[7, -7, 5], [-2, -3, 7]], [[-6, 8, 3], [-7, -8, -7]], [[2, -2, 6], [-7, -3, -8]]], [[[6, -5, -7], [7, -7, -8]], [[-5, 7, -5], [7, 5, 7]], [[1, -9, -1], [-6, -7, 3]]]]> : tensor<2x3x2x3xi8>
  %a2 = arith.constant dense<[[[[[-8, -2, -5], [-9, 4, -8]], [[-5, 2, 4], [-7, 6, 1]]], [[[2, -3, 5], [7, -7, 4]], [[-1, -9, -6], [1, -2, 4]]]], [[[[-9, 4, -7], [-7, -2, -7]], [[5, 8, 6], [1, 8, -8]]], [[[-5, 7, 7], [3, -5, -6]], [[-3, -1, -9], [7, 6, -5]]]]]> : tensor<2x2x2x2x3xi32>
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3x2x3xi8>) outs(%a2 : tensor<2x2x2x2x3xi32>) -> tensor<2x2x2x2x3xi32>
  return %r : tensor<2x2x2x2x3xi32>
}
// -----
// expect: dense<[[[[[-25, -117, -273], [64, -41, 46]], [[-185, -10, -246], [-7, -84, -133]]], [[[-74, -143, -164], [-222, -198, -308]], [[-129, -160, -176], [-289, -434, -394]]]], [[[[-245, -248, -356], [-185, -249, -285]], [[59, 89, -15], [-294, -421, -338]]], [[[-98, -4, -58], [-193, -252, -319]], [[-279, -133, -229], [-207, -325, -342]]]]]> : tensor<2x2x2x2x3xi32>
func.func @main() -> tensor<2x2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[-5, 2], [4, 6], [-1, 6], [3, 4], [-7, -9]], [[-3, -2], [-2, 3], [5, -6], [-7, -9], [-2, 2]], [[-2, -3], [8, -4], [-7, 8], [-4, -8], [1, -1]], [[2, 3], [5, 3], [-3, -9], [7, -5], [-4, 4]]], [[[-9, -4], [-9, -1], [3, -3], [5, -3], [-2, 5]], [[-3, 5], [4, -8], [-4, -9], [-3, -6], [-8, 1]], [[-5, 4], [3, -4], [-4, -4], [8, -5], [7, -7]], [[6, -4], [1, -1], [3, 6], [-2, -8], [-2, -3]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[[[-1, -2, 5], [-1, -2, 3]], [[7, 5, -3], [6, 8, 8]], [[2, -8, -2], [-2, -5, 5]]], [[[-6, -7, 5], [5, 8, 4]], [[6, -6, -3], [-8, 4, -3]], [[-3, 5, 8], [8, 8, 7]]]]> : tensor<2x3x2x3xi8>
  %a2 = arith.constant 3 : i32
  %a3 = arith.constant -6 : i32
  %a4 = arith.constant dense<[[[[[4, 1, 8], [3, 2, -4]], [[5, -2, -3], [-7, -2, -7]]], [[[-1, 5, -2], [7, -1, -8]], [[4, 3, 4], [6, 5, -3]]]], [[[[-8, 1, -2], [-5, -5, 2]], [[1, 6, 5], [1, 3, 2]]], [[[-1, -2, 6], [4, 2, -8]], [[-3, -6, -5], [-2, 3, -5]]]]]> : tensor<2x2x2x2x3xi32>
  %r = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : tensor<2x4x5x2xi8>, tensor<2x3x2x3xi8>, i32, i32) outs(%a4 : tensor<2x2x2x2x3xi32>) -> tensor<2x2x2x2x3xi32>
  return %r : tensor<2x2x2x2x3xi32>
}
// -----
// expect: dense<[[[[[96, 54], [32, -99]]], [[[-99, 198], [-176, 140]]]], [[[[71, 42], [-72, -22]]], [[[96, -167], [38, -45]]]]]> : tensor<2x2x1x2x2xi32>
func.func @main() -> tensor<2x2x1x2x2xi32> {
  %a0 = arith.constant dense<[[[[[8, 6, 4, -1, -9], [5, 2, -5, 2, -7], [-3, 4, -3, 4, 8], [-7, 6, -3, -6, -5]], [[4, -6, 4, 8, -2], [6, 7, -7, -4, -9], [3, -8, 6, -5, 7], [4, -3, -3, -8, 2]], [[-3, 7, -1, -4, 7], [8, 8, 5, -8, -5], [-3, -9, 1, 5, -7], [-4, -9, 4, 1, 8]]], [[[-5, 1, -5, -4, 1], [8, -2, 1, 6, -3], [8, -3, -8, -3, 4], [2, 3, 4, -8, 4]], [[-7, -4, 7, -5, 3], [1, -4, -8, 7, 6], [3, 3, 3, 8, -3], [-5, -2, 5, -7, -2]], [[-1, 1, 6, 2, 6], [-9, 7, 7, -5, -9], [5, 4, -4, 1, 4], [-3, 4, -9, -2, 7]]]], [[[[2, 3, 6, 1, -7], [-8, 8, 2, -4, -5], [-8, 3, 7, -2, -8], [-8, -9, 7, 6, 6]], [[5, -2, 4, -4, -6], [-2, 1, 1, -2, -9], [-6, -3, 5, 1, 7], [-1, 1, -6, 6, -5]], [[-1, 2, 1, 2, -8], [1, -3, -1, 6, 8], [8, -2, -9, 2, 6], [-6, -7, 5, 3, -1]]], [[[-8, -5, 8, 1, 3], [2, 4, -4, -8, 6], [2, -4, -2, 7, -4], [5, 4, -6, 1, -7]], [[6, -4, 5, 7, -5], [-7, -9, 7, -5, -2], [-8, 1, 5, 6, -1], [3, 2, 8, 3, -8]], [[-4, 5, -2, 7, 3], [-1, -2, -7, -1, 1], [8, -8, 1, 7, 7], [-4, -7, 8, -3, -8]]]]]> : tensor<2x2x3x4x5xi8>
  %a1 = arith.constant dense<[[[[8, 2, 1], [-7, -2, -4]], [[-5, 5, 2], [-3, 6, -4]]], [[[-9, -3, -8], [-9, -7, 4]], [[3, 5, -3], [-4, -9, 5]]]]> : tensor<2x2x2x3xi8>
  %a2 = arith.constant dense<[[[[[-8, -2], [-8, 4]]], [[[-6, 3], [3, -5]]]], [[[[4, 8], [-6, 2]]], [[[7, -9], [6, -2]]]]]> : tensor<2x2x1x2x2xi32>
  %r = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x2x3x4x5xi8>, tensor<2x2x2x3xi8>) outs(%a2 : tensor<2x2x1x2x2xi32>) -> tensor<2x2x1x2x2xi32>
  return %r : tensor<2x2x1x2x2xi32>
}
// -----
// expect: dense<[[[[[5, -116], [24, -130]], [[44, 241], [192, -31]]]], [[[[-53, 151], [-28, -24]], [[-17, 34], [22, 274]]]]]> : tensor<2x1x2x2x2xi32>
func.func @main() -> tensor<2x1x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[[4, -7], [5, 4], [-9, 3], [8, 1], [-2, 4]], [[7, 4], [3, -8], [-8, 5], [5, -4], [-5, 2]], [[-3, -5], [7, 5], [2, -9], [3, 3], [3, -7]], [[4, -5], [-8, -5], [-8, 1], [-1, 2], [-8, -7]]], [[[-5, -5], [-2, 2], [-3, -4], [6, -3], [5, 3]], [[-5, 1], [-4, 6], [-9, -4], [-6, -8], [-5, 5]], [[1, 8], [-3, -8], [-7, 8], [8, 5], [-1, 7]], [[6, 6], [-7, 2], [-6, 1], [-2, -8], [-2, -6]]], [[[-3, -4], [4, 4], [-5, -2], [-3, 7], [-5, -6]], [[4, 6], [3, -9], [7, 7], [-8, -2], [1, -4]], [[8, 7], [-7, 2], [-7, -1], [8, 1], [-5, -8]], [[2, -7], [-5, 8], [-5, -4], [-9, -9], [-8, -7]]]], [[[[3, 7], [-8, 8], [-7, 6], [6, -9], [-1, 3]], [[6, -7], [3, -7], [-4, -4], [-9, 4], [-3, -2]], [[-5, 7], [-6, 3], [8, 7], [-6, -4], [8, 1]], [[-6, 1], [-7, -6], [2, 6], [1, 6], [1, 8]]], [[[6, 6], [-5, 1], [-1, -7], [1, -8], [4, -5]], [[7, 2], [-1, -6], [1, 5], [-2, -2], [4, -7]], [[4, -5], [-1, -8], [-1, -2], [2, -7], [-1, 4]], [[-6, -5], [-2, 7], [2, 6], [5, -7], [8, 6]]], [[[-8, 5], [-3, 4], [-1, -5], [-5, 4], [-8, -9]], [[-8, 6], [-9, 3], [8, 6], [2, -4], [-3, 6]], [[-3, -3], [4, 2], [6, -1], [-1, -4], [1, -7]], [[-7, 8], [7, -2], [-6, 7], [-6, 6], [8, -4]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[[-6, 2], [8, 4], [-2, 8]], [[-6, 6], [-2, -6], [-7, 7]]], [[[-1, 8], [1, -9], [2, 4]], [[-2, 5], [-5, 8], [6, -7]]]]> : tensor<2x2x3x2xi8>
  %a2 = arith.constant dense<[[[[[7, -1], [5, -7]], [[-6, 4], [-6, -1]]]], [[[[4, -8], [-7, 3]], [[-7, 4], [7, 7]]]]]> : tensor<2x1x2x2x2xi32>
  %r = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3x2xi8>) outs(%a2 : tensor<2x1x2x2x2xi32>) -> tensor<2x1x2x2x2xi32>
  return %r : tensor<2x1x2x2x2xi32>
}
// -----
// expect: dense<[[[[[[-177, -22, -81], [5, 146, 9]], [[-152, -159, -99], [33, 24, -26]]], [[[-45, 30, -3], [-107, 158, 17]], [[-76, -30, 50], [-85, -147, -70]]]]], [[[[[55, -192, 5], [87, 219, 186]], [[-104, 73, -18], [-11, -86, 38]]], [[[-48, -165, 24], [67, 123, 150]], [[-133, -183, -64], [-62, -148, -39]]]]]]> : tensor<2x1x2x2x2x3xi32>
func.func @main() -> tensor<2x1x2x2x2x3xi32> {
  %a0 = arith.constant dense<[[[[[-4, 4], [-8, -1], [4, 4], [4, 6], [-9, -2]], [[-5, -7], [7, 4], [-3, -6], [6, -3], [4, 4]], [[5, -9], [-1, -9], [-8, 7], [5, -5], [-4, -3]], [[8, 4], [1, -7], [-8, 5], [-5, 6], [-4, 1]]], [[[-8, 1], [1, -8], [8, 2], [1, -8], [7, -7]], [[-4, 4], [7, -1], [6, -9], [5, -8], [1, -8]], [[3, -3], [2, -4], [-2, -5], [-7, -8], [-6, -5]], [[1, 2], [7, 7], [-9, 4], [4, -2], [8, -5]]], [[[-6, 5], [4, -2], [-9, 2], [5, 4], [-3, -5]], [[5, -4], [-6, -6], [1, -4], [3, 7], [7, 8]], [[-4, -1], [-2, -1], [-7, 8], [2, -2], [-2, -1]], [[-4, -5], [-8, 6], [3, -5], [-2, 1], [-8, 5]]]], [[[[6, 7], [-8, -4], [4, 7], [2, 1], [-1, -4]], [[3, 8], [3, -7], [5, -2], [3, -6], [3, -2]], [[-7, 3], [1, -8], [3, 8], [-9, 4], [-6, -9]], [[-9, -4], [6, -6], [-3, 3], [-7, 8], [-5, 4]]], [[[-4, 6], [-6, 8], [-1, 7], [-4, 3], [-5, -6]], [[-5, -7], [4, -4], [-4, -2], [1, -6], [-8, -3]], [[-9, -3], [-9, 6], [-3, 4], [1, -5], [2, 3]], [[4, -6], [-3, 2], [-9, 5], [6, -3], [-4, -9]]], [[[8, -1], [6, -2], [-7, -7], [-3, -5], [-2, -2]], [[3, 8], [8, -9], [8, -3], [6, -8], [-6, -4]], [[5, -5], [7, 8], [-2, -2], [-8, 3], [-4, -4]], [[5, -2], [-1, 3], [-3, 1], [-2, -6], [-8, 2]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[[[1, -4, -5], [5, 2, 1]], [[-9, -2, -9], [2, 7, -8]], [[-3, 4, -6], [6, 4, 7]]], [[[-3, 6, -6], [-3, -4, -1]], [[-1, -9, -7], [4, -9, -3]], [[8, 2, -1], [-3, 7, -5]]]], [[[[6, -8, 4], [8, 4, 4]], [[-8, -8, 1], [3, -2, -3]], [[6, 7, 7], [-8, -3, -6]]], [[[2, 1, 5], [-2, -4, -1]], [[-1, 3, -6], [3, 5, 8]], [[5, 6, 7], [-2, -6, -4]]]]]> : tensor<2x2x3x2x3xi8>
  %a2 = arith.constant dense<[[[[[[8, 6, 6], [-8, -6, -7]], [[4, 4, -1], [-3, 7, 3]]], [[[4, 8, -6], [-9, -2, 7]], [[4, -1, -1], [-7, -4, 4]]]]], [[[[[-6, -8, -3], [3, -4, -4]], [[1, -6, -2], [-9, 5, 1]]], [[[-4, -5, -5], [2, -3, -6]], [[2, 7, -3], [1, -8, -3]]]]]]> : tensor<2x1x2x2x2x3xi32>
  %r = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3x2x3xi8>) outs(%a2 : tensor<2x1x2x2x2x3xi32>) -> tensor<2x1x2x2x2x3xi32>
  return %r : tensor<2x1x2x2x2x3xi32>
}
// -----
// expect: dense<[[[[8, 8], [5, 2]], [[6, 6], [8, 7]]], [[[6, 5], [3, 4]], [[8, 8], [8, 8]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-4, 2, 8, -3, -3], [5, -6, 2, -1, -4], [-9, 8, 1, 4, 4], [4, -7, 2, 2, -5]], [[-1, -1, 6, -4, 6], [-3, 4, 7, -7, 6], [-6, -4, -1, 1, 5], [1, 1, -3, 3, -5]]], [[[-3, -6, 5, -3, -1], [-2, -5, -7, 2, -8], [6, -1, -8, -8, -2], [-8, 3, -7, -4, -4]], [[-3, -3, -8, 8, 8], [-9, 5, 7, -8, -2], [8, -2, -6, 2, 5], [-4, -8, 8, 4, 1]]]]> : tensor<2x2x4x5xi8>
  %a1 = arith.constant dense<[[3, -9, 6], [2, 4, 6]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[7, 7], [3, -4]], [[5, -8], [8, 2]]], [[[-1, -8], [-9, 4]], [[-5, 7], [-3, 4]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nchw_max {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x4x5xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[-15, 10], [-2, 6]], [[11, 13], [-1, -2]]], [[[1, -5], [-16, -21]], [[-3, -3], [-20, -20]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[6, -4, -2, 8, -8], [-4, 5, 6, -9, -3], [-8, 4, -7, 8, 4], [-9, -5, -2, 4, 2]], [[-3, -6, 4, 2, -8], [-7, -3, 3, 3, -8], [5, 1, 5, 1, 8], [-4, -4, 8, -5, -9]]], [[[-9, 5, -3, -2, 6], [-6, -9, 5, -4, 1], [8, 6, -4, 4, -3], [1, 2, -6, -6, -6]], [[7, -8, 4, 3, -8], [-6, 6, -1, -8, 2], [6, -5, 1, 6, -8], [-5, 1, -6, -6, -7]]]]> : tensor<2x2x4x5xi8>
  %a1 = arith.constant dense<[[5, 5, 8], [-7, 5, 3]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[-4, 7], [7, 8]], [[5, 1], [6, 6]]], [[[-2, -3], [-3, -5]], [[-8, -1], [-9, 6]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nchw_sum {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x2x4x5xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[6, 1], [1, 8]], [[5, 5], [5, 5]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[6, -4, -3, 1, 1], [-5, -7, -4, 8, -7]], [[-4, -4, 5, -4, -3], [5, -1, 2, -5, -2]]]> : tensor<2x2x5xi8>
  %a1 = arith.constant dense<[5, 2, -9]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[-2, -4], [1, -8]], [[-6, -2], [-9, 5]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x2x5xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[-6, -18], [0, 10]], [[10, 0], [-15, -7]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-9, 8, -8, -4, -9], [6, 5, -5, 3, 4]], [[-2, 7, -1, -6, 8], [1, -9, 1, 8, -8]]]> : tensor<2x2x5xi8>
  %a1 = arith.constant dense<[1, -8, -7]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[3, 3], [-6, 8]], [[6, -1], [-8, -8]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x2x5xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[[[8, 8], [8, 7]], [[8, 8], [8, 8]]]], [[[[7, 7], [8, 7]], [[7, 8], [7, 8]]]]]> : tensor<2x1x2x2x2xi32>
func.func @main() -> tensor<2x1x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[[-1, 2], [3, -2], [-1, 7], [-1, -7], [-2, 5]], [[4, 7], [-4, 5], [6, 5], [-2, 6], [8, -7]], [[8, 4], [4, -3], [-3, -5], [-8, -5], [6, 3]], [[3, -6], [-1, -2], [2, 1], [-9, -1], [5, 6]]], [[[-1, 2], [-7, -9], [-1, 5], [-5, -2], [3, 4]], [[-9, -2], [-4, -2], [-6, -3], [-6, -3], [-2, -8]], [[5, 2], [-5, -9], [6, -3], [-8, -8], [-6, -8]], [[-3, 3], [-7, 4], [-3, 2], [4, 1], [-4, 1]]], [[[1, -1], [3, -2], [-2, -6], [4, -5], [3, 1]], [[3, 8], [3, -8], [8, -8], [-7, 5], [2, 8]], [[3, -2], [1, 8], [1, 4], [8, 2], [-4, -5]], [[-6, -5], [-2, 1], [5, 5], [-1, 8], [3, 1]]]], [[[[6, 6], [-8, 6], [5, -9], [-6, 1], [8, -4]], [[-7, -6], [-2, 3], [6, 3], [1, -5], [-1, -6]], [[-5, 7], [2, -2], [3, -8], [-8, -6], [-4, 7]], [[6, 8], [-7, 4], [-8, -5], [-7, 1], [-9, 6]]], [[[-2, -2], [-3, -5], [4, -5], [-5, -4], [3, -8]], [[3, -9], [7, 6], [-7, -8], [6, -5], [4, -1]], [[-8, -8], [8, -8], [-4, -2], [1, 8], [-6, 1]], [[-4, -8], [-6, 7], [-5, -1], [-6, -7], [2, -5]]], [[[-2, -2], [2, 6], [3, -9], [-7, -1], [-4, -9]], [[3, 1], [-4, -9], [7, -4], [3, 8], [3, 5]], [[7, 7], [3, 5], [-6, -7], [-6, -2], [2, -3]], [[-8, -8], [3, -2], [5, 4], [-8, -8], [5, -1]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[3, -7, -6], [2, -4, 3]], [[4, 6, -4], [-4, 5, 7]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[[[-3, -9], [8, -4]], [[-3, -4], [-7, -9]]]], [[[[-7, -3], [6, -1]], [[-8, 4], [-1, 5]]]]]> : tensor<2x1x2x2x2xi32>
  %r = linalg.pooling_ndhwc_max {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x1x2x2x2xi32>) -> tensor<2x1x2x2x2xi32>
  return %r : tensor<2x1x2x2x2xi32>
}
// -----
// expect: dense<[[[[[-9, -8], [-9, -9]], [[-8, -7], [-8, -7]]]], [[[[-9, -7], [-8, -8]], [[-9, -8], [-9, -9]]]]]> : tensor<2x1x2x2x2xi32>
func.func @main() -> tensor<2x1x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[[-2, 6], [-6, -7], [-3, -3], [-3, -9], [-4, 5]], [[7, 6], [2, -4], [-3, 5], [-7, 4], [3, 3]], [[-7, 8], [6, 8], [-9, -3], [-1, 3], [3, -9]], [[-3, -2], [5, 2], [3, 6], [6, -6], [-8, -3]]], [[[2, -7], [5, -1], [-2, -8], [1, -6], [1, -5]], [[5, 3], [8, -7], [1, -7], [6, 7], [-4, -2]], [[-9, -9], [-3, -3], [2, -7], [4, 5], [8, 4]], [[2, 4], [6, 1], [8, 3], [-3, -5], [1, -6]]], [[[7, 3], [4, -4], [-8, -7], [7, -8], [4, -5]], [[-5, -4], [8, -7], [4, -3], [8, 4], [3, 5]], [[-4, 5], [-1, -2], [3, 8], [-9, 1], [1, 8]], [[-1, -5], [-3, 6], [-8, -1], [-6, -7], [-8, -7]]]], [[[[7, -5], [7, 6], [4, -2], [-8, 5], [-4, -8]], [[1, 6], [-8, -5], [8, -3], [-3, -4], [-3, -5]], [[-9, 4], [-9, 4], [3, 3], [2, -5], [2, 2]], [[2, -8], [2, 6], [-4, -7], [-9, -9], [7, -6]]], [[[-3, 4], [8, 5], [-6, -1], [8, 5], [-8, 6]], [[-3, -8], [-9, 1], [5, -7], [2, 3], [4, -8]], [[-1, -5], [-3, -9], [-4, 6], [-8, 5], [-6, -8]], [[8, -4], [6, -7], [-9, -9], [-5, -2], [-9, -8]]], [[[8, -2], [5, -6], [7, 3], [2, -4], [-3, -2]], [[-7, -3], [-4, 1], [-7, -7], [-3, -5], [-7, 6]], [[-1, 3], [-2, -5], [-4, -2], [5, -7], [3, 8]], [[-4, -8], [-8, -1], [-9, 7], [5, -3], [-6, 3]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[2, 8, 8], [-1, -4, 1]], [[1, 7, 8], [2, 8, 5]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[[[-6, -8], [-7, -7]], [[1, 5], [4, 3]]]], [[[[2, -7], [-5, 6]], [[8, 5], [-2, -1]]]]]> : tensor<2x1x2x2x2xi32>
  %r = linalg.pooling_ndhwc_min {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x1x2x2x2xi32>) -> tensor<2x1x2x2x2xi32>
  return %r : tensor<2x1x2x2x2xi32>
}
// -----
// expect: dense<[[[[[-29, -9], [-26, -13]], [[-1, -39], [-13, -35]]]], [[[[-10, -10], [31, -27]], [[-8, -2], [12, -33]]]]]> : tensor<2x1x2x2x2xi32>
func.func @main() -> tensor<2x1x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[[5, 2], [1, -4], [-8, -6], [-6, 6], [-6, 7]], [[3, -1], [-6, 2], [4, -6], [-4, 8], [6, 8]], [[-7, 7], [2, -6], [2, -6], [-6, -2], [7, -2]], [[7, 2], [-8, -4], [-8, -9], [5, 2], [1, -2]]], [[[3, -5], [-7, -3], [-8, -4], [3, 5], [-1, -3]], [[-4, -3], [4, 8], [-4, -4], [-2, 6], [-5, 1]], [[2, -4], [2, 1], [-2, -3], [-4, 1], [-8, -5]], [[-5, -9], [5, -8], [3, 6], [-5, 5], [-3, -4]]], [[[3, -4], [-7, -1], [3, 2], [-8, 8], [1, -5]], [[7, -8], [6, 5], [-7, -9], [-9, -8], [-9, -9]], [[-3, 3], [-3, 6], [-8, -8], [-2, 1], [-3, -4]], [[-3, -3], [3, -3], [-5, -6], [2, -4], [6, 7]]]], [[[[-9, 7], [-7, -9], [6, 2], [3, 3], [5, -5]], [[-6, -6], [6, 2], [-4, -7], [4, -9], [8, 6]], [[-9, -5], [1, -1], [1, -8], [7, 7], [-8, -5]], [[-9, 7], [5, -8], [-2, -6], [4, 8], [-9, 1]]], [[[-9, -9], [-2, 8], [4, -1], [3, -9], [-3, 5]], [[-3, 6], [8, -8], [-5, -1], [-8, -6], [4, -6]], [[-8, 7], [7, -5], [-6, 7], [-1, -4], [-8, -6]], [[6, -7], [-4, 2], [6, -4], [7, 3], [-1, 1]]], [[[7, -4], [1, 8], [-9, -4], [-2, -6], [4, -7]], [[-6, 1], [-6, -1], [-2, -4], [3, -6], [6, -6]], [[2, 8], [-7, 6], [5, -7], [8, -6], [6, 7]], [[-1, 4], [6, 7], [4, 4], [-6, 4], [2, -9]]]]]> : tensor<2x3x4x5x2xi8>
  %a1 = arith.constant dense<[[[-7, -4, 7], [5, -9, -7]], [[4, 8, 2], [-8, -9, 8]]]> : tensor<2x2x3xi8>
  %a2 = arith.constant dense<[[[[[-9, 6], [8, -4]], [[6, 1], [5, -7]]]], [[[[8, -3], [5, 2]], [[7, 5], [4, -9]]]]]> : tensor<2x1x2x2x2xi32>
  %r = linalg.pooling_ndhwc_sum {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[2, 2, 1]> : tensor<3xi64>} ins(%a0, %a1 : tensor<2x3x4x5x2xi8>, tensor<2x2x3xi8>) outs(%a2 : tensor<2x1x2x2x2xi32>) -> tensor<2x1x2x2x2xi32>
  return %r : tensor<2x1x2x2x2xi32>
}
// -----
// expect: dense<[[[[8, 4], [2, 8]], [[7, 5], [8, 6]]], [[[8, 8], [7, 6]], [[3, 5], [7, 6]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[8, -6], [-4, 4], [-5, -1], [-3, 7], [-5, 2]], [[-6, -4], [7, -9], [1, -8], [-6, -1], [7, -4]], [[5, -1], [3, 1], [2, -1], [-4, 8], [-3, -6]], [[-4, -1], [-6, -3], [-8, -5], [8, 6], [-6, -2]]], [[[-4, 5], [5, -4], [-8, 2], [-9, 2], [-4, -5]], [[3, -2], [-8, 5], [-4, 2], [-3, -2], [7, 1]], [[-1, 8], [8, 8], [7, -2], [-4, -7], [-2, 6]], [[-5, 4], [-4, -9], [-6, -8], [-8, -8], [7, 6]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[-9, 7, -1], [1, -1, 4]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[7, -6], [-7, 1]], [[4, 5], [-3, -2]]], [[[8, -5], [-7, 1]], [[-3, -6], [3, -1]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nhwc_max {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[-3, -1], [-4, 254]], [[254, -9], [-3, 250]]], [[[-9, 254], [-1, -1]], [[-7, 250], [-8, -8]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-5, -2], [3, 3], [-4, -6], [-6, -3], [1, -2]], [[-7, -8], [2, 4], [-3, 3], [-7, 6], [6, 2]], [[1, 2], [8, -9], [8, -7], [-5, -4], [-9, -9]], [[-2, -3], [5, 1], [-4, -6], [4, 8], [8, -9]]], [[[-3, -7], [-3, -4], [2, -3], [2, -2], [-1, 3]], [[4, 2], [-8, 6], [-3, -6], [6, -5], [4, 4]], [[-3, 2], [2, -2], [7, 6], [4, -9], [6, 3]], [[7, 2], [-8, 6], [4, 7], [7, 1], [-8, 8]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[6, -2, -7], [1, -4, 6]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[-3, -1], [-4, 1]], [[4, -9], [-3, 7]]], [[[-9, 1], [-1, -1]], [[-7, 4], [-8, -8]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nhwc_max_unsigned {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[-8, -9], [-8, -8]], [[-8, -3], [-7, -8]]], [[[-9, -9], [-9, -9]], [[-9, -9], [-9, -9]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-3, 7], [-3, 4], [2, 1], [7, 8], [-1, -1]], [[-4, 4], [4, 7], [-2, -2], [5, 6], [-7, 4]], [[-8, -9], [-3, 3], [-3, -6], [-8, 7], [-3, -8]], [[-4, 2], [-8, 8], [-1, -3], [-3, 5], [8, -7]]], [[[-4, -1], [-8, -5], [-9, -8], [-3, -4], [2, -5]], [[-4, 4], [-9, -9], [2, 8], [-9, -3], [-7, 7]], [[6, -7], [-4, -1], [8, -9], [5, 1], [-3, -4]], [[2, -6], [1, 1], [-3, 8], [-6, -9], [-1, -3]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[-3, -2, -3], [7, 2, 4]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[7, -6], [3, -7]], [[6, -1], [7, -8]]], [[[-9, 2], [7, -9]], [[-2, -5], [-8, 4]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nhwc_min {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[1, 1], [2, 3]], [[4, 1], [2, 1]]], [[[3, 4], [3, 3]], [[3, 1], [3, 1]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-6, -2], [-8, 1], [3, -6], [-6, -1], [-1, -5]], [[-2, -5], [7, -8], [5, 6], [-9, -9], [2, 5]], [[1, 7], [-8, 6], [2, 5], [-9, -4], [-1, 3]], [[-2, -7], [-5, 2], [4, 1], [8, 2], [3, 7]]], [[[-5, -3], [5, -3], [-6, -7], [-4, -9], [-9, -7]], [[6, 8], [-7, -4], [3, 8], [-4, -4], [5, -7]], [[6, -6], [-9, 7], [3, 4], [-5, 3], [-5, -2]], [[4, 2], [-3, 8], [-6, 1], [6, -3], [6, -5]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[-1, -8, -4], [-3, 7, -3]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[-8, 4], [3, 7]], [[8, 5], [-2, -3]]], [[[-7, -9], [-5, 7]], [[-3, 7], [-1, 4]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nhwc_min_unsigned {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[[-13, 13], [4, 3]], [[19, -4], [-2, -21]]], [[[13, 5], [-7, -13]], [[4, -9], [-26, -4]]]]> : tensor<2x2x2x2xi32>
func.func @main() -> tensor<2x2x2x2xi32> {
  %a0 = arith.constant dense<[[[[-6, 8], [-7, -6], [3, -4], [-3, 5], [1, 5]], [[-1, 8], [-2, 4], [5, -8], [-8, -3], [3, 4]], [[2, 5], [-1, 6], [4, -4], [-5, 5], [3, 3]], [[3, 8], [5, -8], [3, -6], [2, -8], [-3, 3]]], [[[-4, 1], [7, -4], [5, 3], [3, -9], [-4, -4]], [[3, 7], [6, -3], [-6, 2], [-9, 5], [-2, 6]], [[1, 5], [-1, -7], [-3, 6], [-6, -8], [-9, -2]], [[-2, -8], [7, 2], [-3, -3], [-6, -9], [1, -1]]]]> : tensor<2x4x5x2xi8>
  %a1 = arith.constant dense<[[-6, -5, 3], [6, 5, 2]]> : tensor<2x3xi8>
  %a2 = arith.constant dense<[[[[-8, 8], [1, -7]], [[6, -2], [-4, -3]]], [[[8, 1], [7, 1]], [[-1, -6], [-1, -4]]]]> : tensor<2x2x2x2xi32>
  %r = linalg.pooling_nhwc_sum {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x5x2xi8>, tensor<2x3xi8>) outs(%a2 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
// -----
// expect: dense<[[[4, 8], [4, 5]], [[-2, 2], [6, 4]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-4, 8], [-4, 5], [1, 4], [4, -2], [-4, 5]], [[-4, 2], [-2, -3], [-5, 1], [-7, -7], [-2, -6]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[1, -9, -5]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[4, 4], [-8, -6]], [[-8, -5], [6, 4]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[254, -4], [-2, 254]], [[-4, -3], [-4, 255]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[1, -2], [-4, 7], [-2, -2], [-1, 8], [5, 6]], [[1, -5], [8, -5], [-8, -5], [-5, -9], [8, -1]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[-4, -8, 3]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[7, -4], [-2, 2]], [[-4, -3], [-4, 7]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[-3, -8], [-3, -4]], [[-8, -7], [-8, -8]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-2, -5], [-3, -8], [8, 2], [-2, 4], [6, -1]], [[-4, -6], [-8, -7], [-8, 1], [7, -8], [-6, 1]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[3, 3, -2]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[-3, -1], [-3, -4]], [[2, -1], [2, 3]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[1, 6], [4, 1]], [[3, 3], [4, 5]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-8, -7], [-3, -4], [4, 6], [-3, -9], [6, 4]], [[4, 3], [3, 7], [-9, -1], [-7, -8], [4, 5]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[3, 4, -4]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[1, -3], [-7, 1]], [[-9, 5], [-8, 6]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// -----
// expect: dense<[[[-15, -7], [-5, -3]], [[-1, -15], [-17, 9]]]> : tensor<2x2x2xi32>
func.func @main() -> tensor<2x2x2xi32> {
  %a0 = arith.constant dense<[[[-9, 4], [-3, 7], [-1, -9], [-3, -2], [-5, 2]], [[-2, -1], [2, -8], [4, 1], [-9, 6], [-9, 5]]]> : tensor<2x5x2xi8>
  %a1 = arith.constant dense<[-9, -6, -4]> : tensor<3xi8>
  %a2 = arith.constant dense<[[[-2, -9], [4, 6]], [[-5, -7], [-3, -3]]]> : tensor<2x2x2xi32>
  %r = linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x5x2xi8>, tensor<3xi8>) outs(%a2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
